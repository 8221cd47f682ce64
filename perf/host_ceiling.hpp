#pragma once

namespace perf {

/// Operations per second of a min-plus register tile whose operands stay in L1, on `threads` threads at once.
/// No blocked kernel can be faster. It is written on vector operators, apart from the library's kernels.
template <class T>
double host_ceiling(int threads);

}  // namespace perf
