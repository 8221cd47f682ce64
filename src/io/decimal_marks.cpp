#include "decimal_marks.hpp"

#include <fmt/format.h>
#include <semielim/io/error.hpp>

#include "text.hpp"

namespace semielim::io {
namespace {

/// Whether the mark at `at` stands where one between thousands would.
bool could_group(std::string_view number, std::size_t at) {
  std::size_t const first = is_digit(number[0]) ? 0 : 1;
  return at + 4 == number.size() && at > first && at <= first + 3 && number[first] != '0' &&
         std::ranges::all_of(number.substr(at + 1), is_digit);
}

std::optional<double> with_decimal_comma(std::string_view text) {
  std::size_t const at = text.find(',');
  if (at == std::string_view::npos) return std::nullopt;
  std::string respelled(text);
  respelled[at] = '.';
  return to_number(respelled);
}

}  // namespace

std::optional<double> to_local_number(std::string_view text) {
  auto const value = to_number(text);
  return value ? value : with_decimal_comma(text);
}

std::optional<double> DecimalMarks::read(std::string_view text, std::size_t line) {
  auto const at = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char c) { return c == '.' || c == ','; }) - text.begin());
  if (at == text.size()) return to_number(text);
  auto const value = text[at] == '.' ? to_number(text) : with_decimal_comma(text);
  if (!value) return value;
  Use& use = uses_[text[at] == '.' ? point : comma];
  if (!could_group(text, at)) {
    use.is_sure = true;
  } else if (use.line == 0) {
    use.doubtful = text;
    use.line = line;
  }
  return value;
}

void DecimalMarks::settle(std::string const& file) const {
  for (Mark const mark : {point, comma}) {
    Use const& use = uses_[mark];
    if (use.line == 0 || (!uses_[1 - mark].is_sure && (use.is_sure || mark == usual_))) continue;
    std::string whole = use.doubtful;
    whole.erase(whole.size() - 4, 1);
    throw file_error(file, use.line,
                     fmt::format("{} could be {} or {} (save the numbers without marks between thousands, or "
                                 "with another number of decimals than three)",
                                 shown(use.doubtful), to_local_number(use.doubtful).value_or(0), whole));
  }
}

}  // namespace semielim::io
