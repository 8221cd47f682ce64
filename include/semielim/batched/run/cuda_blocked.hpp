#pragma once

// The kernel for larger matrices, a block each. It is the engine's blocked form on a left-looking schedule:
// a few columns stay in registers while every earlier panel is replayed on them, and are then eliminated.
//
// A panel is stored with its rows in the order of that moment, and catches up with the later swaps at the
// end.

#include <semielim/batched/run/cuda_plan.hpp>

namespace semielim::detail::cuda {

template <class Rule, class Registers, bool solving>
class Blocked {
 public:
  using S = typename Rule::algebra;
  using T = Value<S>;
  using Pivot = typename Rule::Pivot;
  static constexpr int per_block = 1;

  __device__ Blocked(Job<T> const& job, Plan const& plan)
      : job_(job),
        plan_(plan),
        size_(job.size(blockIdx.x)),
        tile_{shared_at<T>(0), Registers::pitch},
        buffer_{shared_at<T>(plan.buffer_at), tile_.pitch},
        pivots_{shared_at<int>(plan.pivots_at), static_cast<int>(job.origin) + 1} {}

  __device__ __forceinline__ void run() {
    if (job_.mixed() && !plan_.takes(size_)) return;
    auto const A = job_.matrix(blockIdx.x, size_);
    auto const ipiv = job_.pivots(blockIdx.x, size_);
    int failure = 0;
    if (!solving || job_.eliminates) {
      failure = eliminate(A);
      if constexpr (Rule::swaps) move_tile<Way::out>(scope_.crew(), ipiv, pivots_.tile());
      if (threadIdx.x == 0) job_.report(blockIdx.x, size_, failure);
    } else {
      move_tile<Way::in>(scope_.crew(), ipiv, pivots_.tile());
      await_moves();
    }
    if constexpr (solving) {
      if (failure == 0) solve(A, job_.solutions(blockIdx.x, size_));
    }
  }

 private:
  static constexpr int width = Registers::width;
  static constexpr int height = Registers::height;

  __device__ int home(int r) const { return Registers::home(scope_, r); }

  /// Rows `top` and on of at most `width` columns.
  __device__ static MatrixRef<T> strip(MatrixRef<T> X, int top, int first, int end) {
    return {&X(top, first), X.rows - top, min(width, end - first), X.row_stride, X.column_stride};
  }

  __device__ __forceinline__ void load(MatrixRef<T> X, int top) const {
    scope_.sync();  // The tile is free, and earlier stores are visible.
    move_tile<Way::in>(scope_.crew(), X, tile_.from_row(top));
  }

  __device__ __forceinline__ void await() const {
    await_moves();
    scope_.sync();  // The tile has arrived.
  }

  /// Where the panel that ends at step `end` has stored each of this thread's rows. Until a row becomes a
  /// pivot, it moves only when it is swapped away from the diagonal.
  __device__ __forceinline__ void trace(int (&at)[height], int end) const {
    rows_.each_row([&](int r) {
      if (home(r) < end || home(r) >= size_.rows) return;
      while (at[r] < end) at[r] = pivots_.get(at[r], size_.rows);
    });
  }

  __device__ __forceinline__ void origins(int (&at)[height]) const {
    int const* const origin = shared_at<int>(plan_.origins_at);
    rows_.each_row([&](int r) { at[r] = Rule::swaps && home(r) < size_.rows ? origin[home(r)] : home(r); });
  }

  /// Replays the pivots from `first` on, which are in A, on the columns in the registers. Gauss has then
  /// finished the pivot rows, and stores them in X.
  __device__ __forceinline__ void replay(MatrixRef<T> A, int first, int end, int const (&at)[height],
                                         Diagonal diagonal, MatrixRef<T> X) {
    int const top = Rule::jordan ? 0 : first;
    int const depth = min(width, end - first);
    auto const columns = static_cast<int>(X.columns);
    load(strip(A, top, first, end), top);
    rows_.each_row([&](int r) {
      if (home(r) < first || home(r) >= first + depth) return;
      rows_.write(r, buffer_.row(home(r) - first), columns);
      SEMIELIM_UNROLL
      for (int j = 0; Rule::jordan && j < width; ++j) rows_.x[r][j] = S::zero();
    });
    await();
    if constexpr (!Rule::jordan) {
      // X(K,J) ← L(K,K)* ⊗ X(K,J)
      if (threadIdx.x < columns) {
        solve_column<Pivot, Triangle::lower>(tile_.from_row(first), diagonal,
                                             SharedTile<T>{buffer_.data + threadIdx.x, buffer_.pitch}, depth);
      }
      scope_.sync();  // The pivot rows are solved.
      move_tile<Way::out>(scope_.crew(), X(Range{first, first + depth}, All{}), buffer_);
      if ((home(height - 1) | (warp_size - 1)) < first + depth) return;
    }
    // X(I,J) ← X(I,J) ⊕ X(I,K) ⊗ X(K,J)
    int from[height];
    rows_.each_row([&](int r) { from[r] = home(r) < size_.rows ? at[r] : top; });
    accumulate_rows<S, Pivot::subtracts>(rows_, tile_, from, buffer_, depth, columns);
  }

  __device__ __forceinline__ int eliminate(MatrixRef<T> A) {
    int* const origin = shared_at<int>(plan_.origins_at);
    for (int i = threadIdx.x; Rule::swaps && i < size_.rows; i += blockDim.x) origin[i] = i;
    int failure = 0;
    // Jordan's second pass replays the later panels on the earlier ones.
#pragma unroll 1
    for (int pass = 0; pass < (Rule::jordan ? 2 : 1); ++pass) {
#pragma unroll 1
      for (int j = 0; j < size_.columns - pass * width; j += width) {
        auto const X = strip(A, 0, j, size_.columns);
        auto const columns = static_cast<int>(X.columns);
        int const done = pass == 0 ? min(j, size_.steps) : size_.steps;
        int at[height];
        load(X, 0);
        await();
        origins(at);
        rows_.gather(scope_, tile_, size_.rows, columns, [&](int r) { return at[r]; });
#pragma unroll 1
        for (int k = pass == 0 ? 0 : j + width; k < done; k += width) {
          if constexpr (Rule::swaps) trace(at, min(k + width, done));
          replay(A, k, done, at, Diagonal::unit, X);
        }

        int const steps = pass == 0 ? max(0, min(width, size_.steps - j)) : 0;
        int const top = Rule::jordan ? 0 : done;
        Leaf<Rule, decltype(scope_), Registers> leaf(scope_, rows_,
                                                     {size_.rows, columns, done, steps, job_.swaps()});
        if (int const failed = leaf.run(); failure == 0 && failed != 0) failure = j + failed;
        origins(at);
        rows_.scatter(scope_, tile_, top, size_.rows, columns);
        rows_.each_row([&](int r) {
          int const position = rows_.position[r];
          if (Rule::swaps && position < size_.rows) origin[position] = at[r];
          if (Rule::swaps && position >= done && position < done + steps)
            pivots_.set(position, leaf.swapped_with[r]);
        });
        move_tile<Way::out>(scope_.crew(), strip(A, top, j, size_.columns), tile_.from_row(top));
      }
    }
    if constexpr (Rule::swaps) catch_up_swaps(A);
    return failure;
  }

  __device__ __forceinline__ void catch_up_swaps(MatrixRef<T> A) {
    int at[height];
    scope_.sync();  // The last panel's pivots and origins are in shared memory.
    origins(at);
#pragma unroll 1
    for (int end = width; job_.swaps() && end < size_.steps; end += width) {
      auto const X = strip(A, end, end - width, end);
      load(X, end);
      trace(at, end);
      await();
      rows_.gather(scope_, tile_, size_.rows, width, [&](int r) { return at[r]; });
      rows_.scatter(scope_, tile_, end, size_.rows, width);
      move_tile<Way::out>(scope_.crew(), X, tile_.from_row(end));
    }
  }

  __device__ __forceinline__ void conjugate_if_adjoint() {
    if (job_.op != Op::adjoint) return;
    SEMIELIM_UNROLL
    for (int j = 0; j < width; ++j) rows_.each_row([&](int r) { rows_.x[r][j] = conjugate(rows_.x[r][j]); });
  }

  /// x = U⁻¹ L⁻¹ P b, or x = Pᵀ L⁻ᵀ U⁻ᵀ b. Both triangles are replays, the second one upside down.
  __device__ __forceinline__ void solve(MatrixRef<T> A, MatrixRef<T> B) {
    int const n = size_.rows;
    bool const plain = job_.op == Op::none;
    if (!plain) A = A.transposed();
    scope_.sync();  // The pivots are in shared memory.
    int origin[height];
    rows_.each_row([&](int r) { origin[r] = home(r); });
    for (int k = job_.swaps() ? n - 1 : -1; k >= 0; --k) {
      int const row = pivots_.get(k, n);
      rows_.each_row([&](int r) { origin[r] = origin[r] == k ? row : origin[r] == row ? k : origin[r]; });
    }

#pragma unroll 1
    for (int j = 0; n > 0 && j < size_.sides; j += width) {
      int const columns = min(width, size_.sides - j);
#pragma unroll 1
      for (int pass = 0; pass < (plain ? 2 : 3); ++pass) {
        auto const X = pass == 1 ? strip(B, 0, j, size_.sides).upside_down() : strip(B, 0, j, size_.sides);
        bool const fills = pass == 0 && job_.sides == Sides::identity;
        load(X(Range{0, fills ? 0 : n}, All{}), 0);
        if (fills) fill_identity<S>(scope_.crew(), tile_, n, j, columns);
        await();
        rows_.gather(scope_, tile_, n, columns,
                     [&](int r) { return pass == 0 && plain ? origin[r] : home(r); });
        if (pass != 1) conjugate_if_adjoint();
        if (pass == 2) {
          rows_.each_row([&](int r) { rows_.position[r] = origin[r]; });
          rows_.scatter(scope_, tile_, 0, n, columns);
          move_tile<Way::out>(scope_.crew(), X, tile_);
          break;
        }
        Diagonal const diagonal = plain == (pass == 0) ? Diagonal::unit : Diagonal::stored;
#pragma unroll 1
        for (int k = 0; k < n; k += width)
          replay(pass == 0 ? A : A.reversed(), k, n, rows_.position, diagonal, X);
      }
    }
  }

  Job<T> const& job_;
  Plan const& plan_;
  Size size_;
  WholeBlock<T, width> scope_;
  SharedTile<T> tile_;
  SharedTile<T> buffer_;
  SharedPivots pivots_;
  Registers rows_;
};

}  // namespace semielim::detail::cuda
