#pragma once

// The panel of a large matrix: the leaf, with one row in each thread of a whole launch.

#include <semielim/kernels/cuda/cluster_scope.hpp>
#include <semielim/kernels/cuda/grid_scope.hpp>
#include <semielim/kernels/cuda/leaf.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail::cuda {

template <class T>
inline constexpr int panel_width = tuning::cuda_panel_width(sizeof(T));

/// X holds the panel's columns, with `above` rows above its diagonal, and problem.X starts at the diagonal.
/// All the blocks must be resident at once.
template <class Rule, template <class, int> class Scope>
__global__ void __launch_bounds__(tuning::cuda_panel_threads)
    eliminate_panel(MatrixRef<typename Rule::T> X, int above, Problem<typename Rule::T> problem, Post post) {
  using T = typename Rule::T;
  constexpr int width = panel_width<T>;
  Scope<T, width> scope;
  if constexpr (requires { scope.post; }) scope.post = post;
  if constexpr (requires { scope.open(); }) scope.open();
  follow_previous_kernel();
  auto const height = static_cast<int>(X.rows);
  auto const steps = static_cast<int>(X.columns);

  using Registers = Rows<T, 1, width, width / 2>;
  Registers rows;
  int& position = rows.position[0];
  position = blockIdx.x * blockDim.x + threadIdx.x;
  SEMIELIM_UNROLL
  for (int j = 0; j < width; ++j) {
    rows.x[0][j] = position < height && j < steps ? X(position, j) : T(Rule::algebra::zero());
  }
  Leaf<Rule, decltype(scope), Registers> leaf(scope, rows, {height, steps, above, steps, true});
  int const failure = leaf.run();
  if (position == above && failure != 0) problem.record_failure(failure - 1);
  if (position >= above && position < above + steps)
    problem.record_swap(position - above, leaf.swapped_with[0] - above);
  SEMIELIM_UNROLL
  for (int j = 0; j < width; ++j) {
    if (position < height && j < steps) X(position, j) = rows.x[0][j];
  }
}

}  // namespace semielim::detail::cuda
