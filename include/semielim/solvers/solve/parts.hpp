#pragma once

// What a factorization derives from its factors.

#include <numbers>

#include <semielim/solvers/solve/accuracy.hpp>

namespace semielim {

/// A determinant as sign · exp(log_modulus), which does not overflow. For a singular matrix they are 0 and
/// −∞.
template <class T>
struct log_determinant_of {
  T sign;
  double log_modulus;
};

namespace detail::solving {

inline bool is_odd(std::vector<int> order) {
  bool odd = false;
  for (int k = 0; k < std::ssize(order); ++k) {
    for (; order[k] != k; odd = !odd) std::swap(order[k], order[order[k]]);
  }
  return odd;
}

template <class Exec, class T>
std::vector<T> diagonal_of(Exec const& exec, MatrixView<Exec, T> const& LU) {
  auto const diagonal = fresh<VectorView<Exec, T>>("diagonal", LU.extent(0));
  for_each_entry(
      exec, "semielim::solve::diagonal", LU.extent(0), 1,
      KOKKOS_LAMBDA(Index k, Index) { diagonal(k) = LU(k, k); });
  return to_host(exec, diagonal);
}

/// L with its unit diagonal, or U.
template <class F, class Exec, class T>
MatrixView<Exec, T> triangle_of(Exec const& exec, MatrixView<Exec, T> const& LU, Triangle triangle) {
  auto part = fresh<MatrixView<Exec, T>>("triangle", LU.extent(0), LU.extent(1));
  for_each_entry(
      exec, "semielim::solve::triangle", LU.extent(0), LU.extent(1), KOKKOS_LAMBDA(Index i, Index j) {
        bool const lower = triangle == Triangle::lower;
        part(i, j) = lower == (i > j) ? LU(i, j) : lower && i == j ? T(F::one()) : T(F::zero());
      });
  return part;
}

/// The matrix with a 1 at (k, order[k]).
template <class F, class Exec, class T = Value<F>>
MatrixView<Exec, T> permutation_of(Exec const& exec, std::vector<int> const& order) {
  auto const ones = to_device(exec, order);
  auto P = fresh<MatrixView<Exec, T>>("permutation", order.size(), order.size());
  for_each_entry(
      exec, "semielim::solve::permutation", order.size(), order.size(),
      KOKKOS_LAMBDA(Index k, Index j) { P(k, j) = ones(k) == j ? F::one() : F::zero(); });
  exec.fence();  // `ones` is freed next.
  return P;
}

/// A copy of the matrix, its scales and its factors, and what needs all three.
template <class Exec, class T>
struct Factored {
  Factored(Exec const& instance, MatrixRef<T const> A);
  accuracy solve(Op op, MatrixRef<T const> B, MatrixRef<T> X) const;
  MatrixView<Exec, T> inverse() const;
  MatrixView<Exec, T> triangle(Triangle which) const;

  /// The determinant, as a value of modulus 0 or about 1 and a power of two.
  std::pair<T, Index> determinant() const;

  Exec exec;
  MatrixView<Exec, T> copy;
  ScaledMatrix<Exec, T> matrix;
  Factors<Exec, T> factors;
};

template <class View>
auto square(char const* routine, View const& A) {
  auto const a = matrix_ref(A).as_const();
  require_extents(a.rows == a.columns, routine, "A must be square", {{"A", a}});
  return a;
}

/// A product with one() reduces a residue, and changes nothing else that is finite.
template <class F>
struct ReducedCopy {
  MatrixRef<Value<F> const> from;
  MatrixRef<Value<F>> to;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    to(i, j) = F::mul(F::one(), from(i, j));
  }
};

template <class F, class Exec, class T = Value<F>>
void copy_into(Exec const& exec, MatrixRef<T const> from, MatrixRef<T> to) {
  for_each_entry(exec, "semielim::solve::copy", from.rows, from.columns, ReducedCopy<F>{from, to},
                 from.is_row_major());
}

template <class F, class Exec, class T = Value<F>>
MatrixView<Exec, T> copy_of(Exec const& exec, MatrixRef<T const> A) {
  auto copy = fresh<MatrixView<Exec, T>>("copy", A.rows, A.columns);
  copy_into<F>(exec, A, matrix_ref(copy));
  return copy;
}

template <class Exec, class T>
Factored<Exec, T>::Factored(Exec const& instance, MatrixRef<T const> A)
    : exec(instance), copy(copy_of<plus_times<T>>(exec, A)) {
  factors.rcond = 1;
  if (A.empty()) return;
  matrix = equilibrate(exec, matrix_ref(copy).as_const());
  factors = factor_stably(exec, matrix, 0);
}

template <class Exec, class T>
accuracy Factored<Exec, T>::solve(Op op, MatrixRef<T const> B, MatrixRef<T> X) const {
  return B.rows == 0 ? accuracy{} : solve_with(exec, matrix, factors, system_of(exec, matrix, op, B), X);
}

/// A⁻¹ = C Q (Pᵀ L U)⁻¹ R
template <class Exec, class T>
MatrixView<Exec, T> Factored<Exec, T>::inverse() const {
  require_regular(factors);
  Index const n = copy.extent(0);
  auto const scaled = copy_of<plus_times<T>>(exec, matrix_ref(factors.LU).as_const());
  getri(exec, scaled, factors.ipiv);
  auto X = fresh<MatrixView<Exec, T>>("inverse", n, n);
  auto const order = factors.order;
  auto const scales = matrix;
  for_each_entry(
      exec, "semielim::solve::unscale", n, n, KOKKOS_LAMBDA(Index i, Index j) {
        X(order(i), j) = shifted(scaled(i, j),
                                 std::ilogb(scales.column_scale(order(i))) + std::ilogb(scales.row_scale(j)));
      });
  auto const sizes = join_columns<Largest, Real<T>>(exec, n, n, LargestPartOf<T>{matrix_ref(X).as_const()});
  if (!std::isfinite(largest(sizes))) throw no_answer("the inverse overflows its type");
  return X;
}

/// With R and C in the factors' order, P A Q = (R⁻¹ L R) (R⁻¹ U C⁻¹).
template <class Exec, class T>
MatrixView<Exec, T> Factored<Exec, T>::triangle(Triangle which) const {
  auto part = triangle_of<plus_times<T>>(exec, factors.LU, which);
  auto const rows = factors.rows;
  auto const columns = factors.order;
  auto const scales = matrix;
  for_each_entry(
      exec, "semielim::solve::unscale", part.extent(0), part.extent(1), KOKKOS_LAMBDA(Index i, Index j) {
        int const right = which == Triangle::lower ? std::ilogb(scales.row_scale(rows(j)))
                                                   : -std::ilogb(scales.column_scale(columns(j)));
        part(i, j) = shifted(part(i, j), right - std::ilogb(scales.row_scale(rows(i))));
      });
  exec.fence();
  return part;
}

template <class Exec, class T>
std::pair<T, Index> Factored<Exec, T>::determinant() const {
  if (factors.singular_column > 0) return {T(0), 0};
  T value(is_odd(to_host(exec, factors.rows)) != is_odd(to_host(exec, factors.order)) ? -1 : 1);
  Index exponent = 0;
  auto const normalised = [&](T const& a) {
    int const shift = std::ilogb(largest_part(a));
    exponent += shift;
    return shifted(a, -shift);
  };
  for (T const& pivot : diagonal_of(exec, factors.LU)) value = normalised(value * normalised(pivot));
  for (Real<T> const scale : to_host(exec, matrix.row_scale)) exponent -= std::ilogb(scale);
  for (Real<T> const scale : to_host(exec, matrix.column_scale)) exponent -= std::ilogb(scale);
  return {value, exponent};
}

}  // namespace detail::solving
}  // namespace semielim
