#pragma once

#include <semielim/paths/options.hpp>
#include <semielim/sparse/graph.hpp>

namespace semielim {

struct route {
  /// As the goal defines it, also where there is no path.
  double value = 0;
  /// The second column summed along it, or NaN.
  double second = 0;
  /// From the first to the last; empty if there is no path.
  std::vector<int> vertices;
  /// The graph's arcs that join them.
  std::vector<int> arcs;
};

/// One best path. Under `reachable` and `count` it is a path with the fewest arcs. Only a cycle that some
/// path from `from` to `to` can enter is a cycle_error.
route best_route(graph<> const& given, int from, int to, Goal goal = Goal::shortest);

}  // namespace semielim
