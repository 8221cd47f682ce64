#include "adjacency.hpp"
#include "graph_readers.hpp"
#include "matrix_market.hpp"

namespace semielim::io {

Graph read_matrix_market_graph(Lines& lines, GraphOptions const& options) {
  using enum MatrixMarket::Field;
  using enum MatrixMarket::Symmetry;
  MatrixMarket file(lines);
  auto const& header = file.header();
  Graph graph = start_adjacency({header.rows, header.columns, header.field == complex,
                                 header.is_array ? "Matrix Market array" : "Matrix Market"},
                                options);
  graph.directed = header.symmetry == general || header.symmetry == skew;
  if (header.field == pattern) graph.weights.clear();
  if (!header.is_array) reserve_more(graph.arcs, header.stored, "arcs");

  std::optional<DenseArcs> dense;
  if (header.is_array) dense.emplace(graph, header.field == complex, options);
  auto const add = [&](Entry const& entry) {
    if (dense) {
      dense->add(entry);
    } else {
      add_entry(graph, entry, header.field == complex);
    }
  };
  for (Entry entry{}; file.next(entry);) {
    add(entry);
    if (header.symmetry != skew) continue;
    if (auto const image = file.mirror(entry)) add(*image);
  }
  if (dense) dense->finish();
  return graph;
}

}  // namespace semielim::io
