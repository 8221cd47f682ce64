#pragma once

#include <semielim/algebra/bottleneck.hpp>
#include <semielim/algebra/max_times.hpp>
#include <semielim/algebra/or_and.hpp>
#include <semielim/algebra/plus_times.hpp>
#include <semielim/algebra/tropical.hpp>
#include <semielim/solvers/closure.hpp>
#include <semielim/solvers/compiled.hpp>
#include <semielim/solvers/factor.hpp>
#include <semielim/solvers/getrf.hpp>
#include <semielim/solvers/getrs.hpp>
#include <semielim/solvers/invert.hpp>
#include <semielim/solvers/multiply_add.hpp>
#include <semielim/solvers/solve.hpp>
#include <semielim/solvers/triangular_solve.hpp>
