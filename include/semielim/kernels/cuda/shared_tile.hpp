#pragma once

// A tile in shared memory, and its moves to and from a matrix of any layout.

#include <cuda_pipeline_primitives.h>

#include <semielim/algebra/scalars.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/scratch.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

template <class T>
struct SharedTile {
  T* data;
  int pitch;

  __device__ T* row(int i) const { return data + i * pitch; }
  __device__ SharedTile from_row(int i) const { return {row(i), pitch}; }
};

template <class T>
__device__ __forceinline__ T* shared_at(int offset) {
  extern __shared__ int4 semielim_shared_memory[];
  return reinterpret_cast<T*>(reinterpret_cast<char*>(semielim_shared_memory) + offset);
}

template <class T>
using ChunkBits = std::conditional_t<sizeof(T) >= 4, int4, T>;

/// From shared memory into registers.
template <class T>
__device__ __forceinline__ void read_chunk(T* to, T const* from) {
  auto const bits = *reinterpret_cast<ChunkBits<T> const*>(from);
  memcpy(static_cast<void*>(to), &bits, sizeof bits);
}

template <class T>
__device__ __forceinline__ void write_chunk(T* to, T const* from) {
  ChunkBits<T> bits;
  memcpy(static_cast<void*>(&bits), from, sizeof bits);
  *reinterpret_cast<ChunkBits<T>*>(to) = bits;
}

enum class Way { in, out };

template <class T>
struct Places {
  T* global;
  T* shared;
};

/// Moves the entries e < count, of at most `most`. A move inwards is complete once its thread has called
/// await_moves().
template <Way way, int most, class T, class Place>
__device__ __forceinline__ void move_entries(int count, Place const& places) {
  constexpr bool asynchronous = way == Way::in && sizeof(T) >= 4 && alignof(T) == sizeof(T);
  T held[most];
  SEMIELIM_UNROLL
  for (int e = 0; e < most; ++e) {
    auto const [global, shared] = places(e);
    if constexpr (asynchronous) {
      if (e < count) __pipeline_memcpy_async(shared, global, sizeof(T));
    } else {
      if (e < count) held[e] = way == Way::in ? *global : *shared;
    }
  }
  SEMIELIM_UNROLL
  for (int e = 0; e < most && !asynchronous; ++e) {
    auto const [global, shared] = places(e);
    if (e < count) *(way == Way::in ? shared : global) = held[e];
  }
}

__device__ __forceinline__ void await_moves() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
}

/// The threads that share a move: a power of two of them, or whole warps.
struct Crew {
  int rank;
  int size;
};

/// Neighbouring threads take neighbouring entries of X.
template <Way way, int most = tuning::cuda_moves, class T>
__device__ __forceinline__ void move_tile(Crew crew, MatrixRef<T> X, SharedTile<T> tile) {
  // Or the compiler keeps what one move has worked out in registers until the next.
  asm volatile("" : "+r"(crew.rank), "+l"(X.row_stride), "+l"(X.column_stride));
  auto const rows = static_cast<int>(X.rows);
  auto const columns = static_cast<int>(X.columns);
  bool const by_rows = rows == 1 || (columns > 1 && absolute(X.column_stride) < absolute(X.row_stride));
  if (by_rows) X = X.transposed();
  int const length = by_rows ? columns : rows;
  int const entry_step = by_rows ? 1 : tile.pitch;
  int const line_step = by_rows ? tile.pitch : 1;
  // Short lines are taken several at a time, by 2^shift threads each, in a power of two of the warps.
  int const whole = 31 - __clz(crew.size);
  int const shift = 32 - __clz(max(length, 1) - 1);
  int const spread = max(0, whole - shift);
  int const first_line = spread > 0 ? crew.rank >> shift : 0;
  int const lines =
      first_line >> spread != 0 ? 0 : ((by_rows ? rows : columns) - first_line + (1 << spread) - 1) >> spread;
  Index const global_step = X.column_stride * (1 << spread);
  int const shared_step = line_step << spread;
#pragma unroll 1
  for (int i = crew.rank - (first_line << shift); i < length; i += crew.size) {
    Places<T> at{&X(i, first_line), tile.data + i * entry_step + first_line * line_step};
    auto const places = [&](int e) {
      return Places<T>{at.global + e * global_step, at.shared + e * shared_step};
    };
    int left = lines;
#pragma unroll 1
    for (; left >= most; left -= most, at = places(most)) move_entries<way, most, T>(most, places);
    if (left > 0) move_entries<way, most - 1, T>(left, places);
  }
}

/// Small matrices that follow each other without a gap, which a warp moves as one run of entries. Entry e
/// lies in line e / length and in matrix e / entries, and both quotients are products with a reciprocal.
struct DenseRun {
  int entries = 0;  ///< of one matrix; 0 if the matrices are not such a run
  unsigned per_line = 0;
  unsigned per_matrix = 0;
  int entry_step = 0;
  int line_step = 0;
  int matrix_step = 0;

  static constexpr int fraction_bits = 20;

  template <class T>
  static DenseRun of(MatrixRef<T> X, Index stride, int matrices, int pitch, int tile_step) {
    bool const by_rows = X.is_row_major();
    X = X.in_memory_order();
    auto const length = static_cast<int>(X.rows);
    auto const entries = static_cast<int>(X.rows * X.columns);
    if (entries == 0 || X.row_stride != 1 || (X.columns > 1 && X.column_stride != length) ||
        stride != entries)
      return {};
    int const entry = by_rows ? 1 : pitch;
    int const line = by_rows ? pitch : 1;
    auto const reciprocal = [](int count) {
      return static_cast<unsigned>(ceil_div(1 << fraction_bits, count));
    };
    // A reciprocal is rounded up, and its excess must not add up to one within a warp's `matrices`.
    for (int const count : {length, entries}) {
      if (Index{matrices} * entries * (reciprocal(count) * count - (1 << fraction_bits)) >=
          1 << fraction_bits)
        return {};
    }
    return {entries, reciprocal(length),    reciprocal(entries),
            entry,   line - length * entry, tile_step - static_cast<int>(X.columns) * line};
  }

  template <Way way, int most, class T>
  __device__ __forceinline__ void move(T* global, T* tiles, int matrices) const {
    int first = threadIdx.x % warp_size;
    asm volatile("" : "+r"(first));  // As in move_tile.
    auto const places = [&](int turn) {
      int const e = first + turn * warp_size;
      int const line = e * per_line >> fraction_bits;
      int const matrix = e * per_matrix >> fraction_bits;
      return Places<T>{global + first + turn * warp_size,
                       tiles + (e * entry_step + line * line_step + matrix * matrix_step)};
    };
    int left = (matrices * entries - first + warp_size - 1) / warp_size;
#pragma unroll 1
    for (; left >= most; left -= most, first += most * warp_size) move_entries<way, most, T>(most, places);
    if (left > 0) move_entries<way, most - 1, T>(left, places);
  }
};

}  // namespace semielim::detail::cuda
