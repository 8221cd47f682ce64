#pragma once

// Launches a job on a GPU. A shape fixes the scope, the packing and the registers together.

#include <bit>
#include <utility>

#include <semielim/batched/run/cuda_blocked.hpp>
#include <semielim/batched/run/cuda_resident.hpp>
#include <semielim/kernels/cuda/streams.hpp>

namespace semielim::detail::cuda {

template <class Kernel, int threads, int blocks>
__global__ void __launch_bounds__(threads, blocks)
    run_kernel(Job<typename Kernel::T> const __grid_constant__ job, Plan const __grid_constant__ plan) {
  Kernel(job, plan).run();
}

/// The matrices that one launch takes, and the largest of them.
struct SizeClass {
  int above;
  int up_to;
  Index rows;
  Index columns;
};

template <class Rule, int index, bool solving>
struct Launcher {
  using T = typename Rule::T;
  static constexpr tuning::CudaShape shape = tuning::cuda_shape(index, sizeof(T), Complex<T>);
  static constexpr bool resident = shape.lanes > 0;
  static constexpr int threads = resident ? tuning::cuda_batch_threads : shape.threads;
  using Registers = Rows<T, shape.height, shape.width, shape.least>;
  using Kernel = std::conditional_t<resident, Resident<Rule, larger(1, shape.lanes), Registers, solving>,
                                    Blocked<Rule, Registers, solving>>;

  static Plan plan_for(Job<T> const& job, SizeClass sizes) {
    auto const bytes = [](Index count) { return static_cast<int>(round_up(count, 16)); };
    Index const sides = resident ? smaller(job.B.first.columns, shape.width) : shape.width;
    Index const rows = larger(sizes.rows, 1);
    Plan plan{};
    plan.rows = static_cast<int>(rows);
    plan.buffer_at = bytes(tile_bytes<T>(rows, shape.width));
    plan.buffer_pitch = static_cast<int>(tile_pitch<T>(sides));
    plan.pivots_at = plan.buffer_at + bytes(tile_bytes<T>(!resident   ? shape.width
                                                          : sides > 0 ? rows
                                                                      : 0,
                                                          sides));
    plan.origins_at = plan.pivots_at + bytes(Rule::swaps ? rows * sizeof(int) : 0);
    // An odd number of chunks puts the matrices of a warp into different banks.
    plan.bytes = (plan.origins_at + bytes(Rule::swaps && !resident ? rows * sizeof(int) : 0)) | 16;
    plan.above = sizes.above;
    plan.up_to = sizes.up_to;
    plan.interleaved = shape.lanes > tuning::cuda_interleaved_lanes && job.A.is_interleaved();
    if (!resident || job.mixed() || plan.interleaved) return plan;
    constexpr int per_warp = warp_size / larger(1, shape.lanes);
    int const step = plan.bytes / static_cast<int>(sizeof(T));
    plan.A = DenseRun::of(job.op == Op::none ? job.A.first : job.A.first.transposed(), job.A.stride, per_warp,
                          Registers::pitch, step);
    if (plan.A.entries > 0) plan.ahead = tuning::cuda_prefetch_bytes / (job.A.stride * sizeof(T));
    plan.ipiv =
        DenseRun::of(job.pivots(0, job.size(0)), job.ipiv.stride, per_warp, 1, plan.bytes / sizeof(int));
    if (sides == job.B.first.columns)
      plan.B = DenseRun::of(job.B.first, job.B.stride, per_warp, plan.buffer_pitch, step);
    return plan;
  }

  /// Returns false if the matrices do not fit this shape.
  static bool launch(Kokkos::Cuda const& exec, Job<T> const& job, SizeClass sizes) {
    Index const lanes = resident ? shape.lanes : threads;
    if (sizes.rows > lanes * shape.height || (resident && sizes.columns > shape.width)) return false;
    if (sizes.rows < shape.fewest_rows) return false;
    if (shape.spreads && job.sides != Sides::identity && job.count > tuning::cuda_spread_matrices)
      return false;
    Plan const plan = plan_for(job, sizes);
    int const shared = plan.bytes * Kernel::per_block;
    if (shared > shared_limit(exec)) return false;
    Index const used =
        resident ? threads : round_up(ceil_div(larger(sizes.rows, 1), shape.height), warp_size);
    launch_kernel(exec, run_kernel<Kernel, threads, shape.blocks>,
                  {dim3(ceil_div(job.count, Kernel::per_block)), used, shared}, job, plan);
    return true;
  }
};

template <class Rule, int index, bool solving, class T>
bool launch_shape([[maybe_unused]] Kokkos::Cuda const& exec, [[maybe_unused]] Job<T> const& job,
                  [[maybe_unused]] SizeClass sizes) {
  constexpr tuning::CudaShape shape = tuning::cuda_shape(index, sizeof(T), Complex<T>);
  constexpr bool compiled = std::is_same_v<typename Rule::algebra, plus_times<T>> && !Rule::jordan;
  if constexpr (shape.height == 0 || !(compiled || tuning::cuda_is_basic(shape))) {
    return false;
  } else {
    return Launcher<Rule, index, solving>::launch(exec, job, sizes);
  }
}

/// Launches the first shape that fits, if there is one.
template <class Rule, bool solving, class T>
bool launch_class(Kokkos::Cuda const& exec, Job<T> const& job, SizeClass sizes) {
  return [&]<int... index>(std::integer_sequence<int, index...>) {
    return (launch_shape<Rule, index, solving>(exec, job, sizes) || ...);
  }(std::make_integer_sequence<int, tuning::cuda_shapes>{});
}

/// Returns false, having done nothing, if the largest matrices fit no shape. Mixed sizes take one launch for
/// each power of two, so that a small matrix does not hold a large one's threads.
template <class Rule, bool solving, class T>
bool launch_job(Kokkos::Cuda const& exec, Job<T> const& job) {
  for (Index up_to = larger(job.A.first.rows, job.A.first.columns);;) {
    int const above =
        job.mixed() && up_to > 4 ? static_cast<int>(std::bit_floor(std::size_t(up_to - 1))) : -1;
    SizeClass const sizes{above, static_cast<int>(up_to), smaller(job.A.first.rows, up_to),
                          smaller(job.A.first.columns, up_to)};
    if (!launch_class<Rule, solving>(exec, job, sizes)) return false;
    if (above < 0) return true;
    up_to = above;
  }
}

}  // namespace semielim::detail::cuda
