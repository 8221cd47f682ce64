#pragma once

#include <limits>
#include <utility>
#include <vector>

#include <semielim/algebra/plus_times.hpp>
#include <semielim/solvers/getrs.hpp>
#include <semielim/solvers/multiply_add.hpp>
#include <semielim/solvers/solve/factors.hpp>

namespace semielim::detail::solving {

/// With r = b − Â y and w = |Â||y| + |b| in the scaled system, for each right-hand side:
template <class R>
struct BackwardErrors {
  std::vector<R> componentwise;  ///< max |r_i| / w_i, which is the same in the caller's system
  std::vector<R> normwise;       ///< max |r_i| / max w_i
};

/// Puts the scaled residuals of X into `r`.
template <class Exec, class T>
BackwardErrors<Real<T>> residuals(Exec const& exec, ScaledSystem<Exec, T> const& system, MatrixRef<T> X,
                                  MatrixView<Exec, T> const& r) {
  using R = Real<T>;
  using Field = plus_times<T>;
  Index const n = X.rows;
  Index const sides = X.columns;
  MatrixView<Exec, R> const w(unfilled("weights"), n, sides);
  for_each_entry(
      exec, "semielim::solve::start_residual", n, sides, KOKKOS_LAMBDA(Index i, Index k) {
        r(i, k) = system.b(i, k);
        w(i, k) = Field::magnitude(r(i, k));
      });

  // One panel of Â and |Â| at a time, so that neither is ever stored whole.
  Index const width = smaller(n, 256);
  MatrixView<Exec, T> const a(unfilled("panel"), n, width), minus_y(unfilled("y"), width, sides);
  MatrixView<Exec, R> const abs_a(unfilled("abs_panel"), n, width), abs_y(unfilled("abs_y"), width, sides);
  for (Index first = 0; first < n; first += width) {
    std::pair<Index, Index> const used(0, smaller(width, n - first));
    for_each_entry(
        exec, "semielim::solve::scale_panel", n, used.second, KOKKOS_LAMBDA(Index i, Index j) {
          a(i, j) = system.a(i, first + j);
          abs_a(i, j) = Field::magnitude(a(i, j));
        });
    for_each_entry(
        exec, "semielim::solve::scale_solution", used.second, sides, KOKKOS_LAMBDA(Index j, Index k) {
          minus_y(j, k) = -shifted(X(first + j, k), -system.solution_shift(first + j, k));
          abs_y(j, k) = Field::magnitude(minus_y(j, k));
        });
    using Kokkos::ALL, Kokkos::subview;
    multiply_add<Field>(exec, subview(a, ALL, used), subview(minus_y, used, ALL), r);
    multiply_add<plus_times<R>>(exec, subview(abs_a, ALL, used), subview(abs_y, used, ALL), w);
  }

  auto const weights = to_device(exec, "largest_weights",
                                 join_columns<Largest, R>(
                                     exec, n, sides, KOKKOS_LAMBDA(Index i, Index k) { return w(i, k); }));
  // An equation that holds exactly has no error, even if all its terms are zero.
  return {join_columns<Largest, R>(
              exec, n, sides,
              KOKKOS_LAMBDA(Index i, Index k) {
                return r(i, k) == T(0) ? R(0) : Field::magnitude(r(i, k)) / w(i, k);
              }),
          join_columns<Largest, R>(
              exec, n, sides, KOKKOS_LAMBDA(Index i, Index k) {
                return r(i, k) == T(0) ? R(0) : Field::magnitude(r(i, k)) / weights(k);
              })};
}

/// Solves into X, and refines each column for as long as that halves its backward error, as LAPACK's gerfs
/// does. X is held in the caller's units, so the errors are those of the very numbers that are returned.
template <class Exec, class T>
BackwardErrors<Real<T>> solve_and_refine(Exec const& exec, ScaledSystem<Exec, T> const& system,
                                         Factors<Exec, T> const& factors, MatrixRef<T> X) {
  using R = Real<T>;
  int const most_refinements = 5;
  MatrixView<Exec, T> const r(unfilled("residual"), X.rows, X.columns);
  for_each_entry(
      exec, "semielim::solve::start", X.rows, X.columns, KOKKOS_LAMBDA(Index i, Index k) {
        X(i, k) = T(0);
        r(i, k) = system.b(i, k);
      });

  std::vector<int> improving(X.columns, 1);
  std::vector<R> previous(X.columns, std::numeric_limits<R>::max());
  auto const order = factors.order;
  for (int step = 0;; ++step) {
    getrs(exec, Op::none, factors.LU, factors.ipiv, r);
    auto const corrected = to_device(exec, "improving", improving);
    for_each_entry(
        exec, "semielim::solve::correct", X.rows, X.columns, KOKKOS_LAMBDA(Index j, Index k) {
          if (corrected(k)) X(order(j), k) += shifted(r(j, k), system.solution_shift(order(j), k));
        });

    BackwardErrors<R> errors = residuals(exec, system, X, r);
    for (Index k = 0; k < X.columns; ++k) {
      R const error = errors.componentwise[k];
      improving[k] =
          improving[k] && error > std::numeric_limits<R>::epsilon() / 2 && error <= previous[k] / 2;
    }
    if (step == most_refinements || largest(improving) == 0) return errors;
    previous = errors.componentwise;
  }
}

}  // namespace semielim::detail::solving
