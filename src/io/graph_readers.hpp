#pragma once

#include <cmath>
#include <stdexcept>

#include <semielim/io/graph.hpp>

#include "columns.hpp"
#include "growth.hpp"
#include "lines.hpp"
#include "sample.hpp"
#include "text.hpp"

namespace semielim::io {

// A reader keeps the file's own direction, and read_graph applies `undirected`.
Graph read_matrix_market_graph(Lines& lines, GraphOptions const& options);
Graph read_dimacs(Lines& lines, GraphOptions const& options);
Graph read_tntp(Lines& lines, GraphOptions const& options);
Graph read_networkx(Lines& lines, GraphOptions const& options);
Graph read_npy_graph(Source& source, GraphOptions const& options);
Graph read_edge_list(Lines& lines, Sample const& sample, GraphOptions const& options);
Graph read_grid_graph(Lines& lines, Sample const& sample, GraphOptions const& options);

/// Whether the first line that is no comment ends in a dictionary of attributes. Consumes no line.
bool is_networkx(Lines const& lines);

/// Whether a table is an adjacency matrix and not an edge list. Throws file_error if it could well be either.
bool is_adjacency_matrix(Sample const& sample, std::string const& name);

/// Says in the graph that the first rows of the sample were skipped, if any were.
void remark_on_titles(Sample const& sample, std::size_t titles, Graph& graph);

/// Sets the number of vertices, once the caller's size check has passed it.
inline void declare_vertices(Graph& graph, std::size_t vertices, GraphOptions const& options) {
  if (options.check_size) options.check_size(vertices, vertices);
  graph.vertices = vertices;
}

/// Appends an arc, unless its weight is +∞, which stands for no arc. False if the weight is NaN or −∞.
[[nodiscard]] inline bool add_arc(Graph& graph, Arc arc) {
  if (!std::isfinite(arc.weight)) return arc.weight > 0;
  append(graph.arcs, arc, "arcs");
  return true;
}

/// For a message about a weight that add_arc refused, or that is not a number at all.
std::string why_not_a_weight(std::string_view text);

/// Appends the arc of a row, with its weight and its second number, which `number` reads from their fields,
/// as NaN if it cannot. Throws std::invalid_argument if one will not do.
template <class Number>
void add_row_arc(Graph& graph, Arc arc, std::span<std::string_view const> row, Columns const& columns,
                 bool unweighted, Number number) {
  if (columns.weight) {
    arc.weight = number(row[*columns.weight]);
    // Without weights, all that the column can still say is that there is no arc.
    if (unweighted && !(arc.weight > 0)) arc.weight = 1;
  }
  if (!add_arc(graph, arc)) {
    throw std::invalid_argument(
        why_not_a_weight(row[columns.weight.value_or(0)]) +
        " (inf stands for no arc; or pick another column with --weight, or use --unweighted)");
  }
  if (!columns.along || std::isinf(arc.weight)) return;
  double const along = number(row[*columns.along]);
  if (!std::isfinite(along)) {
    throw std::invalid_argument(shown(row[*columns.along]) +
                                " in the column of --along is not a finite number");
  }
  append(graph.along, along, "numbers");
}

}  // namespace semielim::io
