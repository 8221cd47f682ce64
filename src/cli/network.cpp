#include "network.hpp"

#include <algorithm>
#include <numeric>

namespace semielim::cli {
namespace {

/// Calls visit(arc) for each arc, and for both directions of each edge.
template <class Visit>
void for_each_arc(io::Graph const& graph, Visit visit) {
  for (io::Arc const& arc : graph.arcs) {
    visit(arc);
    if (!graph.directed && arc.from != arc.to) visit(io::Arc{arc.to, arc.from, arc.weight});
  }
}

}  // namespace

Network::Network(io::Graph const& graph) : first(graph.vertices + 1) {
  for_each_arc(graph, [&](io::Arc const& arc) { ++first[arc.from + 1]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  io::require_memory(static_cast<double>(first.back()) * sizeof(io::Arc), "sorting the arcs");
  arcs.resize(first.back());
  std::vector<std::size_t> next = first;
  for_each_arc(graph, [&](io::Arc const& arc) { arcs[next[arc.from]++] = arc; });

  // Compacts in place. after[w] is one past the last kept arc into w, so it is in v's group if it passes the
  // start.
  std::vector<std::size_t> after(vertices());
  std::size_t kept = 0;
  for (std::size_t v = 0; v < vertices(); ++v) {
    std::size_t const start = kept;
    for (io::Arc const arc : arcs_from(v)) {
      if (after[arc.to] > start) {
        double& lightest = arcs[after[arc.to] - 1].weight;
        lightest = std::min(lightest, arc.weight);
        if (graph.directed || arc.from <= arc.to) ++merged;
      } else {
        arcs[kept++] = arc;
        after[arc.to] = kept;
      }
    }
    first[v] = start;
  }
  first.back() = kept;
  arcs.resize(kept);
}

}  // namespace semielim::cli
