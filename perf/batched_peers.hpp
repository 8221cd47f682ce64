#pragma once

// Other libraries' batched routines, on contiguous column-major matrices in the default memory space.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace perf {

struct RawBatch {
  int precision;  ///< 0 to 3 for LAPACK's s, d, c and z
  int n;
  int count;
  void* A;
  int* ipiv;  ///< n for each matrix
  int* info;
  void* B;  ///< one right-hand side each for gesv, and the inverses for getri

  std::int64_t entry_bytes() const { return precision == 0 ? 4 : precision == 3 ? 16 : 8; }
  char* matrix(std::int64_t b) const { return static_cast<char*>(A) + b * n * n * entry_bytes(); }
};

/// A peer is either run by the benchmark, or has timed itself in a process of its own.
struct BatchedPeer {
  std::string name;
  std::function<void()> run;
  double seconds = 0;
  bool has_lapack_pivots = true;
};

/// `paths` are LAPACK libraries on a host, and a Python with PyTorch, for its MAGMA, on a GPU.
std::vector<BatchedPeer> batched_peers(std::string const& routine, RawBatch const& batch,
                                       std::vector<std::string> const& paths);

}  // namespace perf
