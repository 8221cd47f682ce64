#pragma once

#include <semielim/algebra/semiring.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::portable {

/// C ← C ⊕ A⊗B for any value type. Each work item keeps one small tile of C in registers.
template <class S>
struct Product {
  using T = Value<S>;
  static constexpr int side = tuning::portable_tile;

  MatrixRef<T const> A;
  MatrixRef<T const> B;
  MatrixRef<T> C;
  bool negated;

  Index items() const { return ceil_div(C.rows, side) * ceil_div(C.columns, side); }

  KOKKOS_FUNCTION void operator()(Index item) const {
    // Neighbouring items are neighbours in memory.
    Index const run = ceil_div(C.is_row_major() ? C.columns : C.rows, side);
    Range const I = C.all_rows().block((C.is_row_major() ? item / run : item % run) * side, side);
    Range const J = C.all_columns().block((C.is_row_major() ? item % run : item / run) * side, side);
    if (I.size() == side && J.size() == side) {
      tile<side>(A(I, All{}), B(All{}, J), C(I, J));
      return;
    }
    for (Index j = J.begin; j < J.end; ++j) {
      for (Index i = I.begin; i < I.end; ++i) {
        tile<1>(A(Range{i, i + 1}, All{}), B(All{}, Range{j, j + 1}), C(Range{i, i + 1}, Range{j, j + 1}));
      }
    }
  }

 private:
  template <int n>
  KOKKOS_FUNCTION void tile(MatrixRef<T const> a, MatrixRef<T const> b, MatrixRef<T> c) const {
    T sums[n * n];
    SEMIELIM_UNROLL
    for (int e = 0; e < n * n; ++e) sums[e] = c(e % n, e / n);
    for (Index k = 0; k < a.columns; ++k) {
      SEMIELIM_UNROLL
      for (int j = 0; j < n; ++j) {
        T const factor = with_sign<S>(b(k, j), negated);
        SEMIELIM_UNROLL
        for (int i = 0; i < n; ++i) sums[j * n + i] = update<S>(sums[j * n + i], a(i, k), factor);
      }
    }
    SEMIELIM_UNROLL
    for (int e = 0; e < n * n; ++e) c(e % n, e / n) = sums[e];
  }
};

/// to ← from, and then from ← zero().
template <class S>
struct Take {
  MatrixRef<Value<S>> from;
  MatrixRef<Value<S>> to;

  KOKKOS_FUNCTION void operator()(Index item) const {
    Index const i = item % to.rows;
    Index const j = item / to.rows;
    to(i, j) = from(i, j);
    from(i, j) = S::zero();
  }
};

}  // namespace semielim::detail::portable
