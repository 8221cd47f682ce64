#pragma once

// Elimination and substitution where the tile lies, for any value type, at any scope. Each ends with a
// barrier.

#include <semielim/algebra/rule.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/portable/scopes.hpp>

namespace semielim::detail::portable {

/// Entries of any kind that offers (i, j): a View, a MatrixRef, or a thread's own array.
template <class Entries>
struct Tile {
  Entries entries;
  int rows;
  int columns;
  bool by_rows;  ///< whether walking along a row is the better way through memory

  KOKKOS_FORCEINLINE_FUNCTION auto& operator()(int i, int j) const { return entries(i, j); }
};

template <class T>
KOKKOS_FORCEINLINE_FUNCTION Tile<MatrixRef<T>> tile_of(MatrixRef<T> X) {
  return {X, static_cast<int>(X.rows), static_cast<int>(X.columns), X.is_row_major()};
}

/// The thread that makes every step of a sequence, beside the scope that shares each one.
template <class Scope>
using Steps = std::conditional_t<Scope::unrolls, Scope, OneThread<>>;

/// X(i, j) ← X(i, j) ⊕ left(i) ⊗ X(row, j), in the rows top ≤ i < bottom and the columns from `first` on, but
/// for those that `skips`.
template <class S, class Scope, class Matrix, class Left, class Skips>
KOKKOS_FORCEINLINE_FUNCTION void add_row(Scope const& scope, Matrix const& X, int row, int top, int bottom,
                                         int first, Left const& left, Skips const& skips) {
  auto const add = [&](int i, int j, Value<S> const& a, Value<S> const& b) {
    if (!skips(i, j)) X(i, j) = update<S>(X(i, j), a, b);
  };
  if (X.by_rows) {
    scope.each_along(top, bottom, first, X.columns,
                     [&](int i) { return [&, i, a = left(i)](int j) { add(i, j, a, X(row, j)); }; });
  } else {
    scope.each_along(first, X.columns, top, bottom,
                     [&](int j) { return [&, j, b = X(row, j)](int i) { add(i, j, left(i), b); }; });
  }
}

/// Exchanges two entries of column j. Registers cannot be indexed, so there every row from `first` on is a
/// candidate.
template <class Scope, class Matrix>
KOKKOS_FORCEINLINE_FUNCTION void swap_entries(Matrix const& X, int row, int other, int j, int first) {
  if constexpr (Scope::in_registers) {
    Scope::each(first, X.rows, [&](int i) {
      if (i == row) return;
      auto const upper = X(row, j);
      auto const lower = X(i, j);
      X(row, j) = i == other ? lower : upper;
      X(i, j) = i == other ? upper : lower;
    });
  } else {
    exchange(X(row, j), X(other, j));
  }
}

/// Makes `steps` steps, with the first pivot in row `diagonal` of column 0. One thread calls record(step,
/// row) if the rule swaps and `searches`. Returns the first step that failed, counted from 1, or 0.
template <class Rule, class Scope, class Matrix, class Record>
KOKKOS_FORCEINLINE_FUNCTION int eliminate(Scope const& scope, Matrix const& X, int diagonal, int steps,
                                          [[maybe_unused]] bool searches,
                                          [[maybe_unused]] Record const& record) {
  using S = typename Rule::algebra;
  using Pivot = typename Rule::Pivot;
  int failure = 0;
  Steps<Scope>::each(0, steps, [&](int k) SEMIELIM_INLINE_LAMBDA {
    int const row = diagonal + k;
    if constexpr (Rule::swaps) {
      if (searches) {
        int const best = scope.first_largest(row, X.rows, [&](int i) { return S::magnitude(X(i, k)); });
        scope.sync();  // Column k has been searched.
        scope.each(0, X.columns, [&](int j) { swap_entries<Scope>(X, row, best, j, row + 1); });
        scope.once([&] { record(k, best); });
        scope.sync();  // The pivot row is in place.
      }
    }
    if (failure == 0 && Pivot::fails(X(row, k))) failure = k + 1;
    Pivot const pivot = Pivot::of_column(X(row, k));
    int const top = Rule::jordan ? 0 : row + 1;
    scope.each(top, X.rows, [&](int i) {
      if (!Rule::jordan || i != row) X(i, k) = Rule::stored(pivot.right_of(X(i, k)));
    });
    scope.sync();  // The multipliers are in column k.
    add_row<S>(
        scope, X, row, top, X.rows, Rule::jordan ? 0 : k + 1,
        [&](int i) { return Rule::from_stored(X(i, k)); },
        [&](int i, int j) { return Rule::jordan && (i == row || j == k); });
    scope.sync();  // The other rows are updated, and the pivot row has been read.
    if constexpr (Rule::jordan) {
      scope.each(0, X.columns, [&](int j) { X(row, j) = j == k ? pivot.s : pivot.left_of(X(row, j)); });
      scope.sync();  // The pivot row is scaled.
    }
  });
  return failure;
}

/// B ← A⁻¹B or A*⊗B, for the triangle whose entries are a(i, k).
template <class Pivot, class Scope, class Entry, class Matrix>
KOKKOS_FORCEINLINE_FUNCTION void substitute(Scope const& scope, Triangle triangle, Diagonal diagonal,
                                            Entry const& a, Matrix const& B) {
  using S = typename Pivot::algebra;
  bool const lower = triangle == Triangle::lower;
  Steps<Scope>::each(0, B.rows, [&](int turn) SEMIELIM_INLINE_LAMBDA {
    int const k = lower ? turn : B.rows - 1 - turn;
    if (diagonal == Diagonal::stored) {
      Pivot const pivot(a(k, k));
      scope.each(0, B.columns, [&](int j) { B(k, j) = pivot.left_of(B(k, j)); });
      scope.sync();  // Row k is solved.
    }
    add_row<S>(
        scope, B, k, lower ? k + 1 : 0, lower ? B.rows : k, 0,
        [&](int i) { return with_sign<S>(a(i, k), Pivot::subtracts); }, [](int, int) { return false; });
    scope.sync();  // The rows still to be solved have taken in row k.
  });
}

/// B ← op(A)⁻¹B from the factors of A. partner(k) is the row that step k swapped with, if A was `swapped`.
template <class F, class Scope, class Factors, class Partner, class Matrix>
KOKKOS_FORCEINLINE_FUNCTION void solve(Scope const& scope, Op op, Factors const& LU, bool swapped,
                                       Partner const& partner, Matrix const& B) {
  auto const swap = [&](bool backwards) SEMIELIM_INLINE_LAMBDA {
    if (!swapped) return;
    scope.each(0, B.columns, [&](int j) SEMIELIM_INLINE_LAMBDA {
      Steps<Scope>::each(0, B.rows, [&](int turn) {
        int const k = backwards ? B.rows - 1 - turn : turn;
        swap_entries<Scope>(B, k, static_cast<int>(min_of<unsigned>(partner(k), B.rows - 1)), j, 0);
      });
    });
    scope.sync();  // The rows are swapped.
  };
  if (op == Op::none) {
    swap(false);
    substitute<Dividing<F>>(scope, Triangle::lower, Diagonal::unit, LU, B);
    substitute<Dividing<F>>(scope, Triangle::upper, Diagonal::stored, LU, B);
    return;
  }
  auto const turned = [&](int i, int k) { return op == Op::adjoint ? conjugate(LU(k, i)) : LU(k, i); };
  substitute<Dividing<F>>(scope, Triangle::lower, Diagonal::stored, turned, B);
  substitute<Dividing<F>>(scope, Triangle::upper, Diagonal::unit, turned, B);
  swap(true);
}

}  // namespace semielim::detail::portable
