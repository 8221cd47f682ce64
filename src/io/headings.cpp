#include "headings.hpp"

#include "text.hpp"

namespace semielim::io {
namespace {

using Words = std::initializer_list<std::string_view>;

std::string key_of(std::string_view heading) {
  std::string key = lower_case(heading);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '#'; });
  return key;
}

/// A heading that is one of the words, or else one that starts with it, such as `From station`.
std::optional<std::size_t> find_end(Row const& headings, Words words) {
  for (auto const* const suffix : {"", "id", "node", "nodeid"}) {
    for (auto const word : words) {
      if (auto const column = find_heading(headings, std::string(word) + suffix)) return column;
    }
  }
  for (std::size_t column = 0; column < headings.size(); ++column) {
    std::string const& heading = headings[column];
    if (is_one_of(lower_case(heading.substr(0, heading.find_first_of(" _"))), words)) return column;
  }
  return std::nullopt;
}

bool is_mostly_numbers(Sample const& sample, std::size_t first, std::size_t column) {
  Tally const cells = tally(sample, first, column);
  return 2 * cells.numbers > cells.filled;
}

/// Whether row `at` has a word above some column of numbers, and nothing above one that could be a broken
/// number. The corner of a table may be empty, or start with a comment's marker.
bool tops_numbers(Sample const& sample, std::size_t at) {
  bool tops = false;
  for (std::size_t column = 0; column < sample.width; ++column) {
    if (!is_mostly_numbers(sample, at + 1, column)) continue;
    std::string const& cell = sample.rows[at].cells[column];
    if (is_broken_number(cell) && !(column == 0 && (cell.empty() || cell[0] == '#'))) return false;
    tops = true;
  }
  return tops;
}

/// Without headings below it, a line is a title only if it could not be a damaged row.
bool is_title(Sample const& sample, Sample::Line const& row) {
  if (row.numbers > 0 || (sample.width == 1 && row.cells.size() == 1)) return false;
  return row.filled == 1 || (sample.separator == blanks && row.filled > sample.width);
}

}  // namespace

bool is_broken_number(std::string const& cell) {
  return cell.empty() || is_digit(cell[0]) || cell[0] == '-' || cell[0] == '?' ||
         (cell[0] == '#' && cell.size() > 1) ||
         is_one_of(lower_case(cell), {"n/a", "na", "null", "none", "unknown", "missing"});
}

std::optional<std::size_t> find_heading(Row const& headings, std::string_view word) {
  auto found = std::ranges::find(headings, word);
  if (found == headings.end()) found = std::ranges::find(headings, key_of(word), key_of);
  if (found == headings.end()) return std::nullopt;
  return found - headings.begin();
}

std::optional<std::size_t> find_from(Row const& headings) {
  return find_end(headings, {"from", "source", "src", "origin", "init"});
}

std::optional<std::size_t> find_to(Row const& headings) {
  return find_end(headings, {"to", "target", "dst", "tgt", "dest", "destination", "term"});
}

bool are_headings(Row const& row, GraphOptions const& options, Evidence evidence) {
  if (std::ranges::any_of(row, is_numeric)) return false;
  for (auto const* option : {&options.from, &options.to, &options.weight, &options.along}) {
    if (!option->empty() && find_heading(row, *option)) return true;
  }
  if (find_from(row) && find_to(row)) return true;
  if (evidence == Evidence::both_ends) return false;
  return std::ranges::any_of(Words{"weight", "cost", "length", "distance", "time", "value"},
                             [&](auto word) { return find_heading(row, word).value_or(0) >= 2; });
}

Tally tally(Sample const& sample, std::size_t first, std::size_t column) {
  Tally cells;
  for (auto const& row : std::span(sample.rows).subspan(first)) {
    if (row.cells.size() != sample.width || row.cells[column].empty()) continue;
    ++cells.filled;
    cells.numbers += static_cast<std::size_t>(is_numeric(row.cells[column]));
  }
  return cells;
}

Top find_top(Sample const& sample, GraphOptions const& options) {
  auto const& rows = sample.rows;
  auto const fits = [&](Sample::Line const& row) {
    return row.cells.size() == sample.width && row.filled >= std::min<std::size_t>(sample.width, 2);
  };
  bool has_numbers = false;
  for (std::size_t column = 0; column < sample.width && !has_numbers; ++column) {
    has_numbers = is_mostly_numbers(sample, 1, column);
  }

  for (std::size_t at = 0; at < rows.size(); ++at) {
    auto const& row = rows[at];
    if (!fits(row)) {
      // Headings that do not fit the rows are no title: reading them reports the difference.
      if (sample.separator != blanks && row.filled > 1 && are_headings(row.cells, {}, Evidence::both_ends))
        return {at};
      continue;
    }
    if (are_headings(row.cells, options, Evidence::any)) return {at, true, true};
    if (!has_numbers || (row.numbers > 0 && row.filled >= rows.back().filled)) break;
    bool const is_above_words = at + 1 < rows.size() && fits(rows[at + 1]) && rows[at + 1].numbers == 0;
    if (row.numbers > 0 || is_above_words) continue;
    if (tops_numbers(sample, at)) return {at, true, false};
    if (row.filled >= rows.back().filled) break;
  }
  Top top;
  while (top.titles + 1 < rows.size() && is_title(sample, rows[top.titles])) ++top.titles;
  return top;
}

}  // namespace semielim::io
