#include <bit>

#include <fmt/format.h>

#include "graph_readers.hpp"
#include "headings.hpp"
#include "preamble.hpp"
#include "sheet.hpp"
#include "vertex_names.hpp"

namespace semielim::io {
namespace {

using Fields = std::span<std::string_view const>;

/// A first row of unusual words may be headings or an arc, so it waits until the other vertices are known.
bool first_row_waits(Sample const& sample, Top const& top, Preamble const& preamble) {
  auto const& row = sample.rows[top.titles];
  if (top.is_sure || preamble.vertices || row.cells.size() != sample.width) return false;
  return top.has_headings || (row.numbers == 0 && row.filled == sample.width);
}

class EdgeListReader {
 public:
  EdgeListReader(Lines& lines, Sample const& sample, GraphOptions const& options)
      : lines_(lines),
        sample_(sample),
        options_(options),
        preamble_(read_preamble(lines.preview(), sample.separator)),
        top_(find_top(sample, options)),
        first_(sample.rows[top_.titles]),
        waits_(first_row_waits(sample, top_, preamble_)),
        sheet_(lines, sample, waits_ ? top_.titles + 1 : top_.body()) {}

  Graph read() && {
    std::string const dialect = preamble_.is_konect ? "KONECT" : sample_.dialect();
    graph_.format = dialect.empty() ? "edge list" : dialect + " edge list";
    graph_.directed = preamble_.directed;
    bool has_row = sheet_.next();
    if (preamble_.vertices) declare_vertices(graph_, *preamble_.vertices, options_);
    if (!has_row && !waits_) lines_.fail("the file has column headings, but lists no arcs");
    choose();
    for (; has_row; has_row = sheet_.next()) {
      if (preamble_.edges) preamble_.edges->count_line(lines_);
      add_row(lines_.fields(), lines_.number());
    }
    if (preamble_.edges) preamble_.edges->check_kept(lines_);

    settle_first_row();
    check_titles();
    describe_columns(columns_, headings_, graph_);
    if (preamble_.vertices) return std::move(graph_);
    check_commented_arcs();
    declare_vertices(graph_, names_.size(), options_);
    std::move(names_).sort_into(graph_);
    return std::move(graph_);
  }

 private:
  [[noreturn]] void fail(std::size_t line, std::string const& what) const {
    throw file_error(lines_.name(), line, what);
  }

  void choose() {
    if (sample_.width < 2) {
      fail(first_.number,
           fmt::format("expected `from to` or `from to weight`, but found {} (separate the fields "
                       "with commas, semicolons, tabs or spaces)",
                       shown(first_.cells[0])));
    }
    if (top_.has_headings) {
      headings_ = first_.cells;
    } else if (preamble_.last_comment.size() == sample_.width &&
               are_headings(preamble_.last_comment, options_, Evidence::both_ends)) {
      headings_ = preamble_.last_comment;
    }
    // KONECT's columns are fixed: from, to, weight, time.
    std::size_t const konect_columns = preamble_.has_weights ? 3 : 2;
    try {
      columns_ = choose_columns(sample_, top_.body(), headings_, options_,
                                preamble_.is_konect ? konect_columns : sample_.width);
    } catch (std::invalid_argument const& error) {
      fail(first_.number, error.what());
    }
  }

  std::int32_t vertex(Fields row, std::size_t column, std::size_t line) {
    if (preamble_.vertices) return lines_.index(column, graph_.vertices, "vertex");
    std::size_t const known = names_.size();
    std::int32_t const found = names_.vertex(sheet_.text(row[column]));
    if (names_.size() > known) check_new_vertex(row[column], column, line);
    return found;
  }

  void check_new_vertex(std::string_view field, std::size_t column, std::size_t line) {
    if (sheet_.text(field).empty()) {
      fail(line,
           field.size() > 2
               ? fmt::format("the quotes in {} do not enclose a name", shown(field))
               : fmt::format("there is no vertex in {} (if this is a row of units or totals, remove it)",
                             describe_column(column, headings_)));
    }
    bool const is_bare = sample_.separator == blanks && field[0] != '"';
    if (is_bare && looks_like_separator(field)) {
      fail(line,
           fmt::format("vertex {} looks like it holds a separator (use one kind throughout, and put a name "
                       "with a comma in double quotes)",
                       shown(field)));
    }
    if (column == 0 && (field[0] == '#' || field[0] == '%')) marked_.emplace_back(field, line);
    if (names_.size() >= 1024 && std::has_single_bit(names_.size()))
      declare_vertices(graph_, names_.size(), options_);
  }

  [[nodiscard]] bool looks_like_separator(std::string_view field) const {
    return (!sample_.has_tabs && field.find_first_of(",;") != std::string_view::npos) ||
           is_one_of(field, {"|", "-", "--", "->", "<->", "=>", ":", "→"});
  }

  void add_row(Fields row, std::size_t line) {
    std::size_t const known = names_.size();
    Arc const arc{vertex(row, columns_.from, line), vertex(row, columns_.to, line), 1};
    if (names_.size() == known + 2 && !std::ranges::any_of(row, is_numeric) &&
        are_headings(Row(row.begin(), row.end()), {}, Evidence::both_ends)) {
      fail(line,
           "this looks like column headings (start each line above it with #, or if it is an arc, put its "
           "names in double quotes)");
    }
    add_row_arc(graph_, arc, row, columns_, options_.unweighted,
                [&](auto field) { return sheet_.number(field); });
  }

  void settle_first_row() {
    if (!top_.has_headings && !waits_) return;
    std::string const& from = first_.cells[columns_.from];
    std::string const& to = first_.cells[columns_.to];
    int const known = static_cast<int>(names_.contains(from)) + static_cast<int>(names_.contains(to));
    if (top_.is_sure && sample_.width == 2 && known == 2) {
      fail(first_.number,
           fmt::format("{} and {} look like headings, but are vertices too (start a line of headings "
                       "with #, or move this arc further down)",
                       shown(from), shown(to)));
    }
    if (!waits_ || (known == 0 && top_.has_headings && (sample_.width > 2 || names_.all_numbers()))) {
      graph_.heading_line = first_.number;
      return;
    }
    bool const could_be_arc = !columns_.weight || options_.unweighted;
    if (known == 0 && could_be_arc && names_.size() > 0 && sample_.separator != blanks &&
        options_.from.empty()) {
      fail(first_.number,
           fmt::format("{0} and {1} could be headings or an arc (if headings, give --from {0}; if an "
                       "arc, give --from 1)",
                       shown(from), shown(to)));
    }
    add_first_row();
  }

  void add_first_row() {
    if (top_.has_headings) headings_.clear();
    Row quoted;
    for (auto const& cell : first_.cells) quoted.push_back(in_quotes(cell));
    auto const listed = std::ssize(graph_.arcs);
    try {
      add_row(std::vector<std::string_view>(quoted.begin(), quoted.end()), first_.number);
    } catch (std::invalid_argument const& error) {
      fail(first_.number, error.what());
    }
    std::rotate(graph_.arcs.begin(), graph_.arcs.begin() + listed, graph_.arcs.end());
    if (columns_.along) std::rotate(graph_.along.begin(), graph_.along.begin() + listed, graph_.along.end());
  }

  /// A line that names a vertex where an arc would is more likely a damaged arc than a title.
  void check_titles() {
    for (auto const& title : std::span(sample_.rows).first(top_.titles)) {
      for (std::size_t const column : {columns_.from, columns_.to}) {
        if (column >= title.cells.size() || !names_.contains(title.cells[column])) continue;
        if (column == columns_.to && is_numeric(title.cells[column])) continue;
        fail(title.number,
             fmt::format("this is not a whole arc, but {} is a vertex (correct the line, or if it is a "
                         "title, start it with # and a space)",
                         shown(title.cells[column])));
      }
    }
    remark_on_titles(sample_, top_.titles, graph_);
  }

  void check_commented_arcs() const {
    for (auto const& [name, line] : marked_) {
      if (!names_.contains(name.substr(1))) continue;
      fail(line,
           fmt::format("{} could be a vertex or the start of a comment (put a vertex in double quotes, and a "
                       "space after the {} of a comment)",
                       shown(name), name[0]));
    }
  }

  Lines& lines_;
  Sample const& sample_;
  GraphOptions const& options_;
  Preamble preamble_;
  Top top_;
  /// The first row below the titles.
  Sample::Line const& first_;
  bool waits_;
  Sheet sheet_;
  Row headings_;
  Columns columns_;
  VertexNames names_;
  /// The vertices that first came at the start of a line and with a comment's marker, and those lines.
  std::vector<std::pair<std::string, std::size_t>> marked_;
  Graph graph_;
};

}  // namespace

void remark_on_titles(Sample const& sample, std::size_t titles, Graph& graph) {
  if (titles == 0) return;
  std::size_t const last = sample.rows[titles - 1].number;
  graph.remarks.push_back(
      titles == 1 ? fmt::format("line {} was skipped as a title", last)
                  : fmt::format("lines {} to {} were skipped as a title", sample.rows[0].number, last));
}

Graph read_edge_list(Lines& lines, Sample const& sample, GraphOptions const& options) {
  return EdgeListReader(lines, sample, options).read();
}

}  // namespace semielim::io
