#include "text.hpp"

#include <cmath>
#include <limits>

#include <fast_float/fast_float.h>

namespace semielim::io {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string unquoted(std::string_view field) {
  if (!field.starts_with('"')) return std::string(field);
  std::string text;
  for (std::size_t at = 1; at < field.size(); ++at) {
    if (field[at] == '"') {
      if (++at == field.size()) return text;
      if (field[at] != '"') break;
    }
    text += field[at];
  }
  return {};
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  return '"' + std::string(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::optional<double> to_number(std::string_view text) {
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);

  double value = 0;
  char const* const end = text.data() + text.size();
  auto parsed = fast_float::from_chars(text.data(), end, value);
  if (parsed.ec == std::errc::invalid_argument) return std::nullopt;
  if (parsed.ptr != end) {
    if (*parsed.ptr != 'D' && *parsed.ptr != 'd') return std::nullopt;
    std::string respelled(text);
    respelled[static_cast<std::size_t>(parsed.ptr - text.data())] = 'e';
    parsed = fast_float::from_chars(respelled.data(), respelled.data() + respelled.size(), value);
    if (parsed.ptr != respelled.data() + respelled.size()) return std::nullopt;
  }
  if (std::isinf(value) && text.find_first_of("iI") == std::string_view::npos) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return value;
}

std::string why_not_a_number(std::string_view text) {
  bool const has_digit = text.find_first_of("0123456789") != std::string_view::npos;
  if (has_digit && to_number(text)) return shown(text) + " is past the range of double precision";
  if (has_digit && text.find(',') != std::string_view::npos) {
    return shown(text) + " is not a number: write a decimal point, and no commas";
  }
  return shown(text) + " is not a number";
}

}  // namespace semielim::io
