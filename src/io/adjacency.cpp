#include "adjacency.hpp"

#include <fmt/format.h>

#include "npy_entries.hpp"

namespace semielim::io {

Graph start_adjacency(MatrixHeader const& header, GraphOptions const& options) {
  if (header.rows != header.columns) {
    throw std::invalid_argument(
        fmt::format("the matrix is {} x {}, but a graph's matrix is square", header.rows, header.columns));
  }
  if (header.is_complex && !options.unweighted) {
    throw std::invalid_argument(
        "the entries are complex, so they are not lengths (count arcs with --unweighted)");
  }
  Graph graph;
  graph.format = header.format;
  graph.weights = "the matrix's entries";
  declare_vertices(graph, header.rows, options);
  return graph;
}

void settle_zeros(Graph& graph, bool has_infinity) {
  graph.format += has_infinity ? " with inf for no arc" : " with 0 for no arc";
  graph.zeros_are_arcs = has_infinity;
}

void DenseArcs::add_zero(std::int32_t row, std::int32_t column) {
  if (!zeros_.empty()) {
    Zeros& run = zeros_.back();
    if ((row == run.first_row && row == run.last_row && column == run.last_column + 1) ||
        (column == run.first_column && column == run.last_column && row == run.last_row + 1)) {
      run.last_row = row;
      run.last_column = column;
      return;
    }
  }
  append(zeros_, {row, column, row, column}, "runs of zeros");
  // Each line starts a run, and so does each arc.
  require_few(zeros_.size() - std::min(zeros_.size(), graph_.vertices));
}

void DenseArcs::finish() {
  settle_zeros(graph_, has_infinity_);
  if (!has_infinity_) return;
  for (Zeros const& run : zeros_) {
    for (std::int32_t from = run.first_row; from <= run.last_row; ++from) {
      for (std::int32_t to = run.first_column; to <= run.last_column; ++to) {
        if (from != to) append(graph_.arcs, {from, to, 0}, "arcs");
        require_few(graph_.arcs.size());
      }
    }
  }
}

Graph read_npy_graph(Source& source, GraphOptions const& options) {
  NpyEntries file(source);
  Graph graph = start_adjacency(file.header(), options);
  DenseArcs arcs(graph, file.header().is_complex, options);
  for (auto block = file.next(); !block.empty(); block = file.next()) {
    for (Entry const& entry : block) arcs.add(entry);
  }
  arcs.finish();
  return graph;
}

}  // namespace semielim::io
