#pragma once

// Row swaps and triangular substitution.

#include <semielim/algebra/rule.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

/// Applies at most cuda_swaps swaps as one permutation. The block has a thread for each end of each swap.
template <class T>
__global__ void __launch_bounds__(2 * tuning::cuda_swaps) swap_rows(MatrixRef<T> X, Swaps swaps) {
  constexpr int group = tuning::cuda_swap_columns;
  __shared__ int2 pairs[tuning::cuda_swaps];
  __shared__ int2 moves[2 * tuning::cuda_swaps];
  int const count = static_cast<int>(swaps.steps.size());
  int const thread = threadIdx.x;
  follow_previous_kernel();
  if (thread < count)
    pairs[thread] = {static_cast<int>(swaps.row(thread)), static_cast<int>(swaps.partner(thread, X.rows))};
  __syncthreads();  // The swaps are listed.

  // Following a row backwards through the swaps finds where it comes from.
  int const to = thread % 2 == 0 ? pairs[thread / 2].x : pairs[thread / 2].y;
  int from = to;
#pragma unroll 8
  for (int turn = count - 1; turn >= 0; --turn) {
    int2 const pair = pairs[turn];
    from = from == pair.x ? pair.y : from == pair.y ? pair.x : from;
  }
  moves[thread / 2 + thread % 2 * count] = {from, to};
  __syncthreads();  // The moves are listed.

  bool const along_rows = X.is_row_major();
  for (Index first = Index{blockIdx.x} * group; first < X.columns; first += Index{gridDim.x} * group) {
    auto const for_own_moves = [&](auto visit) {
      SEMIELIM_UNROLL
      for (int g = 0; g < group; ++g) {
        int const item = g * 2 * count + thread;
        int2 const move = moves[along_rows ? item / group : thread];
        Index const j = first + (along_rows ? item % group : g);
        if (move.x != move.y && j < X.columns) visit(g, move, j);
      }
    };
    T held[group];
    for_own_moves([&](int g, int2 move, Index j) { held[g] = X(move.x, j); });
    __syncthreads();  // These columns have been read.
    for_own_moves([&](int g, int2 move, Index j) { X(move.y, j) = held[g]; });
  }
}

/// A warp solves a few columns, with a lane's rows 32 apart, while the triangle passes through shared memory.
template <class T>
struct TriangleTiling {
  static constexpr int order = sizeof(T) <= 8 ? tuning::cuda_triangle : tuning::cuda_triangle / 2;
  static constexpr int rows = order / warp_size;
  static constexpr int warp_columns = 2;
  static constexpr int threads = 256;
  static constexpr int columns = threads / warp_size * warp_columns;
};

/// B ← L⁻¹B or L*B for a lower triangle.
template <class Pivot>
__global__ void __launch_bounds__(TriangleTiling<typename Pivot::T>::threads)
    substitute(MatrixRef<typename Pivot::T const> L, Diagonal diagonal, MatrixRef<typename Pivot::T> B,
               bool by_rows) {
  using S = typename Pivot::algebra;
  using T = Value<S>;
  using Tile = TriangleTiling<T>;
  __shared__ SharedArray<T, warp_size*(Tile::order + 1)> shared;
  auto const slab = [&](int i, int k) -> T& { return shared[k * (Tile::order + 1) + i]; };
  int const n = static_cast<int>(L.rows);
  int const lane = threadIdx.x % warp_size;
  Index const j = Index{blockIdx.x} * Tile::columns + threadIdx.x / warp_size * Tile::warp_columns;

  follow_previous_kernel();
  T x[Tile::rows][Tile::warp_columns];
  auto const for_own_entries = [&](auto visit) {
    SEMIELIM_UNROLL
    for (int e = 0; e < Tile::rows * Tile::warp_columns; ++e) {
      int const i = e % Tile::rows * warp_size + lane;
      visit(x[e % Tile::rows][e / Tile::rows], i < n && j + e / Tile::rows < B.columns, i,
            j + e / Tile::rows);
    }
  };
  for_own_entries(
      [&](T& held, bool inside, int i, Index column) { held = inside ? B(i, column) : S::zero(); });

  SEMIELIM_UNROLL
  for (int p = 0; p < Tile::rows; ++p) {
    int const top = p * warp_size;
    if (top >= n) break;
    int const height = Tile::order - top;
    __syncthreads();  // The slab before this one has been used.
    SEMIELIM_UNROLL
    for (int first = 0; first < height * warp_size; first += Tile::threads) {
      int const e = first + threadIdx.x;
      int const i = by_rows ? e / warp_size : e % height;
      int const k = by_rows ? e % warp_size : e / height;
      slab(i, k) = top + i < n && k < i ? with_sign<S>(L(top + i, top + k), Pivot::subtracts) : S::zero();
    }
    bool const scales = diagonal == Diagonal::stored && top + lane < n;
    Pivot const pivot = scales ? Pivot(L(top + lane, top + lane)) : Pivot();
    __syncthreads();  // The slab is in place.

#pragma unroll 4
    for (int k = 0; k < min(warp_size, n - top); ++k) {
      SEMIELIM_UNROLL
      for (int c = 0; c < Tile::warp_columns; ++c) {
        if (scales && lane == k) x[p][c] = pivot.left_of(x[p][c]);
        T const solved = from_lane(x[p][c], k);
        SEMIELIM_UNROLL
        for (int r = p; r < Tile::rows; ++r) {
          if (r > p || lane > k) x[r][c] = update<S>(x[r][c], slab((r - p) * warp_size + lane, k), solved);
        }
      }
    }
  }
  for_own_entries([&](T const& held, bool inside, int i, Index column) {
    if (inside) B(i, column) = held;
  });
}

}  // namespace semielim::detail::cuda
