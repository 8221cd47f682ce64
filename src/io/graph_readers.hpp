#pragma once

#include <semielim/io/graph.hpp>

#include "lines.hpp"

namespace semielim::io {

// One reader for each Format. A reader keeps the file's own direction, and read_graph applies `undirected`.
Graph read_matrix_market_graph(Lines& lines, GraphOptions const& options);
Graph read_dimacs(Lines& lines, GraphOptions const& options);
Graph read_edge_list(Lines& lines, GraphOptions const& options);

/// Sets the number of vertices, once the caller's size check has passed it.
inline void declare_vertices(Graph& graph, std::size_t vertices, GraphOptions const& options) {
  if (options.check_size) options.check_size(vertices, vertices);
  graph.vertices = vertices;
}

/// Appends an arc, unless its weight is +∞, which stands for no arc. False if the weight is NaN or −∞.
[[nodiscard]] bool add_arc(Graph& graph, Arc arc);

/// For a message about a weight that add_arc refused, or that is not a number at all.
std::string why_not_a_weight(std::string_view text);

}  // namespace semielim::io
