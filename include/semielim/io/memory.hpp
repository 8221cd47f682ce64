#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace semielim::io {

/// The bytes that this process can still allocate: the least of the machine's available memory, the room in
/// its control groups, and the room under its address-space and data limits. Sizes are doubles here because
/// the product of two claimed extents can pass 2^64.
double available_memory();

/// Throws memory_error, naming `purpose` and both amounts, unless `bytes` fit in `available`.
void require_memory(double bytes, std::string_view purpose, double available = available_memory(),
                    std::string_view kind = "memory");

/// Lets a caller refuse a file from its extents, before the rest of it is read, by throwing memory_error or
/// std::invalid_argument. The reader adds the file and the line. Where a format declares no extents, the
/// check is repeated as they grow.
using SizeCheck = std::function<void(std::size_t rows, std::size_t columns)>;

}  // namespace semielim::io
