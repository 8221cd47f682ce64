#include "number_text.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>

#include <fmt/compile.h>

namespace semielim::io {

char* print_number(char* text, double value) {
  // Most distances have few decimals. Two decimals of up to 15 digits never share a double, so one that
  // reads back is the shortest, and needs no search.
  constexpr std::uint32_t scale = 10000;
  if (!std::signbit(value) && value < 1e9) {
    auto const units =
        static_cast<std::int64_t>(value * scale + 0.5);  // NOLINT(bugprone-incorrect-roundings)
    if (static_cast<double>(units) / scale == value) {
      text = std::to_chars(text, text + longest_number, static_cast<std::uint32_t>(units / scale)).ptr;
      auto rest = static_cast<std::uint32_t>(units % scale);
      if (rest != 0) *text++ = '.';
      for (; rest != 0; rest = rest * 10 % scale) *text++ = static_cast<char>('0' + rest * 10 / scale);
      return text;
    }
  }
  return fmt::format_to(text, FMT_COMPILE("{}"), value);
}

}  // namespace semielim::io
