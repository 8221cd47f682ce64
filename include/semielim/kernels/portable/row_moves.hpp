#pragma once

// Row swaps and triangular substitution, one column to a work item.

#include <semielim/core/options.hpp>
#include <semielim/kernels/portable/leaf.hpp>

namespace semielim::detail::portable {

template <class T>
struct SwapRows {
  MatrixRef<T> X;
  Swaps swaps;

  KOKKOS_FUNCTION void operator()(Index j) const {
    for (Index turn = 0; turn < swaps.steps.size(); ++turn) {
      exchange(X(swaps.row(turn), j), X(swaps.partner(turn, X.rows), j));
    }
  }
};

/// B ← L⁻¹B or L*B for a lower triangle.
template <class Pivot>
struct Substitute {
  using S = typename Pivot::algebra;
  using T = Value<S>;

  MatrixRef<T const> L;
  Diagonal diagonal;
  MatrixRef<T> B;

  KOKKOS_FUNCTION void operator()(Index j) const {
    for (Index i = 0; i < L.rows; ++i) {
      T x = B(i, j);
      for (Index k = 0; k < i; ++k) x = update<S>(x, with_sign<S>(L(i, k), Pivot::subtracts), B(k, j));
      B(i, j) = diagonal == Diagonal::stored ? Pivot(L(i, i)).left_of(x) : x;
    }
  }
};

}  // namespace semielim::detail::portable
