#include <semielim/paths/route.hpp>

#include <numeric>

#include "network.hpp"

namespace semielim {
namespace {

using namespace detail::paths;

/// The graph with only the arcs that some walk between the two vertices can use. Those that are kept are
/// listed in `origins`.
graph<> part_between(graph<> const& given, int from, int to, Goal goal, std::vector<int>& origins) {
  auto const wiring = detail::sparse::wire(given, [=](arc<> const& a) { return is_arc(goal, a); });
  std::vector<double> const ones(wiring.pattern.items.size(), 1);
  Turned const turned(wiring.pattern, ones);
  Tree forwards({&wiring.pattern, ones, Algebra::sum, true});
  Tree backwards({&turned.pattern, ones, Algebra::sum, true});
  forwards.grow(wiring.start[from]);
  backwards.grow(from == to ? wiring.start[to] : to);
  for_each_arc(wiring.pattern, [&](int u, int v, int a) {
    if (forwards.reaches(u) && backwards.reaches(v))
      origins.insert(origins.end(), wiring.origins[a].begin(), wiring.origins[a].end());
  });
  std::ranges::sort(origins);
  origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
  graph<> part{given.vertices, {}, given.directed, given.uncrossable};
  for (int const a : origins) {
    part.arcs.push_back(given.arcs[a]);
    if (!given.second.empty()) part.second.push_back(given.second[a]);
  }
  return part;
}

double paths_between(Network const& network, int start, int to) {
  std::vector<double> count(network.pattern().size());
  count[start] = 1;
  for (int const u : network.components.members.items) {
    for (int a = network.pattern().first[u]; a < network.pattern().first[u + 1]; ++a)
      count[network.pattern().items[a]] += count[u] * network.weights[a];
  }
  return count[to];
}

double value_of(Network const& network, Tree const& tree, int start, int to) {
  if (network.algebra == Algebra::counting) return paths_between(network, start, to);
  if (network.goal == Goal::reachable) return 1;
  double const coded = network.coded(tree.label[to]);
  return network.table.empty() ? coded : network.table[static_cast<std::size_t>(coded)];
}

/// Exact if these decimals have a unit, whatever the graph's other arcs weigh.
double length_of(graph<> const& given, std::vector<int> const& arcs) {
  std::vector<double> weights;
  weights.reserve(arcs.size());
  for (int const a : arcs) weights.push_back(given.arcs[a].weight);
  DecimalUnit const unit = count_in_decimal_unit(weights).value_or(DecimalUnit());
  return unit.length(static_cast<double>(std::accumulate(weights.begin(), weights.end(), 0.0L))) + 0.0;
}

}  // namespace

route best_route(graph<> const& given, int from, int to, Goal goal) {
  detail::sparse::require_vertex(from, given.vertices, "the start of the route");
  detail::sparse::require_vertex(to, given.vertices, "the end of the route");
  require_second(given, goal);
  // An arc that the route cannot use must not matter: not by a cycle, an overflow, or the rounding of a tie.
  bool const narrows =
      goal == Goal::count || !given.second.empty() || std::ranges::any_of(given.arcs, [=](arc<> const& a) {
        double const length = goal == Goal::shortest ? a.weight : goal == Goal::longest ? -a.weight : 0;
        return length < 0 || (length > 1e280 && length != infinity);
      });
  std::vector<int> origins;
  Network const network = narrows ? Network(part_between(given, from, to, goal, origins), goal)
                                  : Network(given, goal, Task::one_search);
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  if (from == to) return {network.at_home(), given.second.empty() ? unknown : 0, {from}, {}};

  int const start = network.wiring.start[from];
  Tree tree(network.costs());
  tree.grow(std::span(&start, 1), to);
  if (!tree.reaches(to)) return {network.absent(), unknown, {}, {}};
  route found{unknown, unknown, {}, {}};
  if (!given.second.empty()) found.second = network.second_unit.value_or(DecimalUnit()).length(tree.tie[to]);
  for (int v = to; v != start; v = tree.last[v].from) {
    found.vertices.push_back(v);
    int const arc = network.origin(tree.last[v].arc);
    found.arcs.push_back(narrows ? origins[arc] : arc);
  }
  found.vertices.push_back(from);
  std::ranges::reverse(found.vertices);
  std::ranges::reverse(found.arcs);
  found.value = goal == Goal::shortest || goal == Goal::longest ? length_of(given, found.arcs)
                                                                : value_of(network, tree, start, to);
  return found;
}

}  // namespace semielim
