#include <cmath>

#include <semielim/io/graph.hpp>

#include "adjacency.hpp"
#include "format.hpp"
#include "graph_readers.hpp"
#include "input.hpp"
#include "npy_entries.hpp"

namespace semielim::io {
namespace {

bool names_a_column(GraphOptions const& options) {
  return !options.from.empty() || !options.to.empty() || !options.weight.empty() || !options.along.empty();
}

void refuse_columns(std::string const& name, GraphOptions const& options) {
  if (!names_a_column(options)) return;
  throw file_error(name,
                   "this format has no columns to choose (leave out --from, --to, --weight and --along)");
}

Graph read_table(Lines& lines, GraphOptions const& options) {
  if (options.matrix) refuse_columns(lines.name(), options);
  if (!options.matrix && is_networkx(lines)) return read_networkx(lines, options);
  Sample const sample = take_sample(lines);
  if (options.matrix || (!names_a_column(options) && is_adjacency_matrix(sample, lines.name()))) {
    return read_grid_graph(lines, sample, options);
  }
  return read_edge_list(lines, sample, options);
}

Graph read_text(Lines& lines, GraphOptions const& options) {
  Format const format = detect_format(lines);
  if (format == Format::table) return read_table(lines, options);
  if (format == Format::tntp) {
    if (options.from.empty() && options.to.empty()) return read_tntp(lines, options);
    throw file_error(lines.name(),
                     "a TNTP link goes from its first column to its second (leave out --from and --to)");
  }
  refuse_columns(lines.name(), options);
  return format == Format::dimacs ? read_dimacs(lines, options) : read_matrix_market_graph(lines, options);
}

Graph read_source(Source& source, GraphOptions const& options) {
  if (is_npy(source)) {
    refuse_columns(source.name(), options);
    return locating_faults(source, nullptr, [&] { return read_npy_graph(source, options); });
  }
  Lines lines(source);
  return locating_faults(source, &lines, [&] { return read_text(lines, options); });
}

Graph as_asked(Graph graph, GraphOptions const& options) {
  if (options.undirected) graph.directed = false;
  if (options.unweighted || graph.weights.empty()) {
    for (Arc& arc : graph.arcs) arc.weight = 1;
    graph.weights = "1 for every arc";
  }
  return graph;
}

}  // namespace

std::string why_not_a_weight(std::string_view text) {
  if (std::isinf(to_number(text).value_or(0))) return "weight " + shown(text) + " is not a length";
  return "weight " + why_not_a_number(text);
}

Graph read_graph(std::istream& stream, std::string const& name, GraphOptions const& options) {
  Source source(stream, name);
  return as_asked(read_source(source, options), options);
}

Graph graph_of_npy(std::size_t order, bool has_infinity, GraphOptions const& options) {
  Graph graph = start_adjacency({order, order, false, npy_format}, options);
  settle_zeros(graph, has_infinity);
  return as_asked(std::move(graph), options);
}

Graph read_graph(std::filesystem::path const& file, GraphOptions const& options) {
  Graph graph;
  with_input(file, [&](std::istream& stream, std::string const& name) {
    graph = read_graph(stream, name, options);
  });
  return graph;
}

}  // namespace semielim::io
