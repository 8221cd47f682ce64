#pragma once

// What the engine hands to a machine. docs/architecture.md states the contract of each primitive.

#include <semielim/algebra/scalars.hpp>
#include <semielim/core/matrix_ref.hpp>

namespace semielim::detail {

/// A factor of a product C ← C ⊕ A⊗B.
template <class T>
struct Operand {
  MatrixRef<T const> matrix;
  bool negated = false;
  /// The matrix is part of C. It is read, and then set to zero() before the product is added.
  bool taken = false;
  /// The matrix in the machine's own format, sign included, if `prepare` made one.
  T const* packed = nullptr;

  KOKKOS_FUNCTION Operand transposed() const { return {matrix.transposed(), negated, taken}; }
  KOKKOS_FUNCTION Operand operator()(Range i, Range j) const { return {matrix(i, j), negated, taken}; }

  /// For a taken operand, and for a kernel that moves both ways with one type.
  KOKKOS_FUNCTION MatrixRef<T> writable() const {
    return {const_cast<T*>(matrix.data), matrix.rows, matrix.columns, matrix.row_stride,
            matrix.column_stride};
  }
};

template <class T>
Operand<std::remove_const_t<T>> operand(MatrixRef<T> matrix, bool negated = false) {
  return {matrix.as_const(), negated};
}

template <class T>
Operand<T> taken(MatrixRef<T> matrix, bool negated = false) {
  return {matrix.as_const(), negated, true};
}

/// A matrix under elimination, and where its pivots are recorded.
template <class T>
struct Problem {
  MatrixRef<T> X;
  MatrixRef<int> ipiv;  ///< one column; unused if the rule does not swap
  int* info = nullptr;  ///< the first pivot that failed, from 1
  Index origin = 0;     ///< the row of the whole matrix at which X starts

  /// The part from the diagonal entry (K.begin, K.begin) down to row `end`, in the columns K.
  KOKKOS_FUNCTION Problem corner(Range K, Index end) const {
    return {X(Range{K.begin, end}, K), ipiv.empty() ? ipiv : ipiv(K, all), info, origin + K.begin};
  }

  KOKKOS_FUNCTION void record_swap(Index k, Index row) const {
    ipiv(k, 0) = static_cast<int>(origin + row + 1);
  }

  KOKKOS_FUNCTION void record_failure(Index k) const {
    if (*info == 0) *info = static_cast<int>(origin + k + 1);
  }
};

/// The swaps of rows k and ipiv(k) − 1, for k in `steps`, in that order or its reverse.
struct Swaps {
  MatrixRef<int const> ipiv;
  Range steps;
  bool backwards = false;

  KOKKOS_FUNCTION Index row(Index turn) const {
    return backwards ? steps.end - 1 - turn : steps.begin + turn;
  }

  /// A device cannot refuse a caller's bad `ipiv`, but it stays inside the matrix of `rows` rows.
  KOKKOS_FUNCTION Index partner(Index turn, Index rows) const {
    return static_cast<Index>(min_of<std::uint64_t>(Index{ipiv(row(turn), 0)} - 1, rows - 1));
  }
};

/// A bit that a survey sets if some entry lies outside `S::restricted`.
inline constexpr int unrestricted_entry = 1;

/// Whether a survey was made, and allows the restricted algebra.
KOKKOS_INLINE_FUNCTION bool is_restricted(int const* found) {
  return found != nullptr && (*found & unrestricted_entry) == 0;
}

/// The integers that a machine lends to a call, in its own memory. They start as zero.
struct Cells {
  int before;  ///< what a survey of the input found
  int after;   ///< what a survey of the result found
  int info;    ///< for callers that pass none
};

/// Upper bounds for the products of one call, from which a machine sizes its workspace once.
struct Footprint {
  Index span;   ///< rows plus columns of the largest C
  Index depth;  ///< columns of the widest A
};

}  // namespace semielim::detail
