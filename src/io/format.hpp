#pragma once

#include "lines.hpp"

namespace semielim::io {

/// A table is an edge list or a dense matrix, with any separator.
enum class Format { matrix_market, dimacs, tntp, table };

/// Throws file_error for a binary format that has no reader.
bool is_npy(Source const& source);

/// Tells the format of text from its first lines, and from the extension where they leave it open. Throws
/// file_error for a format that has no reader, so that it is never taken for an edge list. Consumes no line.
Format detect_format(Lines const& lines);

}  // namespace semielim::io
