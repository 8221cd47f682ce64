#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include <semielim/solvers/solve/residuals.hpp>

namespace semielim::detail::solving {

/// Refines each column for as long as that halves its backward error, as LAPACK's gerfs does.
/// step(improving) corrects the columns that are flagged, and returns the errors of all. Returns the number
/// of steps after the first, which is the solve itself.
template <class R, class Step>
int refine_columns(Index columns, int most, Step const& step) {
  std::vector<int> improving(columns, 1);
  std::vector<R> previous(columns, std::numeric_limits<R>::max());
  for (int refinements = 0;; ++refinements) {
    std::vector<R> errors = step(improving);
    for (Index k = 0; k < columns; ++k) improving[k] = improving[k] && is_improving(errors[k], previous[k]);
    if (refinements == most || largest(improving) == 0) return refinements;
    previous = std::move(errors);
  }
}

template <class T>
struct StartSolution {
  ScaledSystem<T> system;
  MatrixRef<T> r;
  MatrixRef<T> X;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index k) const {
    X(i, k) = T(0);
    r(i, k) = system.b(i, k);
  }
};

/// X ← X + r in the caller's units, and y ← X in the scaled ones. Then r and w start again from b.
template <class T>
struct Correct {
  ScaledSystem<T> system;
  int const* improving;  ///< the columns that change, or none for all
  MatrixRef<T> r;
  MatrixRef<Real<T>> w;
  MatrixRef<T> X;
  MatrixRef<T> y;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index j, Index k) const {
    int const shift = system.solution_shift(j, k);
    if (improving == nullptr || improving[k] != 0) X(j, k) += shifted(r(j, k), shift);
    y(j, k) = shifted(X(j, k), -shift);
    r(j, k) = system.b(j, k);
    w(j, k) = plus_times<T>::magnitude(r(j, k));
  }
};

/// Solves into X, and refines it. X is held in the caller's units, so the errors are those of the very
/// numbers that are returned.
template <class Exec, class T, class Low>
Residuals<T> solve_and_refine(Room<Exec>& outer, ScaledSystem<T> const& system, Factors<Low> const& factors,
                              MatrixRef<T> X) {
  using R = Real<T>;
  int const most = std::is_same_v<T, Low> ? most_refinements : 20;
  Residuals<T> residuals{outer.template take<T>(X.rows, X.columns), outer.template take<R>(X.rows, X.columns),
                         outer.template take<Errors<R>>(X.columns).data};
  for_each_entry(outer.exec(), "semielim::solve::start", X.rows, X.columns,
                 StartSolution<T>{system, residuals.r, X});

  residuals.refinements = refine_columns<R>(X.columns, most, [&](std::vector<int> const& improving) {
    Room<Exec> room = outer;
    int const* const flags = std::ranges::count(improving, 0) > 0 ? to_device(room, improving) : nullptr;
    apply_inverse(room, factors, system.op, residuals.r);
    auto const y = room.template take<T>(X.rows, X.columns);
    for_each_entry(room.exec(), "semielim::solve::correct", X.rows, X.columns,
                   Correct<T>{system, flags, residuals.r, residuals.w, X, y});
    measure(room, system, y, residuals);
    std::vector<R> errors(X.columns);
    std::ranges::transform(residuals.errors, errors.begin(), &Errors<R>::componentwise);
    return errors;
  });
  return residuals;
}

}  // namespace semielim::detail::solving
