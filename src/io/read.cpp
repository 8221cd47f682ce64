#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <system_error>

#include <semielim/io/graph.hpp>
#include <semielim/io/matrix.hpp>

#include "format.hpp"
#include "graph_readers.hpp"
#include "matrix_market.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

std::ifstream open(std::filesystem::path const& file) {
  std::error_code ignored;
  if (is_directory(file, ignored)) throw file_error(file.string(), "this is a folder, not a file");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw file_error(file.string(), "cannot be opened: " + std::generic_category().message(errno));
  return stream;
}

/// Calls read(lines, format), and adds the line to what a size check throws.
template <class Read>
auto read_lines(std::istream& stream, std::string const& name, Read read) {
  Lines lines(stream, name);
  if (lines.head().empty()) throw file_error(name, "the file is empty");
  try {
    return read(lines, detect_format(lines));
  } catch (memory_error const& error) {
    lines.fail(error.what());
  } catch (std::invalid_argument const& error) {
    lines.fail(error.what());
  }
}

Graph read_graph_as(Format format, Lines& lines, GraphOptions const& options) {
  if (format == Format::edge_list) return read_edge_list(lines, options);
  if (!options.from.empty() || !options.to.empty() || !options.weight.empty()) {
    throw file_error(lines.name(),
                     "this format has no columns to choose (leave out --from, --to and --weight)");
  }
  return format == Format::dimacs ? read_dimacs(lines, options) : read_matrix_market_graph(lines, options);
}

}  // namespace

bool add_arc(Graph& graph, Arc arc) {
  if (!std::isfinite(arc.weight)) return arc.weight > 0;
  if (graph.arcs.size() == graph.arcs.capacity()) {
    reserve_more(graph.arcs, std::max<std::size_t>(graph.arcs.size(), std::size_t{1} << 16), "arcs");
  }
  graph.arcs.push_back(arc);
  return true;
}

std::string why_not_a_weight(std::string_view text) {
  if (std::isinf(to_number(text).value_or(0))) return "weight " + shown(text) + " is not a length";
  return "weight " + why_not_a_number(text);
}

Graph read_graph(std::istream& stream, std::string const& name, GraphOptions const& options) {
  Graph graph = read_lines(
      stream, name, [&](Lines& lines, Format format) { return read_graph_as(format, lines, options); });
  if (options.undirected) graph.directed = false;
  if (options.unweighted || graph.weights.empty()) {
    for (Arc& arc : graph.arcs) arc.weight = 1;
    graph.weights = "1 for every arc";
  }
  return graph;
}

Matrix read_matrix(std::istream& stream, std::string const& name, SizeCheck const& check_size) {
  return read_lines(stream, name, [&](Lines& lines, Format /*format*/) {
    MatrixMarket file(lines);
    auto const& header = file.header();
    if (check_size) check_size(header.rows, header.columns);
    Matrix matrix{header.rows, header.columns, header.field == MatrixMarket::Field::complex, {}};
    reserve_more(matrix.entries, header.stored, "entries");
    if (header.symmetry != MatrixMarket::Symmetry::general) {
      reserve_more(matrix.entries, 2 * header.stored, "entries");
    }

    for (Entry entry{}; file.next(entry);) {
      if (std::isinf(entry.value.real()) || std::isinf(entry.value.imag())) {
        lines.fail("the entry " + shown(lines.text()) + " is infinite (a matrix must have finite entries)");
      }
      matrix.entries.push_back(entry);
      if (auto const image = file.mirror(entry)) matrix.entries.push_back(*image);
    }
    return matrix;
  });
}

Graph read_graph(std::filesystem::path const& file, GraphOptions const& options) {
  std::ifstream stream = open(file);
  return read_graph(stream, file.string(), options);
}

Matrix read_matrix(std::filesystem::path const& file, SizeCheck const& check_size) {
  std::ifstream stream = open(file);
  return read_matrix(stream, file.string(), check_size);
}

}  // namespace semielim::io
