#pragma once

#include <semielim/core/threads.hpp>

#include "network.hpp"

namespace semielim::detail::paths {

/// Brandes's sums over all ordered pairs: for each arc of the pattern if `of_arcs`, and otherwise for each
/// vertex.
std::vector<double> sum_of_shares(Threads const& threads, Network const& network, bool of_arcs,
                                  std::function<void(std::int64_t, std::int64_t)> const& progress);

}  // namespace semielim::detail::paths
