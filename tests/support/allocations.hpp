#pragma once

#include <atomic>

namespace semielim::test {

/// Counts the calls of the aligned operator new, and refuses the one with that number.
inline std::atomic<int> allocations = 0;
inline std::atomic<int> refused_allocation = -1;

}  // namespace semielim::test
