#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lines.hpp"

namespace semielim::io {

/// The contents of one line's fields, kept after the line has gone.
using Row = std::vector<std::string>;

/// The first rows of a table of text, and how its fields are separated.
struct Sample {
  struct Line {
    std::size_t number;
    Row cells;
    /// How many cells are not empty, and how many are numbers.
    std::size_t filled;
    std::size_t numbers;
  };

  char separator = blanks;
  /// The separator is `blanks`, but tabs alone would have done, so a later name may hold a space.
  bool has_tabs = false;
  /// The usual number of fields, less the columns at the end that are empty throughout.
  std::size_t width = 0;
  /// Comments are left out, and so are empty cells past `width`.
  std::vector<Line> rows;
  /// No row follows these.
  bool is_whole = false;

  /// "CSV", "TSV" or the like. Empty for `blanks`.
  [[nodiscard]] std::string dialect() const;
};

/// Consumes no line. With `decimal_comma`, lines like `1,5` are one column.
Sample take_sample(Lines const& lines, bool decimal_comma = false);

/// Whether the current line is a comment. CSV has none of its own, and a name there may start with # or %, so
/// a line that has a row's fields is one only if a blank follows the marker.
bool is_comment(Lines const& lines, char separator = blanks, std::size_t width = 0);

/// Whether the text is a real or complex number, with either decimal mark.
bool is_numeric(std::string_view text);

}  // namespace semielim::io
