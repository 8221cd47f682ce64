#include "grid.hpp"

#include <cmath>

#include <fmt/format.h>

namespace semielim::io {
namespace {

/// Whether most rows below `at` start with one of that row's cells past the corner, each with another.
bool names_the_rows(Sample const& sample, std::size_t at) {
  Row const& headings = sample.rows[at].cells;
  if (headings.size() != sample.width || is_numeric(headings[0])) return false;
  // The first row of a symmetric matrix repeats its first column too.
  if (!headings[0].empty() && is_broken_number(headings[0]) && is_numeric(headings.back())) return false;
  auto const body = std::span(sample.rows).subspan(at + 1);
  auto const named = std::count_if(headings.begin() + 1, headings.end(), [&](auto const& heading) {
    return !heading.empty() &&
           std::ranges::any_of(body, [&](auto const& row) { return row.cells[0] == heading; });
  });
  return named >= 2 && 2 * named >= std::ssize(body);
}

/// pandas heads an unnamed table with an empty corner and 0, 1, 2 and so on.
bool counts_columns(Row const& row) {
  for (std::size_t column = 1; column < row.size(); ++column) {
    if (row[column] != std::to_string(column - 1)) return false;
  }
  return row.size() > 1 && row[0].empty();
}

}  // namespace

GridLayout::GridLayout(Sample const& sample) : top(find_top(sample)) {
  // Headings that are numbers pass for a row, unless the first column repeats them.
  labels_are_headings = names_the_rows(sample, top.titles);
  Row const& first = sample.rows[top.titles].cells;
  if (labels_are_headings || (first.size() == sample.width && counts_columns(first))) top.has_headings = true;
  Tally const cells = tally(sample, top.body(), 0);
  has_labels = labels_are_headings ||
               (sample.width > 1 && (cells.numbers == 0 || (top.has_headings && first[0].empty())));
}

Grid::Grid(Lines& lines, Sample const& sample)
    : lines_(lines), layout_(sample), sheet_(lines, sample, layout_.top.body()) {
  if (!sheet_.next()) lines.fail("the file has column headings, but no numbers");
  header_.rows = header_.columns = sample.width - layout_.margin();
  header_.format = sample.separator == blanks ? "table" : sample.dialect() + " table";
  header_.decimal_comma = sample.separator == ';';
  for (auto const& row : std::span(sample.rows).subspan(layout_.top.body())) {
    for (auto const& cell : std::span(row.cells).subspan(layout_.margin())) {
      header_.is_complex = header_.is_complex || to_complex(cell);
      header_.decimal_comma = header_.decimal_comma || cell.contains(',');
    }
  }
}

bool Grid::next_of_square() {
  lines_.source().allow_entries(header_.columns);
  bool const has_more = next();
  if (has_more ? row_ < header_.rows : row_ + 1 == header_.rows) return has_more;
  lines_.fail(
      has_more
          ? fmt::format("the matrix must be square, but it has {0} columns and more than {0} rows (remove "
                        "any headings that are numbers, and any totals)",
                        header_.columns)
          : fmt::format("the matrix must be square, but it has {} columns and ends after {} rows",
                        header_.columns, row_ + 1));
}

std::complex<double> Grid::complex_value(std::size_t column) {
  std::size_t const field = column + layout_.margin();
  std::string_view const text = sheet_.text(lines_[field]);
  auto const value = to_complex(text);
  if (!value || std::isnan(value->real()) || std::isnan(value->imag())) {
    lines_.fail(fmt::format("in column {}, the value {}", field + 1, why_not_a_number(text)));
  }
  if (!header_.is_complex) {
    lines_.fail(fmt::format("{} is complex, but the first rows are real (write the first entry like 1+0j)",
                            shown(text)));
  }
  return *value;
}

}  // namespace semielim::io
