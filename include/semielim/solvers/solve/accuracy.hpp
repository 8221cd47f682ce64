#pragma once

#include <semielim/solvers/solve/refine.hpp>

namespace semielim {

/// How far a solution can be trusted, in the measures of LAPACK's gesvx.
struct accuracy {
  /// The least relative change to each entry of A and B that makes x exact; the largest over the columns.
  double backward_error = 0;
  /// An estimated bound on max |x − exact| / max |x|, which holds for every column.
  double error_bound = 0;
  /// An estimate of 1 / (‖A‖₁ ‖A⁻¹‖₁), for the equilibrated A.
  double rcond = 1;
  /// max |a_ij| / max |u_ij| for the equilibrated A. It is a reciprocal: far below 1 means much growth.
  double pivot_growth = 1;
  int refinements = 0;
  /// Whether x came from factors in a narrower type.
  bool mixed_precision = false;
};

template <class View>
struct solution : accuracy {
  View x;
};

namespace detail::solving {

template <class Exec, class T, class Low>
double error_bound(Exec const& exec, ScaledSystem<Exec, T> const& system, Factors<Exec, Low> const& factors,
                   MatrixRef<T> X, Residuals<Exec, T> const& residuals) {
  using R = Real<T>;
  Index const n = X.rows;
  std::vector<R> const c = normalised(to_host(exec, system.column_scale));
  auto const scales = to_device(exec, c);
  auto const y = scaled_solution(exec, system, X);
  auto const norms = joined_columns<Largest, R>(
      exec, n, X.columns, KOKKOS_LAMBDA(Index j, Index k) { return modulus(y(j, k)) * scales(j); }, true);
  auto const r = residuals.r;
  auto const w = residuals.w;
  auto const f = join_columns<Largest, R>(
      exec, X.columns, n,
      KOKKOS_LAMBDA(Index k, Index i) { return residual_bound(r(i, k), w(i, k), n, norms(k)); }, false);
  return estimate_error<T>(c, f, [&](bool adjoint, std::vector<T> x) {
    return inverse_times(exec, factors, system.op, adjoint, std::move(x));
  });
}

/// X holds the first columns of the solutions that have those residuals.
template <class Exec, class T, class Low>
accuracy accuracy_of(Exec const& exec, ScaledSystem<Exec, T> const& system, Factors<Exec, Low> const& factors,
                     MatrixRef<T> X, Residuals<Exec, T> residuals) {
  residuals.componentwise.resize(X.columns);
  return {largest(residuals.componentwise),
          error_bound(exec, system, factors, X, residuals),
          factors.rcond,
          factors.pivot_growth,
          residuals.refinements,
          !std::is_same_v<T, Low>};
}

/// X ← op(A)⁻¹B. If the residual stays large, A is factored again with its columns in another order.
template <class Exec, class T>
accuracy solve_with(Exec const& exec, ScaledMatrix<Exec, T> const& matrix, Factors<Exec, T> factors,
                    ScaledSystem<Exec, T> const& system, MatrixRef<T> X) {
  double const allowed = most_error<Real<T>>(X.rows);
  for (;; factors = factor_stably(exec, matrix, factors.attempt + 1)) {
    require_regular(factors);
    auto const residuals = solve_and_refine(exec, system, factors, X);
    // The test is normwise, because rounding noise where x has a zero can make a componentwise error of 1.
    if (largest(residuals.normwise) <= allowed) return accuracy_of(exec, system, factors, X, residuals);
  }
}

}  // namespace detail::solving
}  // namespace semielim
