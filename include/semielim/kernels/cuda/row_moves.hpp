#pragma once

// Row swaps.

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

}  // namespace semielim::detail::cuda
