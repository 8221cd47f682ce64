#pragma once

// What a factorization derives from its factors.

#include <array>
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
std::vector<T> diagonal_of(Exec const& exec, MatrixRef<T> LU) {
  auto const diagonal = fresh<VectorView<Exec, T>>("diagonal", LU.rows);
  auto const entries = MatrixRef<T const>{LU.data, LU.rows, 1, LU.row_stride + LU.column_stride};
  copy_entries(exec, entries, matrix_ref(diagonal));
  return to_host(exec, diagonal);
}

template <class F, class T = Value<F>>
struct TriangleEntry {
  MatrixRef<T> LU;
  bool lower;
  MatrixRef<T> part;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    part(i, j) = lower == (i > j) ? LU(i, j) : lower && i == j ? T(F::one()) : T(F::zero());
  }
};

/// L with its unit diagonal, or U.
template <class F, class Exec, class T>
MatrixView<Exec, T> triangle_of(Exec const& exec, MatrixRef<T> LU, Triangle triangle) {
  auto part = fresh<MatrixView<Exec, T>>("triangle", LU.rows, LU.columns);
  for_each_entry(exec, "semielim::solve::triangle", LU.rows, LU.columns,
                 TriangleEntry<F>{LU, triangle == Triangle::lower, matrix_ref(part)});
  return part;
}

/// The matrix with a 1 at (k, order[k]).
template <class F, class Exec, class T = Value<F>>
MatrixView<Exec, T> permutation_of(Exec const& exec, std::vector<int> const& order) {
  Room room(exec);
  int const* const ones = to_device(room, order);
  auto P = fresh<MatrixView<Exec, T>>("permutation", order.size(), order.size());
  for_each_entry(
      exec, "semielim::solve::permutation", order.size(), order.size(),
      KOKKOS_LAMBDA(Index k, Index j) { P(k, j) = ones[k] == j ? F::one() : F::zero(); });
  exec.fence();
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

  std::vector<int> row_order() const { return to_host(exec, factors.rows.at, factors.LU.rows); }
  std::vector<int> column_order() const { return solving::column_order(factors.LU.rows, factors.attempt); }

  Exec exec;
  ScaledMatrix<T> matrix;
  Factors<T> factors;
  std::vector<typename Room<Exec>::Bytes> memory;  ///< that those two refer to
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
Factored<Exec, T>::Factored(Exec const& instance, MatrixRef<T const> A) : exec(instance) {
  factors.rcond = 1;
  if (A.empty()) return;
  Room room(exec, tuning::factorization_reserve(A.rows, sizeof(T)));
  auto const copy = room.template take<T>(A.rows, A.columns);
  copy_entries(exec, A, copy);
  matrix = equilibrate(room, copy.as_const());
  factors = factor_stably(room, matrix, 0);
  memory = room.memory();
}

template <class Exec, class T>
accuracy Factored<Exec, T>::solve(Op op, MatrixRef<T const> B, MatrixRef<T> X) const {
  if (B.rows == 0) return {};
  Room room(exec);
  auto const system = system_of(room, matrix, op, B);
  return solve_with(room, matrix, factors, system, X);
}

/// to(rows(i), j) ← from(i, j) · 2^(left.sign · log₂ left(i) + right.sign · log₂ right(j))
template <class T>
struct Unscale {
  struct Side {
    Scales<Real<T>> scales;
    Permutation order;
    int sign;

    KOKKOS_FORCEINLINE_FUNCTION int operator()(Index k) const { return sign * scales.exponent(order(k)); }
  };

  MatrixRef<T> from;
  Side left;
  Side right;
  Permutation rows;
  MatrixRef<T> to;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    to(rows(i), j) = shifted(from(i, j), left(i) + right(j));
  }
};

/// A⁻¹ = C Q (Pᵀ L U)⁻¹ R
template <class Exec, class T>
MatrixView<Exec, T> Factored<Exec, T>::inverse() const {
  using F = plus_times<T>;
  require_regular(factors);
  Index const n = factors.LU.rows;
  Room room(exec);
  auto const scaled = room.template take<T>(n, n);
  copy_entries(exec, factors.LU.as_const(), scaled);
  run_getri<F>(MachineFor<F, Exec>(exec, {2 * n, n}), scaled, factors.ipiv.as_const());
  auto X = fresh<MatrixView<Exec, T>>("inverse", n, n);
  for_each_entry(exec, "semielim::solve::unscale", n, n,
                 Unscale<T>{scaled,
                            {matrix.column_scale, factors.order, 1},
                            {matrix.row_scale, {}, 1},
                            factors.order,
                            matrix_ref(X)});
  auto const sizes = join_columns<Largest, Real<T>>(room, n, n, LargestPartOf<T>{matrix_ref(X).as_const()});
  if (!std::isfinite(largest(sizes))) throw no_answer("the inverse overflows its type");
  return X;
}

/// With R and C in the factors' order, P A Q = (R⁻¹ L R) (R⁻¹ U C⁻¹).
template <class Exec, class T>
MatrixView<Exec, T> Factored<Exec, T>::triangle(Triangle which) const {
  using Side = typename Unscale<T>::Side;
  auto result = triangle_of<plus_times<T>>(exec, factors.LU, which);
  auto const part = matrix_ref(result);
  Side const right = which == Triangle::lower ? Side{matrix.row_scale, factors.rows, 1}
                                              : Side{matrix.column_scale, factors.order, -1};
  for_each_entry(exec, "semielim::solve::unscale", part.rows, part.columns,
                 Unscale<T>{part, {matrix.row_scale, factors.rows, -1}, right, {}, part});
  exec.fence();
  return result;
}

template <class Exec, class T>
std::pair<T, Index> Factored<Exec, T>::determinant() const {
  if (factors.singular_column > 0) return {T(0), 0};
  T value(is_odd(row_order()) != is_odd(column_order()) ? -1 : 1);
  Index exponent = 0;
  auto const normalised = [&](T const& a) {
    int const shift = exponent_of(largest_part(a));
    exponent += shift;
    return shifted(a, -shift);
  };
  for (T const& pivot : diagonal_of(exec, factors.LU)) value = normalised(value * normalised(pivot));
  for (Real<T> const* const scales : std::array{matrix.row_scale.at, matrix.column_scale.at}) {
    for (Real<T> const scale : to_host(exec, scales, factors.LU.rows)) exponent -= exponent_of(scale);
  }
  return {value, exponent};
}

}  // namespace detail::solving
}  // namespace semielim
