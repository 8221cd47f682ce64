#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <semielim/io/graph.hpp>

namespace semielim::cli {

/// A graph as min-plus sees it: directed, with only the lightest of each set of parallel arcs.
struct Network {
  explicit Network(io::Graph const& graph);

  [[nodiscard]] std::size_t vertices() const { return first.size() - 1; }
  [[nodiscard]] std::span<io::Arc const> arcs_from(std::size_t vertex) const {
    return std::span(arcs).subspan(first[vertex], first[vertex + 1] - first[vertex]);
  }

  /// Grouped by the vertex that they leave. The group of v starts at first[v].
  std::vector<io::Arc> arcs;
  std::vector<std::size_t> first;
  /// How many of the file's arcs, or edges, were parallel to an earlier one.
  std::size_t merged = 0;
};

}  // namespace semielim::cli
