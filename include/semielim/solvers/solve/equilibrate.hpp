#pragma once

// A X = B becomes (R A C) Y = R B S with X = C Y S⁻¹. R, C and S are diagonal and hold powers of two, so
// scaling rounds nothing. The scaled system is never stored: its entries are computed from the caller's.

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include <semielim/solvers/solve/entries.hpp>
#include <semielim/solvers/solve/errors.hpp>

namespace semielim::detail::solving {

/// Â = R A C
template <class Exec, class T>
struct ScaledMatrix {
  MatrixRef<T const> A;
  VectorView<Exec, Real<T>> row_scale;
  VectorView<Exec, Real<T>> column_scale;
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

template <class Exec, class T>
struct ScaledSystem : ScaledMatrix<Exec, T> {
  Op op;  ///< that has been applied to the matrix
  MatrixRef<T const> B;
  VectorView<Exec, int> side_shift;  ///< log₂ of S, which may be out of a floating-point number's range

  KOKKOS_FUNCTION T b(Index i, Index k) const { return shifted(B(i, k), row_shift(i) + side_shift(k)); }

  KOKKOS_FUNCTION int row_shift(Index i) const { return std::ilogb(this->row_scale(i)); }
  /// X(j, k) = Y(j, k) · 2^solution_shift(j, k)
  KOKKOS_FUNCTION int solution_shift(Index j, Index k) const {
    return std::ilogb(this->column_scale(j)) - side_shift(k);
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
  for (R& size : sizes) size = std::ldexp(R(1), -std::ilogb(std::max(size, std::numeric_limits<R>::min())));
  return sizes;
}

/// Lifts each small column of R B to the middle of the upper half of the exponent range, where neither it
/// nor its residual underflows. A large column stays, since lowering it could flush its small entries.
template <class Exec, class T>
std::vector<int> side_shifts(Exec const& exec, ScaledSystem<Exec, T> const& system) {
  // Exponents count from far below the range, so that they are positive and 0 is left for a zero.
  int const origin = 4 * std::numeric_limits<Real<T>>::min_exponent;
  std::vector<int> shifts = join_columns<Largest, int>(
      exec, system.B.rows, system.B.columns, KOKKOS_LAMBDA(Index i, Index k) {
        Real<T> const size = largest_part(system.B(i, k));
        return size == 0 ? 0 : std::ilogb(size) + system.row_shift(i) - origin;
      });
  for (int& shift : shifts) {
    shift = std::max(0, std::numeric_limits<Real<T>>::max_exponent / 2 - (shift + origin));
  }
  return shifts;
}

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
  MatrixRef<T const> A;
  Real<T> const* row_scale;

  KOKKOS_FORCEINLINE_FUNCTION ColumnSize<Real<T>> operator()(Index i, Index j) const {
    Real<T> const size = modulus(A(i, j) * row_scale[i]);
    return {size, size};
  }
};

/// Scales rows and then columns to a largest entry near 1. A is square and not empty.
template <class Exec, class T>
ScaledMatrix<Exec, T> equilibrate(Exec const& exec, MatrixRef<T const> A) {
  using R = Real<T>;
  Index const n = A.rows;
  auto const row_sizes =
      join_columns<Largest, R>(exec, n, n, LargestPartOf<T>{A.transposed()}, A.is_row_major());
  require_finite(row_sizes, "row", "A");
  auto const row_scale = to_device(exec, scales_for(row_sizes));
  auto const columns = join_columns<ColumnSize<R>, ColumnSize<R>>(
      exec, n, n, SizeInScaledRow<T>{A, row_scale.data()}, !A.is_row_major());
  std::vector<R> scales(n);
  std::transform(columns.begin(), columns.end(), scales.begin(), [](auto column) { return column.largest; });
  scales = scales_for(scales);

  ScaledMatrix<Exec, T> matrix{A, row_scale, to_device(exec, scales)};
  for (Index j = n - 1; j >= 0; --j) {
    matrix.one_norm = std::max<double>(matrix.one_norm, columns[j].total * scales[j]);
    matrix.largest = std::max<double>(matrix.largest, columns[j].largest * scales[j]);
    if (row_sizes[j] == 0) matrix.zero_row = j + 1;
  }
  return matrix;
}

template <class Exec, class T>
ScaledSystem<Exec, T> system_of(Exec const& exec, ScaledMatrix<Exec, T> const& matrix, Op op,
                                MatrixRef<T const> B) {
  auto const sizes = join_columns<Largest, Real<T>>(exec, B.rows, B.columns, LargestPartOf<T>{B});
  require_finite(sizes, "column", "B");
  if (matrix.zero_row > 0) throw singular_matrix("row " + std::to_string(matrix.zero_row) + " is zero");
  ScaledSystem<Exec, T> system{matrix.applied(op), op, B, {}};
  system.side_shift = to_device(exec, side_shifts(exec, system));
  return system;
}

}  // namespace semielim::detail::solving
