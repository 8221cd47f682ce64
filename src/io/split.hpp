#pragma once

// Splitting a line into fields. The text must end with a line end, so that no scan needs a bound. A field in
// double quotes keeps them.

#include <cstddef>
#include <string_view>
#include <vector>

namespace semielim::io {

/// In place of a separator: any run of blanks.
inline constexpr char blanks = ' ';

inline bool ends_line(char c) { return c == '\n' || c == '\r'; }

/// Splits at runs of blanks. Returns the line's end, or a control character before it.
char const* split_at_blanks(char const* line, std::vector<std::string_view>& fields);

/// Splits as RFC 4180 does, and drops the blanks around each field. Quotes may enclose line ends before
/// `end`, which are added to `inner_lines`. Returns the record's line end, or null if a quote is still open
/// at `end`.
char const* split_at(char separator, char const* record, char const* end,
                     std::vector<std::string_view>& fields, std::size_t& inner_lines);

}  // namespace semielim::io
