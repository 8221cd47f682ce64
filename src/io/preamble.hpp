#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lines.hpp"
#include "sample.hpp"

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

/// Reads a preview up to the first line that is not a comment. `separator` is that of the table below.
Preamble read_preamble(Lines lines, char separator);

}  // namespace semielim::io
