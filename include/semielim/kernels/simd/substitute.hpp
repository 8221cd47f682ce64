#pragma once

// Triangular substitution on one thread.

#include <semielim/algebra/rule.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/simd/product.hpp>

namespace semielim::detail::simd {

/// Solves a few rows, each of which is a column of X, once the rows before them have been added in. `factors`
/// gets the solution with the sign in which later rows add it.
template <class Pivot>
struct SolveRows {
  using S = typename Pivot::algebra;
  using T = Value<S>;

  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> L, Diagonal diagonal, MatrixRef<T> X,
                                  MatrixRef<T> factors) {
    constexpr int lanes = lanes_of<T>(isa);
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
        if (diagonal == Diagonal::stored && pivot.multiplies())
          scale_lanes<typename Pivot::transposed>(x, x, pivot.s);
        store(&X(v, i), x);
        if (!pivot.multiplies()) {
          for (Index l = v; l < v + lanes; ++l) X(l, i) = pivot.left_of(X(l, i));
          load(x, &X(v, i));
        }
        sign_lanes<S, Pivot::subtracts>(x, x);
        store(&factors(v, i), x);
      }
    }
  }
};

/// x ← A⁻¹x or A*x for one contiguous column. Each entry of A is used once, so it is read where it lies: a
/// few rows are solved at a time, and all their other terms are a matrix–vector product.
template <class Pivot>
struct SolveColumn {
  using S = typename Pivot::algebra;
  using T = Value<S>;
  static constexpr int group = tuning::host_solved_rows;

  /// `signed_x` gets the solution with the sign in which other rows add it.
  template <Isa isa>
  SEMIELIM_INLINE static void run(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, T* x,
                                  T* signed_x) {
    bool const lower = triangle == Triangle::lower;
    bool const by_rows = A.row_stride != 1;
    for (Index done = 0; done < A.rows; done += group) {
      Range const I =
          lower ? A.all_rows().block(done, group) : Range{larger(0, A.rows - done - group), A.rows - done};
      Range const above{0, I.begin};
      Range const below{I.end, A.rows};
      Range const solved = lower ? above : below;
      Range const waiting = lower ? below : above;
      if (by_rows && !solved.empty())
        MatrixVector<S>::template run<isa>(A(I, solved), signed_x + solved.begin, x + I.begin);
      Index const first = lower ? I.begin : I.end - 1;
      solve_corner(diagonal, lower ? A(I, I) : A(I, I).reversed(), x + first, signed_x + first,
                   lower ? 1 : -1);
      if (!by_rows && !waiting.empty())
        MatrixVector<S>::template run<isa>(A(waiting, I), signed_x + I.begin, x + waiting.begin);
    }
  }

 private:
  /// The rows of x are `step` apart. The solved ones stay in registers.
  SEMIELIM_INLINE static void solve_corner(Diagonal diagonal, MatrixRef<T const> L, T* x, T* signed_x,
                                           Index step) {
    T solved[group] = {};
    SEMIELIM_UNROLL
    for (int i = 0; i < group; ++i) {
      if (i == L.rows) break;
      T sum = x[i * step];
      SEMIELIM_UNROLL
      for (int k = 0; k < i; ++k) sum = update<S>(sum, L(i, k), solved[k]);
      if (diagonal == Diagonal::stored) sum = Pivot(L(i, i)).left_of(sum);
      x[i * step] = sum;
      signed_x[i * step] = solved[i] = with_sign<S>(sum, Pivot::subtracts);
    }
  }
};

template <class Pivot, class T>
void substitute_columns(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) {
  auto const room = scratch_matrix<T>(Use::slivers, B.rows, 2);
  for (Index j = 0; j < B.columns; ++j) {
    for (Index i = 0; i < B.rows; ++i) room(i, 0) = B(i, j);
    dispatch<SolveColumn<Pivot>>(triangle, diagonal, A, &room(0, 0), &room(0, 1));
    for (Index i = 0; i < B.rows; ++i) B(i, j) = room(i, 0);
  }
}

/// B ← A⁻¹B or A*B for a triangle of at most host_depth rows. Slivers of Bᵀ are solved in a buffer, where all
/// but the last few terms of each row are a product on the register tiles.
template <class Pivot, class T>
void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) {
  using S = typename Pivot::algebra;
  if (B.columns <= tuning::host_few_columns && (A.row_stride == 1 || A.column_stride == 1))
    return substitute_columns<Pivot>(triangle, diagonal, A, B);
  if (A.rows > tuning::host_direct_triangle && A.column_stride != 1) {
    auto const copied = scratch_matrix<T>(Use::triangle, A.rows, A.rows);
    copy(A, copied);
    A = copied.as_const();
  }
  bool const upper = triangle == Triangle::upper;
  auto const L = upper ? A.reversed() : A;
  Index const lanes = lanes_of<T>(active_isa());
  Index const width = lanes * tile_of(active_isa()).vectors;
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
        multiply_block<Opposite<S>>(Slivers<T>{factors.data}, L(I, Range{0, i}).transposed(), X(all, I));
      dispatch<SolveRows<Pivot>>(L(I, I), diagonal, X(all, I), factors(all, I));
    }
    copy(sliver(part.all_rows(), all).as_const(), part);
  }
}

}  // namespace semielim::detail::simd
