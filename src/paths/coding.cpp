#include "coding.hpp"

#include <sstream>

namespace semielim::detail::paths {
namespace {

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

}  // namespace

void Extremes::add(std::span<double const> weights) {
  Extremes own = *this;
  for (double const weight : weights) {
    own.least = std::min(own.least, weight);
    own.greatest = std::max(own.greatest, weight + (weight == infinity ? std::nan("") : 0.0));
  }
  *this = own;
}

void CommonFactor::add(std::span<double const> weights) {
  for (double const weight : weights) {
    if (factor == 1) return;
    if (weight == infinity || weight == static_cast<double>(factor)) continue;
    factor = weight > largest_exact ? 1 : std::gcd(factor, static_cast<std::int64_t>(weight));
  }
}

void refuse_negative_edge(Network const& network, Arcs const& arcs) {
  for (int u = 0; u < network.vertices; ++u) {
    Leaving const out = arcs.leaving(u);
    for (std::size_t a = 0; a < out.to.size(); ++a) {
      int const v = out.to[a];
      if (out.weights[a] >= 0 || network.wiring.start[v] != v) continue;
      double const length = network.sign * out.weights[a];
      u == v ? refuse_cycle(network.goal, {u}, length) : refuse_cycle(network.goal, {u, v}, 2 * length);
    }
  }
}

void refuse_overflow(Network const& network, Extremes range) {
  // One factor is for a path, and the other for the sum of a row.
  double const heaviest = std::max({0.0, -range.least, range.greatest});
  if (std::isfinite(heaviest * network.pattern().size() * network.pattern().size())) return;
  throw std::invalid_argument(
      "semielim: the weights are so large that sums of them could pass the range of double precision (use a "
      "larger unit, and write inf for no arc)");
}

std::vector<long double> require_potentials(Network const& network, Arcs const& arcs,
                                            Components const& components, bool whole) {
  Potentials found = find_potentials(arcs, components, !whole);
  Cycle const& cycle = found.negative_cycle;
  if (cycle.vertices.empty()) return std::move(found.of);
  if (!whole && cycle.length >= -cycle.magnitude * std::numeric_limits<double>::epsilon())
    throw doubtful_cycle(cycle.vertices.front());
  double const sign = network.goal == Goal::count ? -1 : network.sign;
  refuse_cycle(network.goal, cycle.vertices, sign * network.unit.length(cycle.length));
}

void bound_counts(Network& network, Arcs const& arcs, Components const& components) {
  // The paths into a vertex from everywhere are no fewer than those from any one source.
  std::vector<double> into(arcs.vertices(), 1);
  for (int const u : components.members.items) {
    network.bound = std::max(network.bound, into[u]);
    Leaving const out = arcs.leaving(u);
    for (std::size_t a = 0; a < out.to.size(); ++a) into[out.to[a]] += into[u] * out.weights[a];
  }
  if (!std::isfinite(network.bound * arcs.vertices()))
    throw no_answer("semielim: the numbers of paths pass the range of double precision");
  network.exact = network.bound < largest_exact;
}

}  // namespace semielim::detail::paths
