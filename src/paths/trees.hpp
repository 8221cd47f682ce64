#pragma once

#include <atomic>

#include <semielim/core/threads.hpp>

#include "network.hpp"

namespace semielim::detail::paths {

/// Calls visit(i, tree) with the tree of best paths from each sources[i], on all the threads.
template <class Visit>
void for_each_tree(Threads const& threads, Network const& network, std::span<int const> sources,
                   Visit const& visit) {
  Costs costs = network.costs();
  // So that a list and a matrix give the same trees.
  costs.in_turn = true;
  std::atomic<std::size_t> next = 0;
  threads.run(static_cast<int>(std::min<std::size_t>(threads.count(), sources.size())), [&] {
    Tree tree(costs);
    for (std::size_t i = 0; (i = next++) < sources.size();) {
      tree.grow(network.wiring.start[sources[i]]);
      visit(static_cast<std::int64_t>(i), tree);
    }
  });
}

}  // namespace semielim::detail::paths
