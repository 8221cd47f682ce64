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

/// The error is at most C |Â⁻¹| f, where f = |r| + (n + 1) ε w covers the residual and its own rounding. Its
/// largest entry is ‖diag(f) Â⁻ᴴ C‖₁. Taking the largest f over the columns serves them all with one
/// estimate.
template <class Exec, class T, class Low>
double error_bound(Exec const& exec, ScaledSystem<Exec, T> const& system, Factors<Exec, Low> const& factors,
                   MatrixRef<T> X, Residuals<Exec, T> const& residuals) {
  using R = Real<T>;
  Index const n = X.rows;
  // C is normalised, which changes no ratio.
  std::vector<R> c = to_host(exec, system.column_scale);
  R const largest_scale = largest(c);
  for (R& scale : c) scale /= largest_scale;
  auto const scales = to_device(exec, c);
  auto const y = scaled_solution(exec, system, X);
  auto const norms = joined_columns<Largest, R>(
      exec, n, X.columns, KOKKOS_LAMBDA(Index j, Index k) { return modulus(y(j, k)) * scales(j); }, true);
  R const rounding = static_cast<R>(n + 1) * std::numeric_limits<R>::epsilon() / 2;
  auto const r = residuals.r;
  auto const w = residuals.w;
  auto const f = join_columns<Largest, R>(
      exec, X.columns, n,
      KOKKOS_LAMBDA(Index k, Index i) {
        return w(i, k) == 0 ? R(0) : (modulus(r(i, k)) + rounding * w(i, k)) / norms(k);
      },
      false);

  auto const scaled = [](std::vector<T> x, std::vector<R> const& by) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] *= by[i];
    return x;
  };
  double const bound = estimate_norm<T>(n, [&](bool adjoint, std::vector<T> const& x) {
    return scaled(inverse_times(exec, factors, system.op, !adjoint, scaled(x, adjoint ? f : c)),
                  adjoint ? c : f);
  });
  return std::isnan(bound) ? HUGE_VAL : bound;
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
