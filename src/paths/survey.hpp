#pragma once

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

}  // namespace semielim::detail::paths
