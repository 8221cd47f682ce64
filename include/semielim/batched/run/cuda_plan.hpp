#pragma once

// How a job is laid out on a GPU, and the pieces that both of its kernels use.

#include <semielim/batched/run/job.hpp>
#include <semielim/kernels/cuda/leaf.hpp>
#include <semielim/kernels/cuda/replay.hpp>

namespace semielim::detail::cuda {

/// One matrix's share of a block's shared memory, in bytes. It starts with the tile of A.
struct Plan {
  int rows;
  int buffer_at;  ///< right-hand sides, or the pivot rows of a replay
  int buffer_pitch;
  int pivots_at;
  int origins_at;
  int bytes;

  /// This launch takes the matrices with above < max(m, n) ≤ up_to.
  int above;
  int up_to;

  int ahead = 0;  ///< from a matrix to the one that it fetches into the cache, if the batch has no gaps
  bool interleaved = false;
  DenseRun A{};
  DenseRun B{};
  DenseRun ipiv{};

  __device__ bool takes(Size size) const {
    return max(size.rows, size.columns) > above && max(size.rows, size.columns) <= up_to;
  }
};

/// The few warps that fit a multiprocessor cannot hide the whole latency of memory.
template <class T>
__device__ __forceinline__ void prefetch(Job<T> const& job, Plan const& plan, Index b, Crew crew) {
  constexpr int line = 128 / sizeof(T);
  if (plan.ahead == 0 || b + plan.ahead >= job.count) return;
  T const* const first = job.A(b + plan.ahead, 0, 0).data;
#pragma unroll 1
  for (int e = crew.rank * line; e < static_cast<int>(job.A.stride); e += crew.size * line) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(first + e));
  }
}

/// ipiv in shared memory.
struct SharedPivots {
  int* ipiv;
  int first;  ///< what ipiv calls row 0

  __device__ SharedTile<int> tile() const { return {ipiv, 1}; }
  __device__ void set(int k, int row) const { ipiv[k] = row + first; }

  /// A device cannot refuse a caller's bad ipiv, but it stays inside the matrix.
  __device__ int get(int k, int rows) const { return min(static_cast<unsigned>(ipiv[k]) - first, rows - 1U); }
};

template <class S, class T>
__device__ __forceinline__ void fill_zeros(Crew crew, SharedTile<T> tile, int rows, int columns) {
  T zeros[chunk_entries<T>];
  for (T& zero : zeros) zero = S::zero();
  for (int i = crew.rank; i < rows; i += crew.size) {
    for (int j = 0; j < columns; j += chunk_entries<T>) write_chunk(tile.row(i) + j, zeros);
  }
}

/// Columns `first` and on of the identity.
template <class S, class T>
__device__ __forceinline__ void fill_identity(Crew crew, SharedTile<T> tile, int rows, int first,
                                              int columns) {
  fill_zeros<S>(crew, tile, rows, columns);
  asm volatile("" ::: "memory");  // The zeros were stored as another type.
  for (int i = crew.rank; i < rows; i += crew.size) {
    if (i >= first && i < first + columns) tile.row(i)[i - first] = S::one();
  }
}

}  // namespace semielim::detail::cuda
