#pragma once

// Paths in graphs. Link with semielim::paths.

#include <semielim/paths/centrality.hpp>
#include <semielim/paths/insert_arc.hpp>
#include <semielim/paths/reachability.hpp>
#include <semielim/paths/route.hpp>
#include <semielim/paths/solver.hpp>
#include <semielim/semielim.hpp>
#include <semielim/sparse/convert.hpp>
#include <semielim/sparse/factorization.hpp>
