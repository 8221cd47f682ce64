#pragma once

// A X = B becomes (R A C) Y = R B S with X = C Y S⁻¹. R, C and S are diagonal and hold powers of two, so
// scaling rounds nothing. The scaled system is never stored: its entries are computed from the caller's.

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include <semielim/solvers/solve/errors.hpp>
#include <semielim/solvers/solve/joins.hpp>

namespace semielim::detail::solving {

/// A diagonal of powers of two.
template <class R>
struct Scales {
  R const* at = nullptr;
  R most = 1;

  KOKKOS_FORCEINLINE_FUNCTION R operator()(Index i) const { return at[i]; }
  KOKKOS_FORCEINLINE_FUNCTION int exponent(Index i) const { return exponent_of(at[i]); }
  /// Over the largest, which changes no ratio.
  KOKKOS_FORCEINLINE_FUNCTION R normalised(Index i) const { return at[i] / most; }
};

template <class Exec, class R>
Scales<R> scales_in(Room<Exec>& room, std::vector<R> const& scales) {
  return {to_device(room, scales), largest(scales)};
}

/// Â = R A C
template <class T>
struct ScaledMatrix {
  MatrixRef<T const> A;
  Scales<Real<T>> row_scale;
  Scales<Real<T>> column_scale;
  bool conjugated = false;
  double one_norm = 0;
  double largest = 0;  ///< of its entries
  Index zero_row = 0;  ///< the first, counted from 1

  KOKKOS_FORCEINLINE_FUNCTION T a(Index i, Index j) const {
    return (Complex<T> && conjugated ? conjugate(A(i, j)) : A(i, j)) * row_scale(i) * column_scale(j);
  }

  /// The entries of op(Â), without the measures.
  ScaledMatrix applied(Op op) const {
    return op == Op::none ? *this : ScaledMatrix{A.transposed(), column_scale, row_scale, op == Op::adjoint};
  }
};

template <class T>
struct ScaledSystem : ScaledMatrix<T> {
  Op op;  ///< that has been applied to the matrix
  MatrixRef<T const> B;
  int const* side_shift;  ///< log₂ of S, which may be out of a floating-point number's range

  KOKKOS_FORCEINLINE_FUNCTION T b(Index i, Index k) const {
    return shifted(B(i, k), this->row_scale.exponent(i) + side_shift[k]);
  }

  /// X(j, k) = Y(j, k) · 2^solution_shift(j, k)
  KOKKOS_FORCEINLINE_FUNCTION int solution_shift(Index j, Index k) const {
    return this->column_scale.exponent(j) - side_shift[k];
  }
};

template <class R>
void require_finite(std::vector<R> const& sizes, char const* line, char const* matrix) {
  auto const bad = std::find_if(sizes.begin(), sizes.end(), [](R size) { return !std::isfinite(size); });
  if (bad == sizes.end()) return;
  throw not_finite(std::string(line) + " " + std::to_string(bad - sizes.begin() + 1) + " of " + matrix);
}

/// The powers of two that bring each size into [1, 2). Sizes within a factor of ten of each other all get
/// the same one: as in LAPACK's laqge, a matrix that is well scaled keeps its pivots and its condition.
template <class R>
std::vector<R> scales_for(std::vector<R> sizes) {
  auto const [least, most] = std::minmax_element(sizes.begin(), sizes.end());
  if (*least >= *most / 10) std::fill(sizes.begin(), sizes.end(), R{*most});
  for (R& size : sizes) size = shifted(R(1), -exponent_of(std::max(size, std::numeric_limits<R>::min())));
  return sizes;
}

/// The exponent of an entry of R B. It counts from far below the range, so that 0 is left for a zero.
template <class T>
struct SideExponent {
  static constexpr int origin = 4 * std::numeric_limits<Real<T>>::min_exponent;
  static constexpr int not_finite = Limits<int>::top;

  MatrixRef<T const> B;
  Scales<Real<T>> row_scale;

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Index i, Index k) const {
    Real<T> const size = largest_part(B(i, k));
    if (!(size < Limits<Real<T>>::top)) return not_finite;
    return size == 0 ? 0 : exponent_of(size) + row_scale.exponent(i) - origin;
  }
};

template <class R>
struct ColumnSize {
  R largest = 0;
  R total = 0;

  KOKKOS_FORCEINLINE_FUNCTION static ColumnSize join(ColumnSize a, ColumnSize b) {
    return {max_of(a.largest, b.largest), a.total + b.total};
  }
};

template <class T>
struct SizeInScaledRow {
  static constexpr bool passes_over_A = true;
  MatrixRef<T const> A;
  Real<T> const* row_scale;

  KOKKOS_FORCEINLINE_FUNCTION ColumnSize<Real<T>> operator()(Index i, Index j) const {
    Real<T> const size = modulus(A(i, j) * row_scale[i]);
    return {size, size};
  }
};

/// Scales rows and then columns to a largest entry near 1. A is square and not empty.
template <class Exec, class T>
ScaledMatrix<T> equilibrate(Room<Exec>& room, MatrixRef<T const> A) {
  using R = Real<T>;
  Index const n = A.rows;
  auto const row_sizes =
      join_columns<Largest, R>(room, n, n, LargestPartOf<T>{A.transposed()}, A.is_row_major());
  require_finite(row_sizes, "row", "A");
  auto const row_scale = scales_in(room, scales_for(row_sizes));
  auto const columns = join_columns<ColumnSize<R>, ColumnSize<R>>(
      room, n, n, SizeInScaledRow<T>{A, row_scale.at}, !A.is_row_major());
  std::vector<R> scales(n);
  std::transform(columns.begin(), columns.end(), scales.begin(), [](auto column) { return column.largest; });
  scales = scales_for(std::move(scales));

  ScaledMatrix<T> matrix{A, row_scale, scales_in(room, scales)};
  for (Index j = n - 1; j >= 0; --j) {
    matrix.one_norm = std::max<double>(matrix.one_norm, columns[j].total * scales[j]);
    matrix.largest = std::max<double>(matrix.largest, columns[j].largest * scales[j]);
    if (row_sizes[j] == 0) matrix.zero_row = j + 1;
  }
  return matrix;
}

/// Lifts each small column of R B to the middle of the upper half of the exponent range, where neither it
/// nor its residual underflows. A large column stays, since lowering it could flush its small entries.
template <class Exec, class T>
ScaledSystem<T> system_of(Room<Exec>& room, ScaledMatrix<T> const& given, Op op, MatrixRef<T const> B) {
  using Exponent = SideExponent<T>;
  auto const matrix = given.applied(op);
  auto shifts = join_columns<Largest, int>(room, B.rows, B.columns, Exponent{B, matrix.row_scale});
  for (Index k = 0; k < B.columns; ++k) {
    if (shifts[k] == Exponent::not_finite) throw not_finite("column " + std::to_string(k + 1) + " of B");
    shifts[k] = std::max(0, std::numeric_limits<Real<T>>::max_exponent / 2 - (shifts[k] + Exponent::origin));
  }
  if (given.zero_row > 0) throw singular_matrix("row " + std::to_string(given.zero_row) + " is zero");
  return {matrix, op, B, to_device(room, shifts)};
}

}  // namespace semielim::detail::solving
