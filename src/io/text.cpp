#include "text.hpp"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <memory>

#include <fast_float/fast_float.h>
#include <utf8proc.h>

namespace semielim::io {

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (std::string_view const blank : blank_characters) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::optional<std::string> normalized(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return static_cast<signed char>(c) >= 0; }))
    return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  auto const length = utf8proc_map_custom(
      reinterpret_cast<utf8proc_uint8_t const*>(text.data()), std::ssize(text), &bytes,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE),
      [](utf8proc_int32_t code, void* /*data*/) { return code == 0xA0 ? ' ' : code; }, nullptr);
  std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> const owner(bytes, std::free);
  if (length < 0) return std::nullopt;
  return std::string(reinterpret_cast<char const*>(bytes), static_cast<std::size_t>(length));
}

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

std::string_view quoted_content(std::string_view field, std::string& scratch) {
  std::string_view inner = field.substr(1, field.size() - 2);
  if (field.size() < 2 || field.back() != '"' || inner.contains('"')) {
    inner = scratch = unquoted(field);
  }
  return inner.empty() || (is_plain(inner.front()) && is_plain(inner.back())) ? inner : trimmed(inner);
}

std::string in_quotes(std::string_view text) {
  std::string field = "\"";
  for (char const c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  std::string start(text.substr(0, longest));
  // A terminal would obey them.
  std::ranges::replace_if(start, [](char c) { return is_control(c) && c != '\t'; }, '?');
  return '"' + start + (text.size() > longest ? "...\"" : "\"");
}

bool parse_number(std::string_view text, double& value) {
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);

  char const* const end = text.data() + text.size();
  auto parsed = fast_float::from_chars(text.data(), end, value);
  if (parsed.ec == std::errc::invalid_argument) return false;
  if (parsed.ptr != end) {
    if (*parsed.ptr != 'D' && *parsed.ptr != 'd') return false;
    std::string respelled(text);
    respelled[static_cast<std::size_t>(parsed.ptr - text.data())] = 'e';
    parsed = fast_float::from_chars(respelled.data(), respelled.data() + respelled.size(), value);
    if (parsed.ptr != respelled.data() + respelled.size()) return false;
  }
  if (std::isinf(value) && text.find_first_of("iI") == std::string_view::npos) {
    value = std::numeric_limits<double>::quiet_NaN();
  }
  return true;
}

std::optional<std::complex<double>> to_complex(std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  if (!text.ends_with('j') && !text.ends_with('i')) return std::nullopt;
  text.remove_suffix(1);
  std::size_t sign = text.find_last_of("+-");
  if (sign != std::string_view::npos && sign > 0 && (text[sign - 1] | ' ') == 'e')
    sign = text.find_last_of("+-", sign - 1);
  if (sign == std::string_view::npos) sign = 0;
  auto const real = sign == 0 ? 0.0 : to_number(trimmed(text.substr(0, sign)));
  bool const is_negative = text.substr(sign).starts_with('-');
  std::string_view const size =
      trimmed(text.substr(sign + static_cast<std::size_t>(sign > 0 || is_negative)));
  auto const imaginary = size.empty() && sign > 0 ? 1.0 : to_number(size);
  if (!real || !imaginary) return std::nullopt;
  return std::complex(*real, is_negative ? -*imaginary : *imaginary);
}

std::string why_not_a_number(std::string_view text) {
  if (text.empty() || text == "\"\"") return "is missing";
  bool const has_digit = text.find_first_of("0123456789") != std::string_view::npos;
  if (has_digit && to_number(text)) return shown(text) + " is past the range of double precision";
  if (has_digit && std::ranges::any_of(text, [](char c) { return static_cast<signed char>(c) < 0; })) {
    return shown(text) +
           " is not a number: it has a typographic sign or space, or another character outside ASCII";
  }
  if (has_digit && text.contains(',')) {
    return shown(text) + " is not a number: write a decimal point, and no marks between thousands";
  }
  return shown(text) + " is not a number";
}

}  // namespace semielim::io
