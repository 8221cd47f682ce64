#include "network.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <sstream>

#include "potentials.hpp"
#include "survey.hpp"

namespace semielim::detail::paths {
namespace {

constexpr double uint16_infinity = 0x7fff;
constexpr double int32_infinity = 0x3fffffff;
constexpr double int64_room = 0x1p60;

Type narrowest(double bound) {
  return bound < uint16_infinity ? Type::uint16 : bound < int32_infinity ? Type::int32 : Type::float64;
}

bool prefers_greater(Goal goal) {
  return goal == Goal::longest || goal == Goal::widest || goal == Goal::reliable;
}
bool ignores_weights(Goal goal) { return goal == Goal::reachable || goal == Goal::count; }

[[noreturn]] void refuse_weight(arc<> const& given, char const* rule) {
  std::ostringstream text;
  text << "semielim: the arc from " << given.from << " to " << given.to << " weighs " << given.weight
       << ", but " << rule;
  throw std::invalid_argument(text.str());
}

[[noreturn]] void refuse_cycle(Goal goal, std::vector<int> const& vertices, double length) {
  std::ostringstream text;
  text << "semielim: "
       << (goal == Goal::shortest  ? "a negative cycle"
           : goal == Goal::longest ? "a positive cycle"
                                   : "a cycle")
       << " leaves the paths without an answer:";
  for (int const v : vertices) text << ' ' << v << " ->";
  text << ' ' << vertices.front();
  throw cycle_error(text.str(), vertices, length);
}

/// Puts first, among parallel arcs, the one that a best path takes.
void take_weights(Network& network, graph<> const& given) {
  double const sign = ignores_weights(network.goal) ? 0 : prefers_greater(network.goal) ? -1 : 1;
  auto const merit = [&](int a) {
    return std::pair(sign == 0 ? 0 : sign * given.arcs[a].weight, given.second.empty() ? 0 : given.second[a]);
  };
  Lists<int>& origins = network.wiring.origins;
  network.weights.resize(origins.size());
  for_each_arc(network.pattern(), [&](int u, int v, int a) {
    auto const parallel = std::span(origins.items).subspan(origins.first[a], origins[a].size());
    if (parallel.size() > 1) {
      std::swap(parallel.front(), *std::ranges::min_element(parallel, {}, merit));
      auto const [from, to, weight] = given.arcs[parallel.front()];
      bool const counted = given.directed || (u == network.wiring.start[from] && v == to);
      if (counted) network.merged += std::ssize(parallel) - 1;
    }
    network.weights[a] = given.arcs[parallel.front()].weight;
    if (!given.second.empty()) network.second.push_back(given.second[parallel.front()]);
  });
  if (!network.second.empty()) network.second_unit = count_in_decimal_unit(network.second);
}

/// An undirected edge is a cycle by itself, and the plainest one to report.
void refuse_negative_edge(Network const& network) {
  for_each_arc(network.pattern(), [&](int u, int v, int a) {
    if (network.weights[a] >= 0 || u >= network.vertices || network.wiring.start[v] != v) return;
    double const length = network.sign * network.weights[a];
    u == v ? refuse_cycle(network.goal, {u}, length) : refuse_cycle(network.goal, {u, v}, 2 * length);
  });
}

/// An overflow to ∞ would pass for "no path". The factor leaves room for the sum of a row.
void refuse_overflow(Network const& network) {
  double heaviest = 0;
  for (double const weight : network.weights) heaviest = std::max(heaviest, std::abs(weight));
  if (std::isfinite(heaviest * network.pattern().size() * network.pattern().size())) return;
  throw std::invalid_argument(
      "semielim: the weights are so large that sums of them could pass the range of double precision (use a "
      "larger unit, and write inf for no arc)");
}

void remove_negative_weights(Network& network, bool whole) {
  Potentials const found = find_potentials(network.pattern(), network.components, network.weights, !whole);
  if (Cycle const& cycle = found.negative_cycle; !cycle.vertices.empty()) {
    if (!whole && cycle.length >= -cycle.magnitude * std::numeric_limits<double>::epsilon())
      throw doubtful_cycle(cycle.vertices.front());
    refuse_cycle(network.goal, cycle.vertices, network.sign * network.unit.length(cycle.length));
  }
  network.potentials.assign(found.of.begin(), found.of.end());
  network.reduced.resize(network.weights.size());
  for_each_arc(network.pattern(), [&](int u, int v, int a) {
    network.reduced[a] = std::max(0.0, static_cast<double>(network.weights[a] + (found.of[u] - found.of[v])));
  });
}

void divide_by_common_factor(Network& network) {
  std::int64_t factor = 0;
  for (double const weight : network.weights) {
    if (weight > largest_exact) return;
    if (weight != static_cast<double>(factor)) factor = std::gcd(factor, static_cast<std::int64_t>(weight));
    if (factor == 1) return;
  }
  if (factor == 0) return;
  network.scale = static_cast<double>(factor);
  for (double& weight : network.weights) weight /= network.scale;
  network.bound /= network.scale;
}

void code_sums(Network& network, bool directed, Task task) {
  std::vector<double>& weights = network.weights;
  if (network.goal == Goal::longest) {
    network.sign = -1;
    for (double& weight : weights) weight = -weight;
  }
  bool const negative = std::ranges::any_of(weights, [](double weight) { return weight < 0; });
  if (negative && !directed) refuse_negative_edge(network);
  refuse_overflow(network);
  auto const unit = count_in_decimal_unit(weights);
  network.unit = unit.value_or(DecimalUnit());
  if (negative) remove_negative_weights(network, unit.has_value());

  bool const equal = unit && !negative && !weights.empty() && weights.front() > 0 &&
                     std::ranges::adjacent_find(weights, std::not_equal_to()) == weights.end();
  if (equal) divide_by_common_factor(network);
  network.uniform = equal;
  if (task == Task::one_search) return;
  Costs costs = network.costs();
  costs.ties = costs.signed_weights = {};
  Survey const found = survey(costs, network.components, !directed && !negative);
  network.bound = found.bound;
  network.depth = found.depth;
  double const lowest = negative ? std::ranges::min(network.potentials) : 0;
  network.exact = unit && network.bound * network.scale - lowest < largest_exact;
  if (!network.exact) {
    // Where signs differ, rounding could leave nothing of a distance.
    network.exact = unit && negative && network.bound - lowest < int64_room;
    if (network.exact) network.type = Type::int64;
    return network.potentials.clear();
  }
  if (negative) weights = std::exchange(network.reduced, {});
  if (!equal) divide_by_common_factor(network);
  network.type = narrowest(network.bound);
}

void code_ranks(Network& network) {
  network.algebra = Algebra::bottleneck;
  double const sign = network.goal == Goal::widest ? -1 : 1;
  std::vector<double>& table = network.table;
  table.push_back(-infinity);
  for (double& weight : network.weights) table.push_back(weight *= sign);
  std::ranges::sort(table);
  table.erase(std::unique(table.begin(), table.end()), table.end());
  for (double& weight : network.weights)
    weight = static_cast<double>(std::ranges::lower_bound(table, weight) - table.begin());
  for (double& value : table) value *= sign;
  network.bound = static_cast<double>(table.size());
  network.type = narrowest(network.bound);
}

void code_counts(Network& network) {
  network.algebra = Algebra::counting;
  std::ranges::fill(network.weights, -1);
  Cycle const cycle =
      find_potentials(network.pattern(), network.components, network.weights, false).negative_cycle;
  if (!cycle.vertices.empty()) refuse_cycle(network.goal, cycle.vertices, -cycle.length);
  // The paths into a vertex from everywhere are no fewer than those from any one source.
  std::vector<double> into(network.pattern().size(), 1);
  for (int const u : network.components.members.items) {
    network.bound = std::max(network.bound, into[u]);
    for (int a = network.pattern().first[u]; a < network.pattern().first[u + 1]; ++a) {
      network.weights[a] = static_cast<double>(network.wiring.origins[a].size());
      into[network.pattern().items[a]] += into[u] * network.weights[a];
    }
  }
  if (!std::isfinite(network.bound * network.pattern().size()))
    throw no_answer("semielim: the numbers of paths pass the range of double precision");
  network.exact = network.bound < largest_exact;
}

}  // namespace

bool is_arc(Goal goal, arc<> const& given) {
  double const weight = given.weight;
  if (std::isnan(weight)) refuse_weight(given, "a weight must be a number");
  if (ignores_weights(goal)) return weight != infinity;
  if (goal == Goal::reliable) {
    if (weight < 0 || weight > 1) refuse_weight(given, "a reliability must lie between 0 and 1");
    return weight > 0;
  }
  double const worst = prefers_greater(goal) ? -infinity : infinity;
  if (weight == -worst && (goal == Goal::shortest || goal == Goal::longest))
    refuse_weight(given, "sums with that have no value");
  return weight != worst;
}

void require_second(graph<> const& given, Goal goal) {
  if (given.second.empty()) return;
  if (given.second.size() != given.arcs.size() ||
      !std::ranges::all_of(given.second, [](double x) { return std::isfinite(x); }))
    throw std::invalid_argument("semielim: the second column needs one finite number for each arc");
  if (ignores_weights(goal))
    throw std::invalid_argument("semielim: a second column needs a goal that has a best path");
}

Network::Network(graph<> const& given, Goal wanted, Task task)
    : goal(wanted),
      vertices(given.vertices),
      wiring(sparse::wire(given, [=](arc<> const& a) { return is_arc(wanted, a); })),
      components(task == Task::any ? Components(wiring.pattern) : Components(Pattern())) {
  require_second(given, goal);
  take_weights(*this, given);
  if (goal == Goal::shortest || goal == Goal::longest) {
    code_sums(*this, given.directed, task);
  } else if (goal == Goal::count) {
    code_counts(*this);
  } else if (goal == Goal::reachable) {
    std::ranges::fill(weights, 0);
    type = Type::uint16;
    table = {1};
  } else {
    if (goal == Goal::reliable) {
      algebra = Algebra::product;
      exact = false;
    } else {
      code_ranks(*this);
    }
    if (task == Task::any) depth = survey(costs(), components, true).depth;
  }
}

Costs Network::costs() const {
  Costs costs{&wiring.pattern, is_signed() ? reduced : weights, algebra, uniform || ignores_weights(goal),
              second};
  if (is_signed()) costs.signed_weights = weights;
  return costs;
}

double Network::at_home() const {
  return algebra == Algebra::bottleneck                    ? table.front()
         : goal == Goal::shortest || goal == Goal::longest ? 0
                                                           : 1;
}

double Network::absent() const {
  if (goal == Goal::shortest || goal == Goal::minimax) return infinity;
  return goal == Goal::longest || goal == Goal::widest ? -infinity : 0;
}

double Network::coded(double label) const {
  if (algebra == Algebra::product) return -label;
  return goal == Goal::reachable || label == -infinity ? 0 : label;
}

path_plan plan_of(Network const& network) {
  return {.algorithm = {},
          .type = std::array{"uint16", "int32", "double", "int64"}.at(static_cast<std::size_t>(network.type)),
          .exact = network.exact,
          .arcs = std::ssize(network.weights),
          .merged = network.merged};
}

}  // namespace semielim::detail::paths
