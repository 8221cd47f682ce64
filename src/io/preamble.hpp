#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "columns.hpp"
#include "lines.hpp"

namespace semielim::io {

/// What the comments at the top of an edge list say about it.
struct Preamble {
  bool is_konect = false;
  bool directed = true;
  /// KONECT's third column is not always a weight: it may count repeated edges.
  bool has_weights = true;
  /// From KONECT's size line, which declares the vertices 1 … n.
  std::optional<std::size_t> vertices;
  std::optional<Promise> edges;
  /// The words of the last comment, which may be column headings.
  Row last_comment;
};

inline bool is_comment(Lines const& lines) { return lines[0][0] == '#' || lines[0][0] == '%'; }

/// Reads up to the first line that is not a comment, which stays the current one. At the end of the file the
/// current line has no fields.
Preamble read_preamble(Lines& lines);

}  // namespace semielim::io
