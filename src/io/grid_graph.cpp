#include <fmt/format.h>

#include "adjacency.hpp"
#include "decimal_marks.hpp"
#include "grid.hpp"
#include "vertex_names.hpp"

namespace semielim::io {
namespace {

/// What the body of a sample looks like, right of any labels.
struct Looks {
  std::size_t cells = 0;
  std::size_t words = 0;
  bool has_empty_diagonal = true;
  bool starts_with_integers = true;
};

Looks looks_of(std::span<Sample::Line const> body, std::size_t margin) {
  Looks looks;
  for (std::size_t i = 0; i < body.size(); ++i) {
    for (std::size_t j = 0; j + margin < body[i].cells.size(); ++j) {
      std::string const& cell = body[i].cells[j + margin];
      auto const value = cell.empty() ? INFINITY : to_local_number(cell);
      ++looks.cells;
      looks.words += static_cast<std::size_t>(!value);
      if (i == j && value != 0 && value != INFINITY) looks.has_empty_diagonal = false;
      if (j < 2 && !to_count(cell)) looks.starts_with_integers = false;
    }
  }
  return looks;
}

bool has_labels_on_the_right(Sample const& sample, Top const& top) {
  Row const& headings = sample.rows[top.titles].cells;
  auto const body = std::span(sample.rows).subspan(top.body());
  return top.has_headings && headings.back().empty() && body.size() >= 2 &&
         std::ranges::all_of(body, [&](auto const& row) {
           return !row.cells.back().empty() && std::ranges::count(headings, row.cells.back()) > 0;
         });
}

void name_vertices(std::span<std::string const> headings, VertexNames& names, Graph& graph) {
  bool counts_from_one = true;
  for (auto const& heading : headings) {
    if (heading.empty() || static_cast<std::size_t>(names.vertex(heading)) != graph.names.size()) {
      throw std::invalid_argument(fmt::format("each column needs a vertex of its own, but one is headed {}{}",
                                              shown(heading), heading.empty() ? "" : " again"));
    }
    graph.names.push_back(heading);
    counts_from_one = counts_from_one && heading == std::to_string(graph.names.size());
  }
  if (counts_from_one) graph.names = {};
}

}  // namespace

bool is_adjacency_matrix(Sample const& sample, std::string const& name) {
  GridLayout const layout(sample);
  auto const body = std::span(sample.rows).subspan(layout.top.body());
  std::size_t const n = sample.width - layout.margin();
  Looks const looks = looks_of(body, layout.margin());
  if (has_labels_on_the_right(sample, layout.top)) {
    throw file_error(name, body[0].number,
                     "the last column holds the labels of an adjacency matrix (move it to the front)");
  }
  // A stray word is for the reader to report. A column of them makes an edge list.
  if (layout.labels_are_headings) return 2 * looks.words < looks.cells;
  if (2 * looks.words >= body.size() || layout.top.is_sure || n < 2) return false;
  if (!sample.is_whole) return body.size() < n;
  if (body.size() != n) return false;

  // The table is small and square. With up to three columns, it is a usual edge list too.
  bool const is_narrow = sample.width <= 3;
  bool const has_names = layout.top.has_headings || layout.has_labels;
  if (looks.has_empty_diagonal && (!is_narrow || !looks.starts_with_integers)) return true;
  if (is_narrow ? !looks.has_empty_diagonal || sample.separator == blanks : has_names) return false;
  if (!looks.starts_with_integers) return true;
  throw file_error(
      name, body[0].number,
      fmt::format("these {0} rows of {0} numbers could be an adjacency matrix or an edge list (give "
                  "--matrix, or --from 1 --to 2)",
                  n));
}

Graph read_grid_graph(Lines& lines, Sample const& sample, GraphOptions const& options) {
  Grid grid(lines, sample);
  GridLayout const& layout = grid.layout();
  Graph graph = start_adjacency(grid.header(), options);
  remark_on_titles(sample, layout.top.titles, graph);
  VertexNames names;
  if (layout.top.has_headings) {
    graph.heading_line = sample.rows[layout.top.titles].number;
    name_vertices(std::span(sample.rows[layout.top.titles].cells).subspan(layout.margin()), names, graph);
  }

  // Labels say whose row each is. With no headings, they name the columns too.
  std::vector<bool> has_row(graph.vertices);
  bool const has_labels = layout.has_labels && tally(sample, layout.top.body(), 0).filled > 0;
  auto const vertex_of_row = [&] {
    if (!has_labels) return static_cast<std::int32_t>(grid.row());
    std::int32_t const vertex = names.vertex(grid.label());
    if (names.size() > graph.vertices)
      lines.fail(fmt::format("unknown vertex {}: no column is headed so", shown(grid.label())));
    if (has_row[vertex]) lines.fail(fmt::format("vertex {} has a row already", shown(grid.label())));
    has_row[vertex] = true;
    if (!layout.top.has_headings) graph.names.emplace_back(grid.label());
    return vertex;
  };

  DenseArcs arcs(graph, grid.header().is_complex, options);
  do {
    std::int32_t const from = vertex_of_row();
    for (std::size_t to = 0; to < graph.vertices; ++to) {
      if (!grid.is_empty(to)) arcs.add({from, static_cast<std::int32_t>(to), grid.value(to)});
    }
  } while (grid.next_of_square());
  arcs.finish();
  return graph;
}

}  // namespace semielim::io
