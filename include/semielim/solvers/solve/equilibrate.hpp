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

template <class Exec, class T>
struct ScaledSystem {
  MatrixRef<T const> A;
  MatrixRef<T const> B;
  VectorView<Exec, Real<T>> row_scale;
  VectorView<Exec, Real<T>> column_scale;
  VectorView<Exec, int> side_shift;  ///< log₂ of S, which may be out of a floating-point number's range

  KOKKOS_FUNCTION T a(Index i, Index j) const { return A(i, j) * row_scale(i) * column_scale(j); }
  KOKKOS_FUNCTION T b(Index i, Index k) const { return shifted(B(i, k), row_shift(i) + side_shift(k)); }

  KOKKOS_FUNCTION int row_shift(Index i) const { return std::ilogb(row_scale(i)); }
  /// X(j, k) = Y(j, k) · 2^solution_shift(j, k)
  KOKKOS_FUNCTION int solution_shift(Index j, Index k) const {
    return std::ilogb(column_scale(j)) - side_shift(k);
  }
};

template <class R>
void require_finite(std::vector<R> const& sizes, char const* line, char const* matrix) {
  auto const bad = std::find_if(sizes.begin(), sizes.end(), [](R size) { return !std::isfinite(size); });
  if (bad == sizes.end()) return;
  throw std::invalid_argument(std::string("semielim::solve: ") + line + " " +
                              std::to_string(bad - sizes.begin() + 1) + " of " + matrix +
                              " holds a NaN or an infinity");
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

/// Scales rows and then columns to a largest entry near 1. A is square and not empty.
template <class Exec, class T>
ScaledSystem<Exec, T> equilibrate(Exec const& exec, MatrixRef<T const> A, MatrixRef<T const> B) {
  using R = Real<T>;
  Index const n = A.rows;
  auto const row_sizes = join_columns<Largest, R>(
      exec, n, n, KOKKOS_LAMBDA(Index j, Index i) { return largest_part(A(i, j)); });
  auto const side_sizes = join_columns<Largest, R>(
      exec, n, B.columns, KOKKOS_LAMBDA(Index i, Index k) { return largest_part(B(i, k)); });
  require_finite(row_sizes, "row", "A");
  require_finite(side_sizes, "column", "B");
  if (auto const zero = std::find(row_sizes.begin(), row_sizes.end(), R(0)); zero != row_sizes.end()) {
    throw singular_matrix("row " + std::to_string(zero - row_sizes.begin() + 1) + " is zero");
  }

  auto const row_scale = to_device(exec, "row_scale", scales_for(row_sizes));
  auto const column_sizes = join_columns<Largest, R>(
      exec, n, n, KOKKOS_LAMBDA(Index i, Index j) { return largest_part(A(i, j)) * row_scale(i); });
  ScaledSystem<Exec, T> system{
      A, B, row_scale, to_device(exec, "column_scale", scales_for(column_sizes)), {}};
  system.side_shift = to_device(exec, "side_shift", side_shifts(exec, system));
  return system;
}

}  // namespace semielim::detail::solving
