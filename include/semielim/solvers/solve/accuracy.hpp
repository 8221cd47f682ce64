#pragma once

#include <semielim/solvers/solve/refine.hpp>

namespace semielim {

/// How far a solution can be trusted, in the measures of LAPACK's gesvx.
struct accuracy {
  /// The least relative change to each entry of A and B that makes x exact; the largest over the columns.
  double backward_error = 0;
  /// An estimated bound on max |x − exact| / max |x|, which holds for every column.
  double error_bound = 0;
  /// 1 / (‖A‖₁ ‖A⁻¹‖₁) for the equilibrated A, which is an estimate unless A is small.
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

template <class T>
struct ResidualBound {
  MatrixRef<T> r;
  MatrixRef<Real<T>> w;
  Errors<Real<T>> const* errors;

  KOKKOS_FORCEINLINE_FUNCTION Real<T> operator()(Index k, Index i) const {
    return residual_bound(r(i, k), w(i, k), r.rows, errors[k].solution);
  }
};

/// The terms of |op(Â)⁻¹| f, a row to each column.
template <class R, class Low>
struct ErrorTerm {
  static constexpr bool passes_over_A = true;
  MatrixRef<Low> inverse;
  Permutation from;
  R const* f;

  KOKKOS_FORCEINLINE_FUNCTION R operator()(Index k, Index j) const {
    return modulus(inverse(j, k)) * f[from(k)];
  }
};

template <class R>
struct KeepScaled {
  R* bounds;
  Scales<R> c;
  Permutation to;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index j, R sum) const { bounds[j] = sum * c.normalised(to(j)); }
};

/// The largest entry of C |op(Â)⁻¹| f, or an estimate of it, for the first `sides` columns.
template <class Exec, class T, class Low>
double error_bound(Room<Exec> room, ScaledSystem<T> const& system, Factors<Low> const& factors,
                   Residuals<T> const& residuals, Index sides) {
  using R = Real<T>;
  Index const n = residuals.r.rows;
  Op const op = system.op;
  R const* const f = joined_columns<Largest, R>(
      room, sides, n, ResidualBound<T>{residuals.r, residuals.w, residuals.measured}, false);
  if (factors.inverse.empty()) {
    return estimate_error<T>(normalised(to_host(room.exec(), system.column_scale.at, n)),
                             to_host(room.exec(), f, n), [&](bool adjoint, std::vector<T> x) {
                               return inverse_times(room, factors, op, adjoint, std::move(x));
                             });
  }
  auto const inverse = op == Op::none ? factors.inverse : factors.inverse.transposed();
  R* const bounds = room.template take<R>(n).data;
  for_each_join<Total, R>(room, n, n, ErrorTerm<R, Low>{inverse, factors.from(op), f}, op != Op::none,
                          KeepScaled<R>{bounds, system.column_scale, factors.to(op)});
  R const bound = largest(to_host(room.exec(), bounds, n));
  return std::isnan(bound) ? HUGE_VAL : bound;
}

/// Of the first `sides` of the solutions that have those residuals.
template <class Exec, class T, class Low>
accuracy accuracy_of(Room<Exec> const& room, ScaledSystem<T> const& system, Factors<Low> const& factors,
                     Residuals<T> const& residuals, Index sides) {
  return {residuals.backward_error(sides),
          error_bound(room, system, factors, residuals, sides),
          factors.rcond,
          factors.pivot_growth,
          residuals.refinements,
          !std::is_same_v<T, Low>};
}

/// X ← op(A)⁻¹B. If the residual stays large, A is factored again with its columns in another order.
template <class Exec, class T>
accuracy solve_with(Room<Exec> const& outer, ScaledMatrix<T> const& matrix, Factors<T> const& first,
                    ScaledSystem<T> const& system, MatrixRef<T> X) {
  for (int attempt = first.attempt;; ++attempt) {
    Room<Exec> room = outer;
    Factors<T> const factors = attempt == first.attempt ? first : factor_stably(room, matrix, attempt);
    attempt = factors.attempt;
    require_regular(factors);
    auto const residuals = solve_and_refine(room, system, factors, X);
    // The test is normwise, because rounding noise where x has a zero can make a componentwise error of 1.
    if (residuals.normwise_error() <= most_error<Real<T>>(X.rows))
      return accuracy_of(room, system, factors, residuals, X.columns);
  }
}

}  // namespace detail::solving
}  // namespace semielim
