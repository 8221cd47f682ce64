#pragma once

// The portable machine's leaf, row swaps and substitution, as Kokkos kernels.

#include <semielim/kernels/portable/leaf.hpp>

namespace semielim::detail::portable {

/// Eliminates the columns K of a problem where they lie.
template <class Rule, class Scope, class T>
KOKKOS_FUNCTION void eliminate_columns(Scope const& scope, Problem<T> const& problem, Range K, Index steps,
                                       bool searches) {
  int const failure = eliminate<Rule>(scope, tile_of(problem.X(All{}, K)), K.begin, steps, searches,
                                      [&](int k, int row) { problem.record_swap(K.begin + k, row); });
  if (failure != 0) scope.once([&] { problem.record_failure(K.begin + failure - 1); });
}

template <class Rule, class T = typename Rule::T>
struct Leaf {
  Problem<T> problem;
  Range K;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member const& member) const {
    eliminate_columns<Rule>(Team<Member>{member}, problem, K, K.size(), true);
  }
};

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

/// One column to a work item.
template <class Pivot, class T = typename Pivot::T>
struct Substitute {
  Triangle triangle;
  Diagonal diagonal;
  MatrixRef<T const> A;
  MatrixRef<T> B;

  KOKKOS_FUNCTION void operator()(Index j) const {
    substitute<Pivot>(OneThread<>{}, triangle, diagonal, A, tile_of(B(All{}, Range{j, j + 1})));
  }
};

}  // namespace semielim::detail::portable
