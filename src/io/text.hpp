#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace semielim::io {

std::string lower_case(std::string_view text);

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

/// A field without its enclosing quotes, and with each pair of quotes inside them made one. Empty if the
/// quotes do not enclose it.
std::string unquoted(std::string_view field);

/// A value as a message shows it: in quotes, and cut short if it is long.
std::string shown(std::string_view text);

/// The value of a run of decimal digits.
inline std::optional<std::uint64_t> to_count(std::string_view text) {
  std::uint64_t value = 0;
  auto const [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The nearest double to a number as C or Fortran prints it, `inf` and `nan` included. A finite number past
/// the range of double gives NaN, so that it cannot pass for `inf`.
std::optional<double> to_number(std::string_view text);

/// For a message about text that to_number did not turn into a number: the text, and what is wrong with it.
std::string why_not_a_number(std::string_view text);

}  // namespace semielim::io
