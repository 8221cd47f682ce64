#pragma once

#include "lines.hpp"

namespace semielim::io {

enum class Format { matrix_market, dimacs, edge_list };

/// Tells the format from the first bytes, and from the extension where they leave it open. Throws file_error
/// for a format that has no reader, so that it is never taken for an edge list. Consumes no line.
Format detect_format(Lines const& lines);

}  // namespace semielim::io
