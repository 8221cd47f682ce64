#pragma once

// The kernel for the smallest square matrices: a thread each, straight from global memory.

#include <semielim/batched/run/job.hpp>
#include <semielim/kernels/cuda/streams.hpp>
#include <semielim/kernels/portable/own_copy.hpp>

namespace semielim::detail::cuda {

template <class F, int n, bool solving>
__global__ void __launch_bounds__(tuning::cuda_batch_threads)
    run_tiny(Job<Value<F>> const __grid_constant__ job) {
  using Lu = portable::UnrolledLu<F, n, true>;
  Index const b = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (b >= job.count) return;
  Size const size{n, n, n, static_cast<int>(job.B.first.columns)};
  auto const A = job.matrix(b, size);
  auto const ipiv = job.pivots(b, size);
  if (!solving || job.eliminates) {
    int const failure = Lu::factor(A, ipiv);
    job.report(b, size, failure);
    if (failure != 0) return;
  }
  if constexpr (solving) {
    if (job.sides == Sides::identity)
      return Lu::invert(A.as_const(), ipiv.as_const(), job.solutions(b, size));
    Lu::solve(job.op, A.as_const(), ipiv.as_const(), job.solutions(b, size));
  }
}

/// Returns false, having done nothing, unless this kernel is the fastest for the job.
template <class F, int n = tuning::cuda_tiny_order, class T>
bool launch_tiny([[maybe_unused]] Kokkos::Cuda const& exec, [[maybe_unused]] Job<T> const& job) {
  if constexpr (n > 0) {
    if (job.A.first.rows != n) return launch_tiny<F, n - 1>(exec, job);
    bool const whole = job.A.first.columns == n && job.steps == n && !job.mixed() && !job.keeps_info;
    if (!whole ||
        !tuning::cuda_is_tiny(n, sizeof(T), job.count, job.A.is_interleaved(), job.sides != Sides::none))
      return false;
    launch_kernel(exec, job.sides == Sides::none ? run_tiny<F, n, false> : run_tiny<F, n, true>,
                  {dim3(ceil_div(job.count, tuning::cuda_batch_threads)), tuning::cuda_batch_threads}, job);
    return true;
  }
  return false;
}

}  // namespace semielim::detail::cuda
