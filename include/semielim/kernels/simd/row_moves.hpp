#pragma once

// Row swaps and triangular substitution on one thread.

#include <utility>

#include <semielim/algebra/rule.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/simd/product.hpp>

namespace semielim::detail::simd {

template <class T>
struct SwapRows {
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> X, Swaps swaps) {
    if (X.is_row_major()) {
      for (Index turn = 0; turn < swaps.steps.size(); ++turn) {
        T* const a = &X(swaps.row(turn), 0);
        T* const b = &X(swaps.partner(turn, X.rows), 0);
        for (Index j = 0; j < X.columns; ++j) std::swap(a[j * X.column_stride], b[j * X.column_stride]);
      }
      return;
    }
    constexpr int group = 4;
    Index j = 0;
    for (; j + group <= X.columns; j += group) in_columns<group>(X(all, Range{j, X.columns}), swaps);
    for (; j < X.columns; ++j) in_columns<1>(X(all, Range{j, X.columns}), swaps);
  }

 private:
  template <int count>
  SEMIELIM_INLINE static void in_columns(MatrixRef<T> X, Swaps swaps) {
    for (Index turn = 0; turn < swaps.steps.size(); ++turn) {
      Index const a = swaps.row(turn);
      Index const b = swaps.partner(turn, X.rows);
      SEMIELIM_UNROLL
      for (int j = 0; j < count; ++j) std::swap(X(a, j), X(b, j));
    }
  }
};

/// Solves a few rows, each of which is a column of X, once the rows before them have been added in. `factors`
/// gets the solution with the sign in which later rows add it.
template <class Pivot>
struct SolveRows {
  using S = typename Pivot::algebra;
  using T = Value<S>;

  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> L, Diagonal diagonal, MatrixRef<T> X,
                                  MatrixRef<T> factors) {
    constexpr int lanes = leaf_lanes<T>(isa);
    X.row_stride = factors.row_stride = 1;
    for (Index i = 0; i < L.rows; ++i) {
      Pivot const pivot = diagonal == Diagonal::stored ? Pivot(L(i, i)) : Pivot();
      for (Index v = 0; v < X.rows; v += lanes) {
        Vector<T, lanes> x;
        Vector<T, lanes> earlier;
        load(x, &X(v, i));
        for (Index k = 0; k < i; ++k) {
          load(earlier, &factors(v, k));
          update_lanes<Opposite<S>>(x, earlier, L(i, k));
        }
        if (diagonal == Diagonal::stored && pivot.multiplies()) {
          map_lanes(
              x, [s = pivot.s](T a) { return Pivot::product(s, a); }, x);
        }
        store(&X(v, i), x);
        if (!pivot.multiplies()) {
          for (Index l = v; l < v + lanes; ++l) X(l, i) = pivot.left_of(X(l, i));
          load(x, &X(v, i));
        }
        map_lanes(
            x, [](T a) { return with_sign<S>(a, Pivot::subtracts); }, x);
        store(&factors(v, i), x);
      }
    }
  }
};

/// B ← A⁻¹B or A*B for a triangle of at most host_depth rows. Slivers of Bᵀ are solved in a buffer, where all
/// but the last few terms of each row are a product on the register tiles.
template <class Pivot, class T>
void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) {
  using S = typename Pivot::algebra;
  if (A.rows > tuning::host_direct_triangle && A.column_stride != 1) {
    auto const copied = scratch_matrix<T>(Use::triangle, A.rows, A.rows);
    copy(A, copied);
    A = copied.as_const();
  }
  bool const upper = triangle == Triangle::upper;
  auto const L = upper ? A.reversed() : A;
  Index const lanes = leaf_lanes<T>(active_isa());
  Index const width = lanes_of<T>(active_isa()) * tile_of(active_isa()).vectors;
  Index const group = Complex<T> ? L.rows : tuning::host_tile_columns;
  T* const slivers = host_buffer(Use::slivers).get<T>(2 * width * L.rows);

  for (Index j = 0; j < B.columns; j += width) {
    auto const part = B(all, B.all_columns().block(j, width)).transposed();
    Index const height = round_up(part.rows, lanes);
    auto const sliver = column_major(slivers, height, L.rows, height);
    auto const factors = column_major(slivers + height * L.rows, height, L.rows, height);
    if (height > part.rows) fill(sliver(Range{height - lanes, height}, all), T(S::zero()));
    copy(part.as_const(), sliver(part.all_rows(), all));
    auto const X = upper ? sliver.transposed().upside_down().transposed() : sliver;
    for (Index i = 0; i < L.rows; i += group) {
      Range const I = L.all_rows().block(i, group);
      if (i > 0)
        multiply_packed<Opposite<S>>(factors.as_const().data, L(I, Range{0, i}).transposed(), X(all, I));
      dispatch<SolveRows<Pivot>>(L(I, I), diagonal, X(all, I), factors(all, I));
    }
    copy(sliver(part.all_rows(), all).as_const(), part);
  }
}

}  // namespace semielim::detail::simd
