#include "sheet.hpp"

#include <fmt/format.h>

namespace semielim::io {

Sheet::Sheet(Lines& lines, Sample const& sample, std::size_t first)
    : lines_(lines),
      sample_(sample),
      first_line_(first == 0 ? 0 : sample.rows[first - 1].number + 1),
      marks_(sample.separator) {
  lines.set_separator(sample.separator);
}

bool Sheet::next() {
  while (lines_.next()) {
    if (lines_.number() < first_line_ || is_comment(lines_, sample_.separator, sample_.width)) continue;
    if (sample_.separator == blanks) lines_.drop_comment('#', 2);
    if (lines_.size() != sample_.width) check_width();
    return true;
  }
  marks_.settle(lines_.name());
  return false;
}

void Sheet::check_width() {
  std::size_t const width = sample_.width;
  if (sample_.has_tabs && lines_.text().contains('\t')) lines_.split_again('\t');
  if (lines_.size() >= width && std::ranges::all_of(lines_.fields().subspan(width), [](auto field) {
        return field.empty() || field == "\"\"";
      })) {
    return;
  }
  auto const model = std::ranges::find(sample_.rows, width, [](auto const& row) { return row.cells.size(); });
  lines_.fail(fmt::format(
      "{} has {} field{}, but {} has {} ({})", shown(lines_.text()), lines_.size(),
      lines_.size() == 1 ? "" : "s",
      model == sample_.rows.end() ? "a row" : fmt::format("line {}", model->number), width,
      sample_.separator == blanks
          ? "leave no field empty, put a name with spaces in double quotes, and start a comment or a title "
            "with #"
          : "put a field that holds the separator in double quotes, and start a comment with # and a space"));
}

}  // namespace semielim::io
