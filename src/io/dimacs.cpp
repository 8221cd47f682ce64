#include <fmt/format.h>

#include "graph_readers.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

bool is_letter(std::string_view field, char lower) { return field.size() == 1 && (field[0] | ' ') == lower; }

bool next_statement(Lines& lines) {
  while (lines.next()) {
    // Any line that starts with c is a comment, whether or not a blank follows.
    if (!is_letter(lines[0].substr(0, 1), 'c') && lines[0][0] != '#' && lines[0][0] != '%') return true;
  }
  return false;
}

}  // namespace

Graph read_dimacs(Lines& lines, GraphOptions const& options) {
  constexpr auto form = "`p sp vertices arcs`";
  if (!next_statement(lines)) lines.fail(fmt::format("the file ends before its problem line, {}", form));
  if (lines.size() != 4 || !is_letter(lines[0], 'p') || lower_case(lines[1]) != "sp") {
    lines.fail(fmt::format("expected the problem line of a DIMACS shortest-path file, {}, but found {}", form,
                           shown(lines.text())));
  }
  Graph graph;
  graph.format = "DIMACS";
  graph.weights = "the arcs' lengths";
  declare_vertices(graph, lines.extent(2, "vertices"), options);
  std::uint64_t const declared = lines.count(3, "arcs");
  Promise promise(lines, declared, "arcs");
  reserve_more(graph.arcs, declared, "arcs");

  while (next_statement(lines)) {
    if (lines.size() != 4 || !is_letter(lines[0], 'a')) {
      lines.fail(fmt::format("expected an arc, `a from to weight`, but found {} (a comment starts with c)",
                             shown(lines.text())));
    }
    promise.count_line(lines);
    auto const from = lines.index(1, graph.vertices, "vertex");
    auto const to = lines.index(2, graph.vertices, "vertex");
    auto const weight = to_number(lines[3]);
    if (!weight || !add_arc(graph, {from, to, *weight})) {
      lines.fail(why_not_a_weight(lines[3]) + " (inf stands for no arc)");
    }
  }
  promise.check_kept(lines);
  return graph;
}

}  // namespace semielim::io
