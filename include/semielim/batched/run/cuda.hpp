#pragma once

// Runs a job on a GPU, whatever the size and the layout of its matrices.

#include <semielim/batched/run/cuda_launch.hpp>
#include <semielim/batched/run/cuda_tiny.hpp>
#include <semielim/batched/run/teams.hpp>
#include <semielim/solvers/closure.hpp>
#include <semielim/solvers/getrs.hpp>

namespace semielim::detail::cuda {

/// Whole matrices, one after another, each with the whole GPU.
template <class Rule, class T>
void run_one_by_one(Kokkos::Cuda const& exec, Job<T> const& job) {
  using S = typename Rule::algebra;
  Size const size = job.size(0);
  for (Index b = 0; b < job.count; ++b) {
    CudaMachine const machine(exec, {Index{size.rows} + larger(size.columns, size.sides), size.steps});
    auto const A = job.matrix(b, size);
    auto const ipiv = job.pivots(b, size);
    if constexpr (Rule::jordan) {
      machine.clear(&job.info(b, 0));
      inspect_input<S>(machine, A.as_const());
      eliminate_jordan<S>(machine, A, &job.info(b, 0));
    } else if (job.eliminates) {
      run_getrf<S>(machine, A, ipiv, &job.info(b, 0));
    } else {
      run_getrs<S>(machine, job.op, A.as_const(), ipiv.as_const(), job.solutions(b, size));
    }
  }
}

template <class Rule, class T>
bool launch(Kokkos::Cuda const& exec, Job<T> const& job) {
  if constexpr (Rule::Pivot::subtracts) {
    if (launch_tiny<typename Rule::algebra>(exec, job)) return true;
    if (job.sides != Sides::none) return launch_job<Rule, true>(exec, job);
  }
  return launch_job<Rule, false>(exec, job);
}

template <class Rule, class T>
void run_in_any_way(Kokkos::Cuda const& exec, Job<T> const& job) {
  Index const order = larger(job.A.first.rows, job.A.first.columns);
  bool const plain = !job.mixed() && !job.keeps_info && job.sides != Sides::identity && job.steps > 0;
  bool const few =
      plain && job.count < tuning::cuda_few_matrices(order, job.steps) && job.sides == Sides::none;
  if (!few && launch<Rule>(exec, job)) return;
  if (!plain) return run_on_teams<Rule>(exec, job);
  run_one_by_one<Rule>(exec, job);
  if (!job.eliminates || job.sides == Sides::none) return;
  // Only the device knows which matrices are singular.
  Job<T> solves = job;
  solves.eliminates = false;
  run_on_teams<Rule>(exec, solves);
}

/// Copies squares of matrices and entries, each along its own contiguous direction. Block y takes line y.
template <class T>
__global__ void restage(MatrixRef<T> from, Index from_line, MatrixRef<T> to, Index to_line) {
  constexpr int side = tuning::cuda_staged_side<T>;
  __shared__ SharedArray<T, side*(side + 1)> room;
  SharedTile<T> const tile{&room[0], side + 1};
  Index const down = ceil_div(from.rows, side);
  Range const I = from.all_rows().block(blockIdx.x % down * side, side);
  Range const J = from.all_columns().block(blockIdx.x / down * side, side);
  from.data += blockIdx.y * from_line;
  to.data += blockIdx.y * to_line;
  Crew const crew{static_cast<int>(threadIdx.x), static_cast<int>(blockDim.x)};
  move_tile<Way::in>(crew, from(I, J), tile);
  await_moves();
  __syncthreads();  // The square has arrived.
  move_tile<Way::out>(crew, to(I, J), tile);
}

template <class T>
void copy_batch(Kokkos::Cuda const& exec, BatchRef<T> from, BatchRef<T> to, Index count) {
  auto const is_gapless = [](MatrixRef<T> X) { return X.column_stride == X.rows * X.row_stride; };
  Index const lines = is_gapless(from.first) && is_gapless(to.first) ? 1 : from.first.columns;
  Index const length = from.first.rows * from.first.columns / lines;
  Index const side = tuning::cuda_staged_side<T>;
  launch_kernel(exec, restage<T>,
                {dim3(ceil_div(count, side) * ceil_div(length, side), lines), tuning::cuda_batch_threads},
                {from.first.data, count, length, from.stride, from.first.row_stride},
                from.first.column_stride, {to.first.data, count, length, to.stride, to.first.row_stride},
                to.first.column_stride);
}

/// A block that has one matrix of an interleaved batch would use a small part of each sector that it moves,
/// and move it many times. So such matrices are eliminated in a contiguous copy.
template <class Rule, class T>
void run(Kokkos::Cuda const& exec, Job<T> const& job) {
  check(cudaSetDevice(exec.cuda_device()));
  Index const m = job.A.first.rows;
  Index const n = job.A.first.columns;
  Index const most = tuning::cuda_staged_bytes / larger(1, m * n * sizeof(T));
  bool const staged = job.eliminates && job.A.is_interleaved() && m > warp_size && n > warp_size / 2 &&
                      n < 1 << 16 && smaller(job.count, most) >= tuning::cuda_staged_matrices;
  if (!staged) return run_in_any_way<Rule>(exec, job);

  Index const length = ceil_div(job.count, ceil_div(job.count, most));
  Workspace<Kokkos::Cuda> workspace(exec);
  BatchRef<T> const copy{column_major(workspace.get<T>(workspace.staging_slot, length * m * n), m, n, m),
                         m * n};
  for (Index first = 0; first < job.count; first += length) {
    Job<T> part = job.part(Range{0, job.count}.block(first, length));
    BatchRef<T> const given = std::exchange(part.A, copy);
    copy_batch(exec, given, copy, part.count);
    run_in_any_way<Rule>(exec, part);
    copy_batch(exec, copy, given, part.count);
  }
}

}  // namespace semielim::detail::cuda
