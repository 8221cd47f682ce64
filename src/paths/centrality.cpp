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

/// Each arc of the pattern gives its sum to the lightest of the arcs that it stands for.
std::vector<double> on_given_arcs(graph<> const& given, Network const& network,
                                  std::vector<double> const& sums) {
  std::vector<double> values(given.arcs.size());
  for (int a = 0; a < std::ssize(sums); ++a) {
    auto const is_lightest = [&](int origin) {
      return given.arcs[origin].weight == given.arcs[network.origin(a)].weight;
    };
    auto const equals = static_cast<double>(std::ranges::count_if(network.wiring.origins[a], is_lightest));
    for (int const origin : network.wiring.origins[a])
      values[origin] += is_lightest(origin) ? sums[a] / equals : 0;
  }
  return values;
}

centralities by_shares(Place const& place, graph<> const& given, bool of_arcs,
                       centrality_options const& options) {
  Network const network(given, Goal::shortest);
  if (std::ranges::any_of(given.arcs, [](arc<> const& a) { return a.weight < 0; }))
    throw std::invalid_argument("betweenness is not defined where a weight is negative");
  centralities result{sum_of_shares(place.threads(), network, of_arcs, options.paths.progress),
                      plan_of(network)};
  result.plan.method = Method::search;
  result.plan.algorithm = "Brandes search";
  result.plan.type = "double";
  if (of_arcs) {
    result.values = on_given_arcs(given, network, result.values);
  } else {
    result.values.resize(given.vertices);
  }
  double const ends = of_arcs ? given.vertices : given.vertices - 1;
  double const divisor = options.normalised ? std::max(1.0, ends * (ends - 1)) : given.directed ? 1 : 2;
  for (double& value : result.values) value /= divisor;
  return result;
}

}  // namespace

centralities centrality_at(Place const& place, graph<> const& given, Measure measure,
                           centrality_options const& options) {
  if (options.paths.goal != Goal::shortest)
    throw std::invalid_argument("semielim::centrality: the measures are defined on shortest paths alone");
  if (measure == Measure::betweenness || measure == Measure::arc_betweenness)
    return by_shares(place, given, measure == Measure::arc_betweenness, options);
  return by_distances(place, given, measure, options.paths);
}

}  // namespace semielim::detail::paths
