#pragma once

// A matrix as a graph: entry (i, j) is the arc from i to j.

#include <vector>

#include <semielim/io/matrix.hpp>

#include "graph_readers.hpp"

namespace semielim::io {

/// A graph with the matrix's vertices and no arcs. Throws std::invalid_argument if the matrix cannot be one.
Graph start_adjacency(MatrixHeader const& header, GraphOptions const& options);

/// The value must not be NaN. Throws std::invalid_argument for −∞.
inline double weight_of(Entry const& entry, bool is_complex) {
  double const weight = is_complex ? std::abs(entry.value) : entry.value.real();
  if (weight == -HUGE_VAL)
    throw std::invalid_argument("a weight of -inf is not a length (inf stands for no arc)");
  return weight;
}

inline void add_entry(Graph& graph, Entry const& entry, bool is_complex) {
  static_cast<void>(add_arc(graph, {entry.row, entry.column, weight_of(entry, is_complex)}));
}

/// Records in the graph of a dense matrix what its zeros are.
void settle_zeros(Graph& graph, bool has_infinity);

/// A dense matrix needs some value for "no arc": 0, as in SciPy and NetworkX, unless it uses inf for that.
class DenseArcs {
 public:
  DenseArcs(Graph& graph, bool is_complex, GraphOptions const& options)
      : graph_(graph),
        is_complex_(is_complex),
        visit_(options.on_dense ? options.on_dense(graph) : nullptr),
        most_(options.most_dense_arcs ? options.most_dense_arcs(graph.vertices) : HUGE_VAL) {
    if (!graph.directed || options.undirected) most_ /= 2;  // An edge is two arcs.
  }

  void add(Entry const& entry) {
    has_infinity_ = has_infinity_ || std::isinf(entry.value.real());
    if (visit_) return visit_(entry.row, entry.column, weight_of(entry, is_complex_));
    if (entry.value == 0.0) return add_zero(entry.row, entry.column);
    add_entry(graph_, entry, is_complex_);
    require_few(graph_.arcs.size());
  }

  /// Follows the last entry.
  void finish();

 private:
  /// A run of zeros along a row or down a column. Only the end of the file tells whether they are arcs.
  struct Zeros {
    std::int32_t first_row, first_column, last_row, last_column;
  };

  void add_zero(std::int32_t row, std::int32_t column);
  void require_few(std::size_t count) const {
    if (static_cast<double>(count) > most_) throw too_dense(graph_.vertices);
  }

  Graph& graph_;
  bool is_complex_;
  DenseVisitor visit_;
  double most_;
  bool has_infinity_ = false;
  std::vector<Zeros> zeros_;
};

}  // namespace semielim::io
