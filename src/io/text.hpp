#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <complex>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace semielim::io {

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }
/// Printable ASCII other than the space.
inline bool is_plain(char c) { return static_cast<signed char>(c) > ' '; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// What cannot be seen counts as blank, or it would become part of a name: the no-break space, the byte-order
/// mark (joined files have several) and the DOS end-of-file mark.
inline constexpr std::array<std::string_view, 6> blank_characters{" ",    "\t",       "\f",
                                                                  "\x1A", "\xC2\xA0", "\xEF\xBB\xBF"};

/// The length of the blank at p, or 0. A line end must follow p.
inline std::size_t blank_at(char const* p) {
  for (std::string_view const blank : blank_characters) {
    std::size_t length = 0;
    while (length < blank.size() && p[length] == blank[length]) ++length;
    if (length == blank.size()) return length;
  }
  return 0;
}

std::string_view trimmed(std::string_view text);

/// One spelling for all that look the same: Unicode's form C, with a space for a no-break space. Nothing if
/// the text is not UTF-8.
std::optional<std::string> normalized(std::string_view text);

std::string lower_case(std::string_view text);

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, text);
}

/// A field without its enclosing quotes, and with each pair of quotes inside them made one. Empty if the
/// quotes do not enclose it.
std::string unquoted(std::string_view field);

/// The field that unquoted() turns into this text.
std::string in_quotes(std::string_view text);

/// content_of, for a field that starts with a quote.
std::string_view quoted_content(std::string_view field, std::string& scratch);

/// What a field says, without its quotes or the padding inside them. The result may refer to `scratch`.
inline std::string_view content_of(std::string_view field, std::string& scratch) {
  return field.starts_with('"') ? quoted_content(field, scratch) : field;
}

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
bool parse_number(std::string_view text, double& value);

inline std::optional<double> to_number(std::string_view text) {
  double value = 0;
  return parse_number(text, value) ? std::optional(value) : std::nullopt;
}

/// A number with an imaginary part, as Python, MATLAB or a spreadsheet prints it: `(1-2j)`, `1 - 2i`, `2j`.
std::optional<std::complex<double>> to_complex(std::string_view text);

/// For a message about text that to_number did not turn into a number: the text, and what is wrong with it.
std::string why_not_a_number(std::string_view text);

}  // namespace semielim::io
