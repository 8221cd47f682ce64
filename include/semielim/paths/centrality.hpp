#pragma once

#include <semielim/paths/measures.hpp>
#include <semielim/paths/place.hpp>
#include <semielim/sparse/graph.hpp>

namespace semielim {

namespace detail::paths {
centralities centrality_at(Place const& place, graph<> const& given, Measure measure,
                           centrality_options const& options);
}

/// Throws as path_solver does. A betweenness also refuses negative weights, with std::invalid_argument. Among
/// paths of equal length it counts those with the fewest arcs of length 0.
template <class Exec>
centralities centrality(Exec const& exec, graph<> const& given, Measure measure,
                        centrality_options const& options = {}) {
  return detail::paths::centrality_at(detail::paths::Place(exec), given, measure, options);
}

}  // namespace semielim
