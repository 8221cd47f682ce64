#pragma once

// How a graph's weights are recoded for a goal, as Network describes. They may lie in a list, or in a matrix
// that processes share, so a `Weights` has:
//   fold<Total>()             a Total that has been given every weight through add(), and joined by join()
//   change(f)                 w ← f(w), for every arc
//   arcs(), components()      of the graph, with the weights as they now are
//   reduce(potentials)        keeps the costs that these make, beside the weights
//   take_reduced()            puts those in the weights' place
//   survey(symmetric, whole)  of the costs
//   count_parallel()          w ← how many of the graph's arcs it stands for
//   rank(sign)                codes a bottleneck, which is a minimax under sign × w

#include <algorithm>
#include <cmath>
#include <numeric>

#include "network.hpp"
#include "potentials.hpp"
#include "survey.hpp"

namespace semielim::detail::paths {

inline constexpr double uint16_infinity = 0x7fff;
inline constexpr double int32_infinity = 0x3fffffff;
inline constexpr double int64_room = 0x1p60;

inline Type narrowest(double bound) {
  return bound < uint16_infinity ? Type::uint16 : bound < int32_infinity ? Type::int32 : Type::float64;
}

inline bool prefers_greater(Goal goal) {
  return goal == Goal::longest || goal == Goal::widest || goal == Goal::reliable;
}
inline bool ignores_weights(Goal goal) { return goal == Goal::reachable || goal == Goal::count; }

// Each Total skips ∞, which is no arc in a matrix.

struct Extremes {
  void add(std::span<double const> weights);
  static Extremes join(Extremes a, Extremes b) {
    return {std::min(a.least, b.least), std::max(a.greatest, b.greatest)};
  }

  double least = infinity;
  double greatest = -infinity;
};

/// Of whole numbers that are not negative.
struct CommonFactor {
  void add(std::span<double const> weights);
  static CommonFactor join(CommonFactor a, CommonFactor b) { return {std::gcd(a.factor, b.factor)}; }

  std::int64_t factor = 0;
};

/// An undirected edge is a cycle by itself, and the plainest one to report.
void refuse_negative_edge(Network const& network, Arcs const& arcs);

/// An overflow to ∞ would pass for "no path".
void refuse_overflow(Network const& network, Extremes range);

/// Throws cycle_error, or doubtful_cycle if the weights are not `whole`.
std::vector<long double> require_potentials(Network const& network, Arcs const& arcs,
                                            Components const& components, bool whole);

/// Sets the bound on the numbers of paths, for an acyclic graph whose weights count parallel arcs.
void bound_counts(Network& network, Arcs const& arcs, Components const& components);

template <class Weights>
void divide_by_common_factor(Network& network, Weights& weights) {
  auto const factor = static_cast<double>(weights.template fold<CommonFactor>().factor);
  if (factor <= 1) return;
  network.scale = factor;
  network.bound /= factor;
  weights.change([=](double weight) { return weight / factor; });
}

template <class Weights>
void code_sums(Network& network, Weights& weights, bool directed, Task task) {
  if (network.goal == Goal::longest) {
    network.sign = -1;
    weights.change(std::negate<>());
  }
  auto const range = weights.template fold<Extremes>();
  bool const negative = range.least < 0;
  if (negative && !directed) refuse_negative_edge(network, weights.arcs());
  refuse_overflow(network, range);
  auto const unit = weights.template fold<UnitSearch>().unit();
  network.unit = unit.value_or(DecimalUnit());
  if (!network.unit.is_one()) weights.change([&](double weight) { return network.unit.count(weight); });
  if (negative) {
    auto const potentials =
        require_potentials(network, weights.arcs(), weights.components(), unit.has_value());
    network.potentials.assign(potentials.begin(), potentials.end());
    weights.reduce(potentials);
  }

  network.uniform = unit && range.least > 0 && range.least == range.greatest;
  if (network.uniform) divide_by_common_factor(network, weights);
  if (task == Task::one_search) return;
  Survey const found = weights.survey(!directed && !negative, unit.has_value());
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
  if (negative) weights.take_reduced();
  if (!network.uniform) divide_by_common_factor(network, weights);
  network.type = narrowest(network.bound);
}

template <class Weights>
void code_counts(Network& network, Weights& weights) {
  network.algebra = Algebra::counting;
  // Every cycle is then negative, and its length counts its arcs.
  weights.change([](double /*weight*/) { return -1.0; });
  require_potentials(network, weights.arcs(), weights.components(), true);
  weights.count_parallel();
  bound_counts(network, weights.arcs(), weights.components());
}

/// Throws cycle_error, doubtful_cycle, no_answer and std::invalid_argument.
template <class Weights>
void code(Network& network, Weights& weights, bool directed, Task task) {
  Goal const goal = network.goal;
  if (goal == Goal::shortest || goal == Goal::longest) {
    code_sums(network, weights, directed, task);
  } else if (goal == Goal::count) {
    code_counts(network, weights);
  } else if (goal == Goal::reachable) {
    weights.change([](double /*weight*/) { return 0.0; });
    network.type = Type::uint16;
    network.table = {1};
  } else if (goal == Goal::reliable) {
    network.algebra = Algebra::product;
    network.exact = false;
  } else {
    network.algebra = Algebra::bottleneck;
    weights.rank(goal == Goal::widest ? -1 : 1);
  }
}

}  // namespace semielim::detail::paths
