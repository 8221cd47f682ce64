#pragma once

// The kernel for matrices that fit one leaf: a part of a warp each, read once and written once.

#include <semielim/batched/run/cuda_plan.hpp>

namespace semielim::detail::cuda {

template <class Rule, int lanes, class Registers, bool solving>
class Resident {
 public:
  using T = typename Rule::T;
  using Pivot = typename Rule::Pivot;
  static constexpr int per_block = tuning::cuda_batch_threads / lanes;

  __device__ Resident(Job<T> const& job, Plan const& plan) : job_(job), plan_(plan) { look_up(); }

  __device__ __forceinline__ void run() {
    if (job_.mixed()) {
      // The warp goes through as many steps as its largest matrix needs.
      fill_zeros<typename Rule::algebra>(WarpPart<lanes>().crew(), tile<T>(own_, 0, pitch), plan_.rows,
                                         pitch);
      sync();  // The padding is there.
    }
    move_matrices<Way::in>();
    if (solving && !job_.eliminates) move_pivots<Way::in>();
    if constexpr (solving) load_sides(0);
    if (lanes >= 8) prefetch(job_, plan_, index_of(own_), WarpPart<lanes>().crew());
    await_moves();
    sync();  // The tiles have arrived.
    int const failure = !solving || job_.eliminates ? eliminate() : 0;
    if constexpr (solving) {
      for (int first = 0; first < job_.B.first.columns; first += width) {
        if (first > 0) {
          sync();  // The previous solutions have left.
          load_sides(first);
          await_moves();
          sync();  // The next right-hand sides have arrived.
        }
        for (int j = rank(); failure == 0 && j < min(size_.sides - first, width); j += lanes) solve(j);
        sync();  // The solutions are ready.
        move_sides<Way::out>(first);
      }
    }
  }

 private:
  static constexpr int width = Registers::width;
  static constexpr int pitch = Registers::pitch;

  __device__ static int rank() { return threadIdx.x % lanes; }
  __device__ static unsigned index_of(int local) { return blockIdx.x * per_block + local; }

  __device__ bool takes(int local) const {
    return index_of(local) < static_cast<unsigned>(job_.count) &&
           (!job_.mixed() || plan_.takes(job_.size(index_of(local))));
  }
  __device__ Size size_of(int local) const { return takes(local) ? job_.size(index_of(local)) : Size{}; }

  /// Called again after the leaf, which needs the registers that these would take.
  __device__ __forceinline__ void look_up() {
    thread_ = threadIdx.x;
    asm volatile("" : "+r"(thread_));
    own_ = thread_ / lanes;
    size_ = size_of(own_);
  }

  __device__ bool interleaved() const { return lanes > tuning::cuda_interleaved_lanes && plan_.interleaved; }

  template <class U>
  __device__ SharedTile<U> tile(int local, int offset, int pitch) const {
    return {shared_at<U>(local * plan_.bytes + offset), pitch};
  }
  __device__ SharedPivots pivots() const {
    return {tile<int>(own_, plan_.pivots_at, 1).data, static_cast<int>(job_.origin) + 1};
  }

  /// In an interleaved batch neighbouring threads move neighbouring matrices, and so serve other warps.
  __device__ void sync() const {
    if (interleaved()) {
      __syncthreads();
    } else {
      __syncwarp();
    }
  }

  /// part(b, size) is what moves of matrix b.
  template <Way way, int most, class U, class Part>
  __device__ __forceinline__ void move(BatchRef<U> const& batch, DenseRun const& run, int offset, int pitch,
                                       Part const& part) const {
    if (lanes <= tuning::cuda_dense_lanes && run.entries > 0) {
      constexpr int per_warp = warp_size / lanes;
      int const first = own_ / per_warp * per_warp;
      int const left = static_cast<int>(job_.count) - static_cast<int>(index_of(first));
      run.move<way, most>(
          batch.first.data + std::uint64_t{index_of(first)} * static_cast<unsigned>(run.entries),
          tile<U>(first, offset, pitch).data, min(per_warp, left));
    } else {
      int const moved = interleaved() ? thread_ % per_block : own_;
      Crew const crew{static_cast<int>(interleaved() ? thread_ / per_block : thread_ % lanes), lanes};
      move_tile<way, most>(crew, part(index_of(moved), size_of(moved)), tile<U>(moved, offset, pitch));
    }
  }

  /// The factors of an earlier call are turned on their way in, so that op(A) always lies row by row.
  template <Way way>
  __device__ __forceinline__ void move_matrices() const {
    move<way, smaller(tuning::cuda_moves, Registers::height * width / 2)>(
        job_.A, plan_.A, 0, pitch, [&](Index b, Size size) {
          return !solving || job_.op == Op::none ? job_.matrix(b, size) : job_.matrix(b, size).transposed();
        });
  }

  template <Way way>
  __device__ __forceinline__ void move_pivots() const {
    if constexpr (Rule::swaps) {
      move<way, 2>(job_.ipiv, plan_.ipiv, plan_.pivots_at, 1,
                   [&](Index b, Size size) { return job_.pivots(b, size); });
    }
  }

  template <Way way>
  __device__ __forceinline__ void move_sides(int first) const {
    move<way, 4>(job_.B, plan_.B, plan_.buffer_at, plan_.buffer_pitch, [&](Index b, Size size) {
      auto B = job_.B(b, size.rows, max(0, min(size.sides - first, width)));
      B.data += first * B.column_stride;
      return B;
    });
  }

  __device__ __forceinline__ void load_sides(int first) const {
    if (job_.sides == Sides::given) return move_sides<Way::in>(first);
    fill_identity<typename Rule::algebra>(WarpPart<lanes>().crew(),
                                          tile<T>(own_, plan_.buffer_at, plan_.buffer_pitch), size_.rows,
                                          first, min(size_.sides - first, width));
  }

  __device__ __forceinline__ int eliminate() {
    WarpPart<lanes> const scope;
    auto const A = tile<T>(own_, 0, pitch);
    int const columns = job_.mixed() ? scope.common(size_.columns) : static_cast<int>(job_.A.first.columns);
    int const steps = job_.mixed() ? scope.common(size_.steps) : static_cast<int>(job_.steps);
    Registers rows;
    rows.gather(scope, A, size_.rows, columns, [&](int r) { return Registers::home(scope, r); });
    Leaf<Rule, WarpPart<lanes>, Registers> leaf(scope, rows, {size_.rows, columns, 0, steps, job_.swaps()});
    int failure = leaf.run();
    look_up();
    if (failure > size_.steps) failure = 0;
    rows.each_row([&](int r) {
      if (Rule::swaps && rows.position[r] < size_.steps) pivots().set(rows.position[r], leaf.swapped_with[r]);
    });
    rows.scatter(scope, tile<T>(own_, 0, pitch), 0, size_.rows, columns);
    sync();  // The factors are ready.
    move_matrices<Way::out>();
    move_pivots<Way::out>();
    if (rank() == 0 && takes(own_)) job_.report(index_of(own_), size_, failure);
    return failure;
  }

  /// x = U⁻¹ L⁻¹ P b, or x = Pᵀ L⁻ᵀ U⁻ᵀ b.
  __device__ __forceinline__ void solve(int column) const {
    auto const A = tile<T>(own_, 0, pitch);
    auto const x = tile<T>(own_, plan_.buffer_at + column * sizeof(T), plan_.buffer_pitch);
    int const n = size_.rows;
    bool const plain = job_.op == Op::none;
    auto const prepare = [&, ipiv = pivots()](bool swaps, bool backwards) {
      for (int turn = 0; swaps && job_.swaps() && turn < n; ++turn) {
        int const k = backwards ? n - 1 - turn : turn;
        exchange(*x.row(k), *x.row(ipiv.get(k, n)));
      }
      for (int i = 0; Complex<T> && job_.op == Op::adjoint && i < n; ++i) *x.row(i) = conjugate(*x.row(i));
    };
    prepare(plain, false);
    solve_column<Pivot, Triangle::lower>(A, plain ? Diagonal::unit : Diagonal::stored, x, n);
    solve_column<Pivot, Triangle::upper>(A, plain ? Diagonal::stored : Diagonal::unit, x, n);
    prepare(!plain, true);
  }

  Job<T> const& job_;
  Plan const& plan_;
  unsigned thread_;
  int own_;  ///< the matrix of the block that this thread works on
  Size size_;
};

}  // namespace semielim::detail::cuda
