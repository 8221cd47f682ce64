#pragma once

#include <cstddef>

namespace semielim::io {

/// The room that print_number needs, with one byte to spare.
inline constexpr std::size_t longest_number = 32;

/// Prints the shortest text that reads back as `value`, and returns its end.
char* print_number(char* text, double value);

}  // namespace semielim::io
