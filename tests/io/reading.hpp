#pragma once

#include <sstream>
#include <string>

#include <gmock/gmock.h>
#include <semielim/io/graph.hpp>
#include <semielim/io/matrix.hpp>

namespace semielim::test {

using testing::HasSubstr;
using testing::StartsWith;

inline io::Graph graph_from(std::string const& text, io::GraphOptions const& options = {},
                            std::string const& name = "g") {
  std::istringstream stream(text);
  return io::read_graph(stream, name, options);
}

/// The arcs as `a>b:3 b>c:1`, with `-` for `>` in an undirected graph, or the message that refuses the text.
inline std::string arcs_of(std::string const& text, io::GraphOptions const& options = {},
                           std::string const& name = "g") {
  try {
    io::Graph const graph = graph_from(text, options, name);
    std::ostringstream list;
    for (auto const& arc : graph.arcs) {
      if (list.tellp() > 0) list << ' ';
      list << graph.name(arc.from) << (graph.directed ? '>' : '-') << graph.name(arc.to) << ':' << arc.weight;
    }
    return list.str();
  } catch (io::file_error const& error) {
    return error.what();
  }
}

using Dense = std::vector<std::complex<double>>;

inline Dense by_rows(io::Matrix const& matrix) {
  Dense dense(matrix.rows * matrix.columns);
  for (auto const& entry : matrix.entries) dense.at(entry.row * matrix.columns + entry.column) += entry.value;
  return dense;
}

inline io::Matrix matrix_from(std::string const& text, io::MatrixOptions const& options = {}) {
  std::istringstream stream(text);
  return io::read_matrix(stream, "m", options);
}

/// The message that refuses the text as a matrix, if one does.
inline std::string refusal_of(std::string const& text, io::MatrixOptions const& options = {}) {
  try {
    matrix_from(text, options);
    return "";
  } catch (io::file_error const& error) {
    return error.what();
  }
}

}  // namespace semielim::test
