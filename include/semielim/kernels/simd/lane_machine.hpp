#pragma once

// The machine that runs the engine on many small matrices at once, one in each SIMD lane.

#include <semielim/core/options.hpp>
#include <semielim/kernels/simd/lane_leaf.hpp>

namespace semielim::detail {
namespace simd {

template <class S, bool negated>
struct LaneProduct {
  using T = Value<S>;

  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> A, MatrixRef<T const> B, MatrixRef<T> C, int count) {
    constexpr int lanes = lanes_of<T>(isa);
    constexpr int height = tuning::host_lane_tile_rows;
    constexpr int width = tuning::host_lane_tile_columns(tile_of(isa));
    for (int first = 0; first < count; first += lanes) {
      for (Index j = 0; j < C.columns; j += width) {
        for (Index i = 0; i < C.rows; i += height) tile<Across<T, lanes, 1>, height, width>(A, B, C, i, j);
      }
      A.data += lanes;
      B.data += lanes;
      C.data += lanes;
    }
  }

 private:
  /// A ragged tile repeats the last row or column, and stores the same values again.
  template <class Entry, int height, int width>
  SEMIELIM_INLINE static void tile(MatrixRef<T const> const& A, MatrixRef<T const> const& B,
                                   MatrixRef<T> const& C, Index top, Index left) {
    auto const row = [&](int i) { return smaller(top + i, C.rows - 1); };
    auto const column = [&](int j) { return smaller(left + j, C.columns - 1); };
    Entry sums[height * width];
    SEMIELIM_UNROLL
    for (int e = 0; e < height * width; ++e) sums[e] = Entry(&C(row(e / width), column(e % width)));
    for (Index k = 0; k < A.columns; ++k) {
      SEMIELIM_UNROLL
      for (int e = 0; e < height * width; ++e) {
        sums[e].assign([](T c, T a, T b) { return update<S>(c, with_sign<S>(a, negated), b); }, sums[e],
                       Entry(&A(row(e / width), k)), Entry(&B(k, column(e % width))));
      }
    }
    SEMIELIM_UNROLL
    for (int e = 0; e < height * width; ++e) sums[e].put(&C(row(e / width), column(e % width)));
  }
};

/// B ← L⁻¹B for a lower triangle.
template <class Pivot>
struct LaneSubstitute {
  using S = typename Pivot::algebra;
  using T = Value<S>;

  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> L, Diagonal diagonal, MatrixRef<T> B, int count) {
    using Entry = Across<T, lanes_of<T>(isa), 1>;
    for (int first = 0; first < count; first += Entry::count) {
      for (Index k = 0; k < L.rows; ++k) {
        if (diagonal == Diagonal::stored) scale<Entry>(&L(k, k), B(Range{k, k + 1}, all));
        for (Index i = k + 1; i < L.rows; ++i) {
          Entry multiplier(&L(i, k));
          multiplier.assign([](T a) { return with_sign<S>(a, Pivot::subtracts); }, multiplier);
          add_lane_row<S>(B, i, multiplier, k, B.all_columns());
        }
      }
      L.data += Entry::count;
      B.data += Entry::count;
    }
  }

 private:
  template <class Entry>
  SEMIELIM_INLINE static void scale(T const* pivots, MatrixRef<T> row) {
    Entry s(pivots);
    if (s.template has_unusual<Pivot>()) {
      for (int l = 0; l < Entry::count; ++l) {
        for (Index j = 0; j < row.columns; ++j) (&row(0, j))[l] = Pivot(pivots[l]).left_of((&row(0, j))[l]);
      }
      return;
    }
    s.assign([](T a) { return Pivot(a).s; }, s);
    scale_lane_row<Pivot>(row, 0, s);
  }
};

template <class T>
struct LaneSwaps {
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> X, Swaps swaps, int count) {
    constexpr int lanes = lanes_of<T>(isa);
    for (int first = 0; first < count; first += lanes, X.data += lanes, swaps.ipiv.data += lanes) {
      for (Index turn = 0; turn < swaps.steps.size(); ++turn) {
        swap_lane_rows<lanes>(X, swaps.row(turn), [&](int l) {
          Swaps own = swaps;
          own.ipiv.data += l;
          return own.partner(turn, X.rows);
        });
      }
    }
  }
};

}  // namespace simd

/// It has the primitives of a Gauss elimination in a field, and the leaf of any rule.
struct LaneMachine {
  int count;      ///< matrices, a multiple of the lanes of a vector
  bool searches;  ///< for pivots; if not, no rows are swapped
  Index leaf;
  mutable simd::Upcoming upcoming{};

  template <class Rule>
  Index leaf_width() const {
    return leaf;
  }
  template <class T>
  Index triangle_order(Index /*columns*/) const {
    return leaf;
  }

  template <class Rule, class T>
  void eliminate(Problem<T> const& problem, Range K) const {
    simd::dispatch<simd::LaneLeaf<Rule>>(problem.corner(K, problem.X.rows), count, searches, &upcoming);
  }

  template <class Pivot, class T>
  void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) const {
    bool const upper = triangle == Triangle::upper;
    simd::dispatch<simd::LaneSubstitute<Pivot>>(upper ? A.reversed() : A, diagonal,
                                                upper ? B.upside_down() : B, count);
  }

  template <class T>
  void swap_rows(MatrixRef<T> X, Swaps swaps) const {
    if (searches) simd::dispatch<simd::LaneSwaps<T>>(X, swaps, count);
  }

  /// Such an elimination only ever subtracts.
  template <class S, class T>
  void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) const {
    simd::dispatch<simd::LaneProduct<S, true>>(A.matrix, B.matrix, C, count);
  }

  template <class Work>
  void split(Range range, Index /*cost*/, Work const& work) const {
    work(*this, range);
  }
};

}  // namespace semielim::detail
