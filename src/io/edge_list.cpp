#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "columns.hpp"
#include "graph_readers.hpp"
#include "preamble.hpp"
#include "text.hpp"
#include "vertex_names.hpp"

namespace semielim::io {
namespace {

class EdgeListReader {
 public:
  EdgeListReader(Lines& lines, GraphOptions const& options)
      : lines_(lines), options_(options), preamble_(read_preamble(lines)) {}

  Graph read() && {
    graph_.format = preamble_.is_konect ? "KONECT edge list" : "edge list";
    graph_.directed = preamble_.directed;
    if (preamble_.vertices) declare_vertices(graph_, *preamble_.vertices, options_);
    if (lines_.size() == 0)
      lines_.fail("the file lists no arcs (each needs a line, `from to` or `from to weight`)");

    read_first_row();
    if (!first_row_waits_ || next_row()) {
      choose(lines_.fields(), lines_.number());
      do {
        if (preamble_.edges) preamble_.edges->count_line(lines_);
        add_row(lines_.fields(), lines_.number());
      } while (next_row());
    } else {
      choose(first_fields(), first_line_);
    }
    if (preamble_.edges) preamble_.edges->check_kept(lines_);
    if (preamble_.vertices) return std::move(graph_);

    settle_first_row();
    declare_vertices(graph_, names_.size(), options_);
    std::move(names_).sort_into(graph_);
    return std::move(graph_);
  }

 private:
  static constexpr auto separators_hint =
      "separate fields with spaces or tabs, and put a name with a comma in double quotes; CSV is not read";

  [[noreturn]] void fail(std::size_t line, std::string const& what) const {
    throw file_error(lines_.name(), line, what);
  }

  bool next_row() {
    do {
      if (!lines_.next()) return false;
    } while (is_comment(lines_));
    lines_.drop_comment('#', 2);
    if (lines_.size() != first_row_.size()) {
      lines_.fail(
          fmt::format("{} has {} field{}, but line {} has {} (leave no field empty, put a name with spaces "
                      "in double quotes, and start a comment or a title with #)",
                      shown(lines_.text()), lines_.size(), lines_.size() == 1 ? "" : "s", first_line_,
                      first_row_.size()));
    }
    return true;
  }

  /// A first row without numbers may be headings or an arc. Unless its words tell which, it waits until the
  /// other vertices are known: it is headings if they are all numbers.
  void read_first_row() {
    lines_.drop_comment('#', 2);
    first_line_ = lines_.number();
    first_row_.assign(lines_.fields().begin(), lines_.fields().end());
    if (lines_.size() < 2) {
      bool const has_commas = lines_[0].find_first_of(",;") != std::string_view::npos;
      lines_.fail(fmt::format("expected `from to` or `from to weight`, but found {} ({})",
                              shown(lines_.text()),
                              has_commas ? separators_hint : "start a comment or a title with #"));
    }

    Row words;
    for (auto const& field : first_row_) words.push_back(unquoted(field));
    if (are_headings(words, options_, Evidence::any)) {
      headings_ = words;
      graph_.heading_line = first_line_;
      if (!next_row()) lines_.fail("the file has column headings, but lists no arcs");
      return;
    }
    if (preamble_.last_comment.size() == words.size() &&
        are_headings(preamble_.last_comment, options_, Evidence::both_ends)) {
      headings_ = preamble_.last_comment;
    }
    first_row_waits_ =
        headings_.empty() && !preamble_.vertices &&
        std::ranges::none_of(words, [](auto const& word) { return to_number(word).has_value(); });
  }

  [[nodiscard]] std::vector<std::string_view> first_fields() const {
    return {first_row_.begin(), first_row_.end()};
  }

  void choose(Fields row, std::size_t line) {
    // KONECT's columns are fixed: from, to, weight, time.
    bool const is_fixed = preamble_.is_konect && options_.weight.empty();
    try {
      columns_ = choose_columns(is_fixed ? row.first(std::min<std::size_t>(row.size(), 3)) : row, headings_,
                                options_);
    } catch (std::invalid_argument const& error) {
      fail(line, error.what());
    }
    if (is_fixed && !preamble_.has_weights) columns_.weight.reset();
    if (columns_.weight) graph_.weights = describe_column(*columns_.weight, headings_);
  }

  std::int32_t vertex(Fields row, std::size_t column, std::size_t line) {
    if (preamble_.vertices) return lines_.index(column, graph_.vertices, "vertex");
    std::string_view const field = row[column];
    std::size_t const known = names_.size();
    std::int32_t const found = field[0] == '"' ? names_.vertex(unquoted(field)) : names_.vertex(field);
    if (names_.size() > known) check_new_vertex(field, line);
    return found;
  }

  void check_new_vertex(std::string_view field, std::size_t line) {
    if (field[0] != '"' && (field.find_first_of(",;") != std::string_view::npos ||
                            is_one_of(field, {"|", "-", "--", "->", "<->", "=>", ":", "→"}))) {
      fail(line,
           fmt::format("vertex {} looks like it holds a separator ({})", shown(field), separators_hint));
    }
    if (field[0] == '"' && unquoted(field).empty()) {
      fail(line,
           fmt::format("the quotes in {} do not enclose a name ({})", field.substr(0, 60), separators_hint));
    }
    if (names_.size() >= 1024 && std::has_single_bit(names_.size()))
      declare_vertices(graph_, names_.size(), options_);
  }

  void add_row(Fields row, std::size_t line) {
    std::size_t const known = names_.size();
    Arc arc{vertex(row, columns_.from, line), vertex(row, columns_.to, line), 1};
    if (names_.size() == known + 2 && are_headings(Row(row.begin(), row.end()), {}, Evidence::both_ends)) {
      fail(line,
           "this looks like column headings (start each line above it with #, or if it is an arc, put its "
           "names in double quotes)");
    }
    if (columns_.weight) {
      arc.weight = to_number(row[*columns_.weight]).value_or(std::nan(""));
      // Without weights, all that the column can still say is that there is no arc.
      if (options_.unweighted && !(arc.weight > 0)) arc.weight = 1;
    }
    if (add_arc(graph_, arc)) return;
    fail(line,
         fmt::format(
             "{} ({})", why_not_a_weight(row[columns_.weight.value_or(0)]),
             line == first_line_ && first_row_waits_
                 ? "start a line of headings with #, or pick the column with --weight, or use --unweighted"
                 : "inf stands for no arc; or pick another column with --weight, or use --unweighted"));
  }

  void settle_first_row() {
    if (first_row_waits_ && names_.size() > 0 && names_.all_numbers()) {
      graph_.heading_line = first_line_;
    } else if (first_row_waits_) {
      auto const listed = static_cast<std::ptrdiff_t>(graph_.arcs.size());
      add_row(first_fields(), first_line_);
      std::rotate(graph_.arcs.begin(), graph_.arcs.begin() + listed, graph_.arcs.end());
    } else if (graph_.heading_line != 0 && first_row_.size() == 2 && names_.contains(headings_[0]) &&
               names_.contains(headings_[1])) {
      fail(first_line_,
           fmt::format("{} and {} look like headings, but are vertices too (start a line of headings "
                       "with #, or move this arc further down)",
                       shown(headings_[0]), shown(headings_[1])));
    }
  }

  Lines& lines_;
  GraphOptions const& options_;
  Preamble preamble_;
  Row first_row_;
  std::size_t first_line_ = 0;
  bool first_row_waits_ = false;
  Row headings_;
  Columns columns_;
  VertexNames names_;
  Graph graph_;
};

}  // namespace

Graph read_edge_list(Lines& lines, GraphOptions const& options) {
  return EdgeListReader(lines, options).read();
}

}  // namespace semielim::io
