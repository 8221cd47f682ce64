#include "betweenness.hpp"

#include <algorithm>
#include <atomic>

#include <semielim/paths/solver.hpp>
#include <semielim/sparse/tuning.hpp>

#include "shares.hpp"

namespace semielim::detail::paths {
namespace {

/// Whole, positive costs that order paths by their length and then by their arcs of length 0. Nothing, if
/// their sums would not be exact.
std::optional<std::vector<double>> positive_costs(Network const& network) {
  auto const radix = static_cast<double>(std::ranges::count(network.weights, 0) + 1);
  if (!network.exact || (network.bound + 2) * radix >= largest_exact) return std::nullopt;
  std::vector<double> costs;
  costs.reserve(network.weights.size());
  for (double const weight : network.weights)
    costs.push_back(weight == 0 ? 1 : std::min(weight, network.bound + 1) * radix);
  return costs;
}

/// Over all ordered pairs. Exact distances can come from the fastest method, and others need a search, whose
/// sums agree with each other.
std::vector<double> sum_of_shares(Place const& place, Network const& network, bool of_arcs,
                                  path_options options, path_plan& plan) {
  auto const positive = positive_costs(network);
  std::vector<double> is_zero;
  if (std::ranges::count(network.weights, 0) > 0) {
    for (double const weight : network.weights) is_zero.push_back(weight == 0 ? 1 : 0);
  }
  Costs const costs{&network.pattern(), positive ? *positive : network.weights, Algebra::sum, false, is_zero};
  std::vector<int> tails;
  for_each_arc(network.pattern(), [&](int u, int, int) { tails.push_back(u); });

  // Each part has its own sources, so that the rounding does not depend on which thread runs it.
  std::vector<Shares> parts(place.threads().count(), Shares(network, costs, tails, of_arcs));
  auto const in_parts = [&](Range sources, auto const& add) {
    std::atomic<Index> next = 0;
    place.threads().run(place.threads().count(), [&] {
      for (Index part = 0; (part = next++) < std::ssize(parts);) {
        for (Index s = sources.begin + part; s < sources.end; s += std::ssize(parts))
          add(parts[part], static_cast<int>(s));
      }
    });
  };

  if (positive && network.components.joined_share() > tuning::fragmented_share) {
    graph<> whole{network.pattern().size()};
    for_each_arc(network.pattern(),
                 [&](int u, int v, int a) { whole.arcs.push_back({u, v, costs.of_arcs[a]}); });
    options.expected_sources = network.vertices;
    Solver const solver(place.on_host(), whole, options);
    solver.summarize({network.wiring.start}, [&](path_block const& block) {
      in_parts({block.first, block.first + block.values.extent_int(0)},
               [&](Shares& part, int s) { part.add(s, &block.values(s - block.first, 0)); });
    });
    plan.method = solver.plan().method;
    plan.algorithm = "Brandes's sums after " + solver.plan().algorithm;
    plan.type = solver.plan().type;
  } else {
    Range const sources{0, network.vertices};
    Index const step = round_up(sources.end / tuning::progress_steps + 1, std::ssize(parts));
    for (Range I = sources.block(0, step); !I.empty(); I = sources.block(I.end, step)) {
      in_parts(I, [](Shares& part, int s) { part.add(s); });
      if (options.progress) options.progress(I.end, sources.end);
    }
    plan.method = Method::search;
    plan.algorithm = "Brandes's sums after Dijkstra search";
    plan.type = "double";
  }
  std::vector<double> sums(parts.front().sums.size());
  for (Shares const& part : parts) std::ranges::transform(sums, part.sums, sums.begin(), std::plus());
  return sums;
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

}  // namespace

centralities betweenness(Place const& place, graph<> const& given, bool of_arcs,
                         centrality_options const& options) {
  if (std::ranges::any_of(given.arcs, [](arc<> const& a) { return a.weight < 0; }))
    throw std::invalid_argument("semielim: betweenness is not defined where a weight is negative");
  Network const network(given, Goal::shortest);
  centralities result{{}, plan_of(network)};
  result.values = sum_of_shares(place, network, of_arcs, options.paths, result.plan);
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

}  // namespace semielim::detail::paths
