#include "negative_cycle.hpp"

#include <algorithm>
#include <cmath>

namespace semielim::cli {
namespace {

/// The last arc of the best path found to each vertex, if any. Every cycle among these arcs is negative.
using Parents = std::vector<io::Arc const*>;

Cycle cycle_through(std::size_t start, Parents const& parents) {
  Cycle cycle;
  long double length = 0;
  std::size_t v = start;
  do {
    cycle.vertices.push_back(v);
    length += parents[v]->weight;
    cycle.magnitude += std::abs(parents[v]->weight);
    v = parents[v]->from;
  } while (v != start);
  std::ranges::reverse(cycle.vertices);
  std::rotate(cycle.vertices.begin(), std::ranges::min_element(cycle.vertices), cycle.vertices.end());
  cycle.length = static_cast<double>(length);
  return cycle;
}

Cycle cycle_among(Parents const& parents) {
  std::size_t const unvisited = parents.size();
  std::vector<std::size_t> walk_of(parents.size(), unvisited);
  for (std::size_t walk = 0; walk < parents.size(); ++walk) {
    std::size_t v = walk;
    for (; walk_of[v] == unvisited && parents[v] != nullptr; v = parents[v]->from) walk_of[v] = walk;
    if (walk_of[v] == walk) return cycle_through(v, parents);
  }
  return {};
}

}  // namespace

Cycle find_negative_cycle(Network const& network) {
  // All start at 0, as if a source had a free arc to each. Sums of 53-bit weights need the wider significand.
  std::vector<long double> distance(network.vertices());
  Parents parents(network.vertices());
  for (std::size_t round = 0; round < network.vertices(); ++round) {
    bool improved = false;
    for (io::Arc const& arc : network.arcs) {
      if (distance[arc.from] + arc.weight >= distance[arc.to]) continue;
      distance[arc.to] = distance[arc.from] + arc.weight;
      parents[arc.to] = &arc;
      improved = true;
    }
    if (!improved) break;
    if (Cycle cycle = cycle_among(parents); !cycle.vertices.empty()) return cycle;
  }
  return {};
}

}  // namespace semielim::cli
