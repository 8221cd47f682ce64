#pragma once

// Eliminates a narrow panel with row swaps, one row in the registers of each thread. Rows do not move: a
// thread only changes the position at which it will store its row.

#include <semielim/algebra/rule.hpp>
#include <semielim/kernels/cuda/election.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail::cuda {

template <class T>
inline constexpr int panel_width = tuning::cuda_panel_width(sizeof(T));

/// X holds the panel's columns, with `above` rows above its diagonal, and problem.X starts at the diagonal.
/// All the blocks must be resident at once.
template <class Rule>
__global__ void __launch_bounds__(tuning::cuda_panel_threads)
    eliminate_panel(MatrixRef<typename Rule::T> X, int above, Problem<typename Rule::T> problem, Post post) {
  using S = typename Rule::algebra;
  using Pivot = typename Rule::Pivot;
  using T = Value<S>;
  constexpr int width = panel_width<T>;
  __shared__ Election<T, width> election;

  int const steps = static_cast<int>(X.columns);
  int position = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) - above;
  bool const live = above + position < X.rows;
  T x[width];
  SEMIELIM_UNROLL
  for (int j = 0; j < width; ++j) x[j] = live && j < steps ? X(above + position, j) : S::zero();

  SEMIELIM_UNROLL
  for (int k = 0; k < width; ++k) {
    if (k >= steps) break;
    int const first = Rule::jordan ? 0 : k;
    Claim const mine = live && position >= k ? Claim::of(S::magnitude(x[k]), position) : Claim{};
    auto const [chosen, u] = election.elect(mine, x, first, k, post);
    position = position == chosen ? k : position == k ? chosen : position;
    if (blockIdx.x == 0 && threadIdx.x == 0) {
      problem.record_swap(k, chosen);
      if (Pivot::fails(u[k])) problem.record_failure(k);
    }

    Pivot const pivot = Pivot::of_column(u[k]);
    bool const own = Rule::jordan && position == k;
    if (!own && !Rule::reaches(k, position)) continue;
    T const scaled = pivot.right_of(x[k]);
    T const multiplier = own ? pivot.s : Rule::multiplier(scaled);
    SEMIELIM_UNROLL
    for (int j = first; j < width; ++j) x[j] = update<S>(own ? S::zero() : x[j], multiplier, u[j]);
    x[k] = own ? pivot.s : Rule::stored(scaled);
  }

  SEMIELIM_UNROLL
  for (int j = 0; j < width; ++j) {
    if (live && j < steps) X(above + position, j) = x[j];
  }
}

}  // namespace semielim::detail::cuda
