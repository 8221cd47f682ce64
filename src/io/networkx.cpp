// What NetworkX's write_edgelist saves: two vertices and a dictionary on each line. The keys are the columns
// from the third on. Any line may bring a new one, so the weight is chosen after the last.

#include <fmt/format.h>

#include "dictionary.hpp"
#include "graph_readers.hpp"
#include "vertex_names.hpp"

namespace semielim::io {
namespace {

constexpr std::size_t ends = 2;
constexpr std::size_t most_keys = 256;

bool is_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|'; }

/// Where the dictionary of a line opens, which is after the vertices and a separator, or npos.
std::size_t find_dictionary(std::string_view line) {
  for (auto at = line.find('{', 1); at != std::string_view::npos; at = line.find('{', at + 1)) {
    if (at + 1 < line.size() && is_separator(line[at - 1]) && (is_quote(line[at + 1]) || line[at + 1] == '}'))
      return at;
  }
  return std::string_view::npos;
}

/// One key's values as text: for each edge a line, or else a mark that it has none.
class Values {
 public:
  /// Edges come in order. Of a key that is repeated, the first value counts.
  void add(std::size_t edge, std::string_view value) {
    if (edge < edges_) return;
    for (; edges_ < edge; ++edges_) append(text_, absent, "characters");
    for (char const c : value) append(text_, c, "characters");
    append(text_, '\n', "characters");
    ++edges_;
    has_number = has_number || to_number(value);
  }

  /// For each edge in turn.
  std::optional<std::string_view> take() {
    if (taken_ == text_.size()) return std::nullopt;
    std::size_t const start = taken_++;
    if (text_[start] == absent) return std::nullopt;
    while (text_[taken_ - 1] != '\n') ++taken_;
    return std::string_view(&text_[start], taken_ - 1 - start);
  }

  bool has_number = false;

 private:
  static constexpr char absent = '\r';

  std::vector<char> text_;
  std::size_t edges_ = 0;
  std::size_t taken_ = 0;
};

class NetworkxReader {
 public:
  NetworkxReader(Lines& lines, GraphOptions const& options) : lines_(lines), options_(options) {}

  Graph read() && {
    while (lines_.next()) {
      if (!is_comment(lines_)) read_edge();
    }
    graph_.format = "NetworkX edge list";
    declare_vertices(graph_, names_.size(), options_);
    std::size_t line = edges_.front().line;
    try {
      Columns const columns = choose();
      describe_columns(columns, headings_, graph_);
      add_arcs(columns, line);
    } catch (std::invalid_argument const& error) {
      throw file_error(lines_.name(), line, error.what());
    }
    std::move(names_).sort_into(graph_);
    return std::move(graph_);
  }

 private:
  struct Edge {
    std::int32_t from;
    std::int32_t to;
    std::size_t line;
  };

  void read_edge() {
    std::string_view const line = lines_.text();
    std::size_t const brace = find_dictionary(line);
    items_.clear();
    if (brace == std::string_view::npos || !split_dictionary(line.substr(brace), items_)) {
      lines_.fail(
          fmt::format("{} does not end in a dictionary such as {{'weight': 3}} or {{}}, as each line of "
                      "a NetworkX edge list does",
                      shown(line)));
    }
    for (auto const& [key, value] : items_) values_of(key).add(edges_.size(), value);
    auto const [from, to] = ends_before(line, brace);
    append(edges_, {vertex(from), vertex(to), lines_.number()}, "edges");
  }

  [[nodiscard]] std::pair<std::string_view, std::string_view> ends_before(std::string_view line,
                                                                          std::size_t brace) const {
    char const separator = line[brace - 1];
    if (lines_.size() > ends && lines_[ends].data() == &line[brace]) return {lines_[0], lines_[1]};
    std::string_view const both = line.substr(0, brace - 1);
    if (std::ranges::count(both, separator) != 1) {
      lines_.fail(fmt::format(
          "{} is not two vertices (if names hold spaces, save the graph with delimiter='\\t')", shown(both)));
    }
    return {trimmed(both.substr(0, both.find(separator))), trimmed(both.substr(both.find(separator) + 1))};
  }

  std::int32_t vertex(std::string_view field) {
    std::string_view const name = content_of(field, scratch_);
    if (name.empty()) lines_.fail("a vertex has no name");
    return names_.vertex(name);
  }

  Values& values_of(std::string_view key) {
    auto const found = std::find(headings_.begin() + ends, headings_.end(), key);
    if (found != headings_.end()) return values_[found - headings_.begin()];
    if (headings_.size() == ends + most_keys)
      lines_.fail(fmt::format("the dictionaries have more keys than the limit of {}", most_keys));
    headings_.emplace_back(key);
    return values_.emplace_back();
  }

  /// As for a table with one typical row.
  [[nodiscard]] Columns choose() const {
    Sample sample;
    sample.width = headings_.size();
    Row& row = sample.rows.emplace_back().cells;
    for (Values const& values : values_) row.emplace_back(values.has_number ? "1" : "text");
    GraphOptions options = options_;
    options.from = "1";
    options.to = "2";
    return choose_columns(sample, 0, headings_, options, sample.width);
  }

  /// `line` follows the edges, for a message.
  void add_arcs(Columns const& columns, std::size_t& line) {
    std::vector<std::string_view> row(headings_.size());
    std::size_t unweighted = 0;
    reserve_more(graph_.arcs, edges_.size(), "arcs");
    for (Edge const& edge : edges_) {
      line = edge.line;
      if (columns.weight) {
        auto const weight = values_[*columns.weight].take();
        unweighted += static_cast<std::size_t>(!weight);
        row[*columns.weight] = weight.value_or("1");
      }
      if (columns.along && columns.along != columns.weight)
        row[*columns.along] = values_[*columns.along].take().value_or("");
      add_row_arc(graph_, {edge.from, edge.to, 1}, row, columns, options_.unweighted,
                  [](std::string_view text) { return to_number(text).value_or(NAN); });
    }
    if (unweighted > 0 && !options_.unweighted) {
      graph_.remarks.push_back(
          fmt::format("the weight is missing from {} of the {} edges, and is then 1, as in NetworkX",
                      unweighted, edges_.size()));
    }
  }

  Lines& lines_;
  GraphOptions const& options_;
  Row headings_{"from", "to"};
  std::vector<Values> values_ = std::vector<Values>(ends);  ///< for each heading
  std::vector<Edge> edges_;
  std::vector<Attribute> items_;
  std::string scratch_;
  VertexNames names_;
  Graph graph_;
};

}  // namespace

bool is_networkx(Lines const& lines) {
  for (Lines head = lines.preview(); head.next();) {
    if (is_comment(head)) continue;
    return head.text().ends_with('}') && find_dictionary(head.text()) != std::string_view::npos;
  }
  return false;
}

Graph read_networkx(Lines& lines, GraphOptions const& options) {
  if (options.from.empty() && options.to.empty()) return NetworkxReader(lines, options).read();
  throw file_error(lines.name(),
                   "a NetworkX edge goes from its first vertex to its second (leave out --from and --to)");
}

}  // namespace semielim::io
