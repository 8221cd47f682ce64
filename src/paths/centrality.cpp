#include <semielim/paths/centrality.hpp>
#include <semielim/paths/solver.hpp>

#include "betweenness.hpp"

namespace semielim::detail::paths {
namespace {

centralities by_distances(Place const& place, graph<> const& given, Measure measure, path_options options) {
  // Closeness and harmonic centrality go by the distances to a vertex, which are its rows in the reverse
  // graph.
  bool const reverses = measure != Measure::eccentricity && given.directed;
  graph<> own{given.vertices, given.arcs, given.directed, given.uncrossable};
  for (arc<>& a : own.arcs) {
    if (reverses) std::swap(a.from, a.to);
  }
  options.expected_sources.reset();
  try {
    Solver const solver(place, own, options);
    centralities result{{}, solver.plan()};
    for (source_summary const& v : solver.summarize({}, {}, measure == Measure::harmonic).sources) {
      double const closeness = v.sum > 0 ? v.reached / v.sum * (v.reached / (given.vertices - 1)) : 0;
      result.values.push_back(measure == Measure::closeness  ? closeness
                              : measure == Measure::harmonic ? v.harmonic
                                                             : std::max(0.0, v.largest));
    }
    return result;
  } catch (cycle_error const&) {
    // The caller is told of a cycle in the direction of the given arcs.
    if (reverses) [[maybe_unused]]
      Network const forwards(given, Goal::shortest);
    throw;
  }
}

}  // namespace

centralities centrality_at(Place const& place, graph<> const& given, Measure measure,
                           centrality_options const& options) {
  if (options.paths.goal != Goal::shortest)
    throw std::invalid_argument("semielim::centrality: the measures are defined on shortest paths alone");
  if (measure == Measure::betweenness || measure == Measure::arc_betweenness)
    return betweenness(place, given, measure == Measure::arc_betweenness, options);
  return by_distances(place, given, measure, options.paths);
}

}  // namespace semielim::detail::paths
