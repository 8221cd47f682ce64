#include <array>

#include <fmt/format.h>

#include "graph_readers.hpp"
#include "headings.hpp"
#include "vertex_names.hpp"

namespace semielim::io {
namespace {

constexpr std::array standard_headings{"init_node", "term_node", "capacity", "length", "free_flow_time",
                                       "b",         "power",     "speed",    "toll",   "link_type"};
constexpr std::size_t time_column = 4;

struct Metadata {
  std::optional<std::size_t> nodes;
  std::uint64_t first_thru_node = 0;
  std::optional<Promise> links;
  /// The words of the last comment, which may be column headings.
  Row last_comment;
};

/// The next line that has more than the `;` that ends a row.
bool next_line(Lines& lines) {
  while (lines.next()) {
    lines.drop_terminator(';');
    if (lines.size() > 0) return true;
  }
  return false;
}

/// `<NUMBER OF NODES> 24`
void read_tag(Lines& lines, GraphOptions const& options, Metadata& metadata, Graph& graph) {
  std::string tag = lower_case(lines.text().substr(0, lines.text().find('>')));
  std::erase_if(tag, [](char c) { return !is_plain(c); });
  if (!is_one_of(tag, {"<numberofnodes", "<numberoflinks", "<firstthrunode"})) return;
  if (!lines.split_again('>') || lines.size() != 2)
    lines.fail("expected a tag and a number, like <NUMBER OF NODES> 24");
  if (tag == "<numberofnodes") {
    metadata.nodes = lines.extent(1, "nodes");
    declare_vertices(graph, *metadata.nodes, options);
  } else if (tag == "<numberoflinks") {
    metadata.links = Promise(lines, lines.count(1, "links"), "links");
    reserve_more(graph.arcs, lines.count(1, "links"), "arcs");
  } else {
    metadata.first_thru_node = lines.count(1, "the first thru node");
  }
}

/// Reads up to the first link, which stays the current line. Without one, that has no fields.
Metadata read_metadata(Lines& lines, GraphOptions const& options, Graph& graph) {
  Metadata metadata;
  while (next_line(lines) && (lines[0][0] == '<' || lines[0][0] == '~')) {
    if (lines[0][0] == '<') {
      read_tag(lines, options, metadata, graph);
    } else {
      metadata.last_comment.assign(lines.fields().begin() + (lines[0] == "~" ? 1 : 0), lines.fields().end());
    }
  }
  if (!metadata.nodes || !metadata.links) {
    lines.fail(
        "a TNTP network starts with <NUMBER OF NODES> and <NUMBER OF LINKS> (give the file that ends in "
        "_net.tntp)");
  }
  return metadata;
}

/// The file's own headings where they are one word to a column, and else the standard ones.
Row headings_for(Row const& comment, std::size_t width) {
  if (comment.size() == width && find_heading(comment, standard_headings[time_column])) return comment;
  Row headings(standard_headings.begin(), standard_headings.end());
  headings.resize(width);
  return headings;
}

Columns choose(Lines const& lines, Row const& headings, GraphOptions const& options) {
  auto weight = asked_for("--weight", options.weight, headings, headings.size());
  if (!weight) weight = find_heading(headings, standard_headings[time_column]);
  if (lines.size() < 2 || (!weight && !options.unweighted)) {
    lines.fail(fmt::format("expected a link, `{}` and so on, but found {}",
                           fmt::join(std::span(standard_headings).first(time_column + 1), " "),
                           shown(lines.text())));
  }
  return {0, 1, weight, asked_for("--along", options.along, headings, headings.size())};
}

/// The nodes' ids. They are the vertices 1 … n, unless the network numbers its nodes freely.
class Nodes {
 public:
  explicit Nodes(std::size_t declared) : declared_(declared) {}

  std::int32_t vertex(Lines const& lines, std::size_t field) {
    std::int32_t const vertex = names_.vertex(lines[field]);
    if (static_cast<std::size_t>(vertex) < ids_.size()) return vertex;
    auto const id = to_count(lines[field]);
    if (!id) lines.fail(fmt::format("node {} is not a whole number", shown(lines[field])));
    ids_.push_back(*id);
    if ((*id == 0 || *id > declared_) && strays_++ == 0) first_stray_ = {*id, lines.number()};
    return vertex;
  }

  void number_vertices(Graph& graph, std::string const& file) && {
    if (strays_ == 0) {
      for (Arc& arc : graph.arcs) arc = {place(arc.from), place(arc.to), arc.weight};
      return;
    }
    // A few ids outside the range, with a count that is not the declared one, are mistakes.
    if (ids_.size() > declared_ || (ids_.size() < declared_ && 2 * strays_ <= ids_.size())) {
      throw file_error(file, first_stray_.second,
                       fmt::format("node {} is outside 1 to {} (correct it, or the number of nodes)",
                                   first_stray_.first, declared_));
    }
    graph.vertices = ids_.size();
    std::move(names_).sort_into(graph);
  }

 private:
  [[nodiscard]] std::int32_t place(std::int32_t vertex) const {
    return static_cast<std::int32_t>(ids_[vertex] - 1);
  }

  std::size_t declared_;
  VertexNames names_;
  std::vector<std::uint64_t> ids_;
  std::size_t strays_ = 0;
  /// Its id and its line.
  std::pair<std::uint64_t, std::size_t> first_stray_;
};

}  // namespace

Graph read_tntp(Lines& lines, GraphOptions const& options) {
  Graph graph;
  graph.format = "TNTP network";
  Metadata metadata = read_metadata(lines, options, graph);
  Promise links = metadata.links.value_or(Promise());
  Nodes nodes(graph.vertices);
  if (lines.size() > 0) {
    Row const headings = headings_for(metadata.last_comment, lines.size());
    Columns const columns = choose(lines, headings, options);
    describe_columns(columns, headings, graph);
    do {
      if (lines[0][0] == '~') continue;
      if (lines.size() != headings.size()) {
        lines.fail(fmt::format("{} has {} fields, but the first link has {}", shown(lines.text()),
                               lines.size(), headings.size()));
      }
      links.count_line(lines);
      add_row_arc(graph, {nodes.vertex(lines, 0), nodes.vertex(lines, 1), 1}, lines.fields(), columns,
                  options.unweighted, to_number);
    } while (next_line(lines));
  }
  links.check_kept(lines);
  std::move(nodes).number_vertices(graph, lines.name());

  // The vertices are in the order of their ids.
  for (std::size_t v = 0; v < graph.vertices && to_count(graph.name(v)) < metadata.first_thru_node; ++v) {
    append(graph.uncrossable, static_cast<std::int32_t>(v), "zones");
  }
  return graph;
}

}  // namespace semielim::io
