#pragma once

#include <algorithm>

#include "tree.hpp"

namespace semielim::detail::paths {

struct Survey {
  /// Where costs are summed, no best path costs more.
  double bound = 0;
  /// The most arcs on a path that the searches found.
  int depth = 0;
};

/// Searches from one vertex of each component and back to it. A path across a component costs at most those
/// two radii, and a path across the graph at most the costliest chain of components.
Survey survey(Costs const& costs, Components const& components, bool symmetric);

/// No cheapest path costs more, if none within component c costs more than across[c].
template <class Cost>
double bound_through(Components const& components, std::span<double const> across, Arcs const& arcs,
                     Cost const& cost) {
  double bound = 0;
  std::vector<double> before(components.size());
  for (int c = 0; c < components.size(); ++c) {
    double const after = before[c] + across[c];
    bound = std::max(bound, after);
    if (c + 1 == components.size()) break;
    for (int const u : components.members[c]) {
      Leaving const out = arcs.leaving(u);
      for (std::size_t a = 0; a < out.to.size(); ++a) {
        double& other = before[components.of[out.to[a]]];
        other = std::max(other, after + cost(u, out.to[a], out.weights[a]));
      }
    }
  }
  return bound;
}

}  // namespace semielim::detail::paths
