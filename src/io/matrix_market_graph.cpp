#include <cmath>

#include "graph_readers.hpp"
#include "matrix_market.hpp"

namespace semielim::io {

Graph read_matrix_market_graph(Lines& lines, GraphOptions const& options) {
  using enum MatrixMarket::Field;
  using enum MatrixMarket::Symmetry;
  MatrixMarket file(lines);
  auto const& header = file.header();
  if (header.rows != header.columns) {
    lines.fail("the matrix is " + std::to_string(header.rows) + " x " + std::to_string(header.columns) +
               ", but a graph's matrix is square");
  }
  if (header.field == complex && !options.unweighted) {
    lines.fail("the entries are complex, so they are not lengths (count arcs with --unweighted)");
  }

  Graph graph;
  graph.format = header.is_array ? "Matrix Market array" : "Matrix Market";
  graph.directed = header.symmetry == general || header.symmetry == skew;
  if (header.field != pattern) graph.weights = "the matrix's entries";
  declare_vertices(graph, header.rows, options);
  reserve_more(graph.arcs, header.stored, "arcs");

  bool has_infinity = false;
  auto const add = [&](Entry const& entry) {
    double const weight = header.field == complex ? std::abs(entry.value) : entry.value.real();
    has_infinity = has_infinity || std::isinf(weight);
    if (!add_arc(graph, {entry.row, entry.column, weight})) {
      lines.fail("a weight of -inf is not a length (inf stands for no arc)");
    }
  };
  for (Entry entry{}; file.next(entry);) {
    add(entry);
    if (header.symmetry != skew) continue;
    if (auto const image = file.mirror(entry)) add(*image);
  }

  // An array needs some value for "no arc": 0, as in SciPy and NetworkX, unless it uses inf for that.
  if (header.is_array) {
    std::erase_if(graph.arcs,
                  [&](Arc const& arc) { return arc.weight == 0 && (!has_infinity || arc.from == arc.to); });
    graph.format += has_infinity ? " with inf for no arc" : " with 0 for no arc";
  }
  return graph;
}

}  // namespace semielim::io
