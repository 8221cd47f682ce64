#include "precision.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace semielim::cli {
namespace {

double heaviest_of(std::span<io::Arc const> arcs) {
  double heaviest = 0;
  for (io::Arc const& arc : arcs) heaviest = std::max(heaviest, std::abs(arc.weight));
  return heaviest;
}

/// The farthest that Dijkstra's search gets from the vertex with the most arcs, on the weights' magnitudes.
/// In a connected undirected graph the diameter lies between this and twice this. Elsewhere it is a guess.
double reach_of_hub(Network const& network) {
  std::size_t hub = 0;
  for (std::size_t v = 0; v < network.vertices(); ++v) {
    if (network.arcs_from(v).size() > network.arcs_from(hub).size()) hub = v;
  }
  using Label = std::pair<double, std::size_t>;
  std::priority_queue<Label, std::vector<Label>, std::greater<>> queue;
  std::vector<double> distance(network.vertices(), INFINITY);
  queue.emplace(distance[hub] = 0, hub);
  double reach = 0;
  while (!queue.empty()) {
    auto const [length, v] = queue.top();
    queue.pop();
    if (length > distance[v]) continue;
    reach = length;
    for (io::Arc const& arc : network.arcs_from(v)) {
      double const further = length + std::abs(arc.weight);
      if (further < distance[arc.to]) queue.emplace(distance[arc.to] = further, arc.to);
    }
  }
  return reach;
}

}  // namespace

double longest_path_bound(Network const& network) {
  double bound = 0;
  for (std::size_t v = 0; v < network.vertices(); ++v) bound += heaviest_of(network.arcs_from(v));
  return bound;
}

bool is_exact(Precision precision, Network const& network) {
  return precision != Precision::float64 || 2 * longest_path_bound(network) < largest_exact;
}

std::vector<Precision> precisions_to_try(Network const& network) {
  if (network.arcs.empty()) return {Precision::uint16};
  double const heaviest = heaviest_of(network.arcs);
  double const likely_longest = std::min(longest_path_bound(network), 2 * reach_of_hub(network));
  // The closure reports an overflow once the sum of two distances could reach the type's infinity.
  auto const is_promising = [&](Precision type) {
    return std::max(heaviest, 2 * likely_longest) < infinity_of(type);
  };
  bool const has_negative =
      std::ranges::any_of(network.arcs, [](io::Arc const& arc) { return arc.weight < 0; });

  std::vector<Precision> types;
  if (!has_negative && is_promising(Precision::uint16)) types.push_back(Precision::uint16);
  if (is_promising(Precision::int32)) types.push_back(Precision::int32);
  // Double is as narrow as int64 and has the faster kernels, so it comes first wherever it is exact.
  if (!is_exact(Precision::float64, network)) types.push_back(Precision::int64);
  types.push_back(Precision::float64);
  return types;
}

}  // namespace semielim::cli
