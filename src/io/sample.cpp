#include "sample.hpp"

#include <map>

#include "decimal_marks.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

constexpr std::size_t sampled_rows = 40;

/// How well a separator splits the first lines.
struct Fit {
  char separator;
  std::size_t lines = 0;
  /// The commonest number of fields from two on, and how many lines have it.
  std::size_t width = 0;
  std::size_t score = 0;
  bool ends_in_numbers = false;
};

/// As in `a b 1,5`: blanks separate the fields, and each comma is inside a number.
bool has_only_decimal_commas(std::string_view line) {
  for (auto at = line.find(','); at != std::string_view::npos; at = line.find(',', at + 1)) {
    if (at == 0 || at + 1 == line.size() || !is_digit(line[at - 1]) || !is_digit(line[at + 1])) return false;
  }
  std::vector<std::string_view> fields;
  split_at_blanks(line.data(), fields);
  return fields.size() >= 3;
}

bool is_split(Lines const& lines, char separator) {
  if (lines.size() < 2) return false;
  if (separator == ',') return !has_only_decimal_commas(lines.text());
  if (separator != '\t') return true;
  // A tab may be padding, at the end of a line or after another separator.
  return std::ranges::count_if(lines.fields(), [](auto field) { return !field.empty(); }) >= 2 && !lines[0].ends_with(',') && !lines[0].ends_with(';');
}

Fit try_separator(Lines const& file, char separator, bool is_delimited) {
  Fit fit{separator};
  std::map<std::size_t, std::size_t> lines_with;
  for (Lines lines = file.preview(separator); fit.lines < sampled_rows && lines.next();) {
    if (is_comment(lines, is_delimited ? separator : blanks, 2)) continue;
    ++fit.lines;
    if (separator == blanks) lines.drop_comment('#', 2);
    if (!is_split(lines, separator)) continue;
    fit.ends_in_numbers = separator == blanks && std::ranges::all_of(lines.fields(), is_numeric);
    if (++lines_with[lines.size()] <= fit.score) continue;
    fit.width = lines.size();
    fit.score = lines_with[fit.width];
  }
  return fit;
}

/// Sets the separator and the width.
void choose_separator(Lines const& lines, bool decimal_comma, Sample& sample) {
  bool const is_delimited = is_one_of(lines.source().extension(), {".csv", ".tsv"});
  Fit best{blanks};
  for (char const separator : {'\t', ';', ','}) {
    Fit const fit = try_separator(lines, separator, is_delimited);
    if (fit.score > best.score && !(separator == ',' && decimal_comma && fit.width == 2)) best = fit;
  }
  // Only tabs are in doubt once a separator splits most lines: a plain list may mix them with spaces.
  if (2 * best.score <= best.lines || (best.separator == '\t' && !is_delimited)) {
    Fit const plain = try_separator(lines, blanks, false);
    bool const splits_names = plain.width > std::max<std::size_t>(best.width, 3) && !plain.ends_in_numbers;
    if (plain.score > best.score || (plain.score == best.score && best.separator == '\t' && !splits_names)) {
      sample.has_tabs = best.separator == '\t' && best.width == plain.width && best.score == plain.score;
      best = plain;
    }
  }
  sample.separator = best.separator;
  sample.width = std::max<std::size_t>(best.width, 1);
}

Sample::Line keep(Lines const& lines) {
  Sample::Line line{lines.number(), {}, 0, 0};
  std::string scratch;
  for (auto const field : lines.fields()) {
    auto const& cell = line.cells.emplace_back(content_of(field, scratch));
    line.filled += static_cast<std::size_t>(!field.empty() && field != "\"\"");
    line.numbers += static_cast<std::size_t>(is_numeric(cell));
  }
  return line;
}

/// A title of several words can be the only line that splits above a single column of numbers.
bool is_one_column(Sample const& sample) {
  auto const lone_numbers = std::ranges::count_if(
      sample.rows, [](auto const& row) { return row.cells.size() == 1 && row.numbers == 1; });
  auto const split = std::ranges::count_if(
      sample.rows, [](auto const& row) { return row.cells.size() > 1 && row.numbers == row.filled; });
  return split == 0 && 2 * lone_numbers >= std::ssize(sample.rows) && sample.rows.back().cells.size() == 1;
}

void drop_empty_columns(Sample& sample) {
  auto const fills_last = [&](auto const& row) {
    return row.cells.size() >= sample.width && !row.cells[sample.width - 1].empty();
  };
  while (sample.width > 1 && std::ranges::none_of(sample.rows, fills_last)) --sample.width;
  for (auto& row : sample.rows) {
    while (row.cells.size() > sample.width && row.cells.back().empty()) row.cells.pop_back();
  }
}

}  // namespace

bool is_numeric(std::string_view text) { return to_local_number(text) || to_complex(text); }

bool is_comment(Lines const& lines, char separator, std::size_t width) {
  std::string_view const first = lines[0];
  if (!first.starts_with('#') && !first.starts_with('%')) return false;
  return separator == blanks || lines.size() < width || first.size() == 1 || first[1] == first[0] ||
         first[1] == ' ' || first[1] == '\t';
}

std::string Sample::dialect() const {
  if (separator == blanks) return "";
  return separator == '\t' ? "TSV" : separator == ',' ? "CSV" : "semicolon CSV";
}

Sample take_sample(Lines const& lines, bool decimal_comma) {
  Sample sample;
  choose_separator(lines, decimal_comma, sample);
  Lines head = lines.preview(sample.separator);
  bool has_more = false;
  while (!has_more && head.next()) {
    if (is_comment(head, sample.separator, sample.width)) continue;
    if (sample.separator == blanks) head.drop_comment('#', 2);
    has_more = sample.rows.size() == sampled_rows;
    if (!has_more) sample.rows.push_back(keep(head));
  }
  sample.is_whole = !has_more && head.is_at_end();
  if (sample.rows.empty()) {
    head.fail(sample.is_whole
                  ? "the file has nothing but comments and blank lines"
                  : "no row ends within the first MiB, which is the limit (remove what stands above it)");
  }
  if (is_one_column(sample)) sample.width = 1;
  if (sample.separator != blanks) drop_empty_columns(sample);
 return sample;
}

}  // namespace semielim::io
