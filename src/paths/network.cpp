#include "network.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "coding.hpp"

namespace semielim::detail::paths {
namespace {

[[noreturn]] void refuse_weight(arc<> const& given, char const* rule) {
  std::ostringstream text;
  text << "semielim: the arc from " << given.from << " to " << given.to << " weighs " << given.weight
       << ", but " << rule;
  throw std::invalid_argument(text.str());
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

/// The `Weights` of coding.hpp.
class ListedWeights {
 public:
  explicit ListedWeights(Network& network) : network_(network), weights_(network.weights) {}

  template <class Total>
  [[nodiscard]] Total fold() const {
    Total total;
    total.add(weights_);
    return total;
  }

  template <class Change>
  void change(Change const& changed) {
    for (double& weight : weights_) weight = changed(weight);
  }

  [[nodiscard]] ListedArcs arcs() const { return ListedArcs(network_.pattern(), weights_); }
  [[nodiscard]] Components const& components() const { return network_.components; }

  void reduce(std::vector<long double> const& potentials) {
    network_.reduced.resize(weights_.size());
    for_each_arc(network_.pattern(), [&](int u, int v, int a) {
      network_.reduced[a] = reduced_cost(weights_[a], potentials[u], potentials[v]);
    });
  }

  void take_reduced() { weights_ = std::exchange(network_.reduced, {}); }

  [[nodiscard]] Survey survey(bool symmetric, bool /*whole*/) const {
    Costs costs = network_.costs();
    costs.ties = costs.signed_weights = {};
    return paths::survey(costs, network_.components, symmetric);
  }

  void count_parallel() {
    for (int a = 0; double& weight : weights_)
      weight = static_cast<double>(network_.wiring.origins[a++].size());
  }

  void rank(double sign) {
    std::vector<double>& table = network_.table;
    table.push_back(-infinity);
    for (double& weight : weights_) table.push_back(weight *= sign);
    std::ranges::sort(table);
    table.erase(std::unique(table.begin(), table.end()), table.end());
    change([&](double weight) {
      return static_cast<double>(std::ranges::lower_bound(table, weight) - table.begin());
    });
    for (double& value : table) value *= sign;
    network_.bound = static_cast<double>(table.size());
    network_.type = narrowest(network_.bound);
  }

 private:
  Network& network_;
  std::vector<double>& weights_;
};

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
  arcs = std::ssize(weights);
  ListedWeights listed(*this);
  code(*this, listed, given.directed, task);
  if (task == Task::any && (algebra == Algebra::product || algebra == Algebra::bottleneck))
    depth = survey(costs(), components, true).depth;
}

Network::Network(int order, Goal wanted)
    : goal(wanted),
      vertices(order),
      wiring(sparse::wire(graph<>{order}, [](arc<> const& /*none*/) { return true; })),
      components(wiring.pattern) {}

Costs Network::costs() const {
  Costs costs{&wiring.pattern, is_signed() ? reduced : weights, algebra, uniform || ignores_weights(goal),
              second};
  if (is_signed()) costs.signed_weights = weights;
  return costs;
}

double Network::at_home() const {
  if (algebra == Algebra::bottleneck) return -absent();
  return goal == Goal::shortest || goal == Goal::longest ? 0 : 1;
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
          .arcs = network.arcs,
          .merged = network.merged};
}

}  // namespace semielim::detail::paths
