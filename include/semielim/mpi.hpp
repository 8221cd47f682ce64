#pragma once

// The distributed routines. Link semielim::mpi.

#include <semielim/mpi/closure.hpp>
#include <semielim/mpi/entries.hpp>
#include <semielim/mpi/files.hpp>
#include <semielim/mpi/getrf.hpp>
#include <semielim/mpi/getrs.hpp>
#include <semielim/mpi/guard.hpp>
#include <semielim/mpi/multiply_add.hpp>
#include <semielim/mpi/redistribute.hpp>
#include <semielim/mpi/solve.hpp>
#include <semielim/semielim.hpp>
