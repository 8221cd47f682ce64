#pragma once

#include <vector>

#include "device/distances.hpp"
#include "network.hpp"

namespace semielim::cli {

/// No path without a repeated vertex is longer than this, in magnitude: it leaves each vertex at most once.
double longest_path_bound(Network const& network);

/// For whole weights: the types to run the closure in, narrowest first. Each holds every weight, and the next
/// is for when the closure reports an overflow. The last, double, never does.
std::vector<Precision> precisions_to_try(Network const& network);

/// Whether a closure of whole weights that reported no overflow in this type has rounded nothing.
bool is_exact(Precision precision, Network const& network);

}  // namespace semielim::cli
