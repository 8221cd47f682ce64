#pragma once

#include <limits>
#include <utility>
#include <vector>

#include <semielim/algebra/plus_times.hpp>
#include <semielim/solvers/getrs.hpp>
#include <semielim/solvers/multiply_add.hpp>
#include <semielim/solvers/solve/factors.hpp>

namespace semielim::detail::solving {

/// The residuals r = b − Â y of the scaled system and their weights w = |Â||y| + |b|, for each right-hand
/// side.
template <class Exec, class T>
struct Residuals {
  MatrixView<Exec, T> r;
  MatrixView<Exec, Real<T>> w;
  std::vector<Real<T>> componentwise{};  ///< max |r_i| / w_i, which is the same in the caller's system
  std::vector<Real<T>> normwise{};       ///< max |r_i| / max w_i
  int refinements = 0;
};

/// Terms of the residuals and the weights of two right-hand sides.
template <class T>
struct TwoResiduals {
  T r[2] = {};
  Real<T> w[2] = {};

  KOKKOS_FORCEINLINE_FUNCTION TwoResiduals operator+(TwoResiduals const& b) const {
    return {{r[0] + b.r[0], r[1] + b.r[1]}, {w[0] + b.w[0], w[1] + b.w[1]}};
  }
};

template <class Exec, class T>
struct ResidualTerm {
  ScaledMatrix<Exec, T> matrix;
  TwoResiduals<T> const* factors;

  KOKKOS_FORCEINLINE_FUNCTION TwoResiduals<T> operator()(Index j, Index i) const {
    T const a = matrix.a(i, j);
    Real<T> const size = plus_times<T>::magnitude(a);
    TwoResiduals<T> const& y = factors[j];
    return {{a * y.r[0], a * y.r[1]}, {size * y.w[0], size * y.w[1]}};
  }
};

/// r ← r − Â y and w ← w + |Â||y|, in one pass over A for every two columns.
template <class Exec, class T>
void subtract_by_passes(Exec const& exec, ScaledSystem<Exec, T> const& system, MatrixView<Exec, T> const& y,
                        Residuals<Exec, T> const& to) {
  using Field = plus_times<T>;
  Index const n = y.extent(0);
  auto const r = to.r;
  auto const w = to.w;
  for (Index first = 0; first < static_cast<Index>(y.extent(1)); first += 2) {
    Index const count = smaller(2, y.extent(1) - first);
    auto const terms = temporary<TwoResiduals<T>>(exec, n);
    for_each_entry(
        exec, "semielim::solve::pair", n, 1, KOKKOS_LAMBDA(Index j, Index) {
          T const other = y(j, first + count - 1);
          terms(j) = {{y(j, first), other}, {Field::magnitude(y(j, first)), Field::magnitude(other)}};
        });
    auto const sums = joined_columns<Total, TwoResiduals<T>>(
        exec, n, n, ResidualTerm<Exec, T>{system, terms.data()}, system.A.is_row_major());
    for_each_entry(
        exec, "semielim::solve::subtract", n, count, KOKKOS_LAMBDA(Index i, Index k) {
          r(i, first + k) -= sums(i).r[k];
          w(i, first + k) += sums(i).w[k];
        });
  }
}

/// The same by products, for many columns.
template <class Exec, class T>
void subtract_by_products(Exec const& exec, ScaledSystem<Exec, T> const& system, MatrixView<Exec, T> const& y,
                          Residuals<Exec, T> const& to) {
  using R = Real<T>;
  using Field = plus_times<T>;
  Index const n = y.extent(0);
  Index const sides = y.extent(1);
  // One panel of Â and |Â| at a time, so that neither is ever stored whole.
  Index const width = smaller(n, tuning::solve_panel);
  auto const a = temporary<T>(exec, n, width), minus_y = temporary<T>(exec, width, sides);
  auto const abs_a = temporary<R>(exec, n, width), abs_y = temporary<R>(exec, width, sides);
  for (Index first = 0; first < n; first += width) {
    std::pair<Index, Index> const used(0, smaller(width, n - first));
    for_each_entry(
        exec, "semielim::solve::scale_panel", n, used.second, KOKKOS_LAMBDA(Index i, Index j) {
          a(i, j) = system.a(i, first + j);
          abs_a(i, j) = Field::magnitude(a(i, j));
        });
    for_each_entry(
        exec, "semielim::solve::scale_solution", used.second, sides, KOKKOS_LAMBDA(Index j, Index k) {
          minus_y(j, k) = -y(first + j, k);
          abs_y(j, k) = Field::magnitude(minus_y(j, k));
        });
    using Kokkos::ALL, Kokkos::subview;
    multiply_add<Field>(exec, subview(a, ALL, used), subview(minus_y, used, ALL), to.r);
    multiply_add<plus_times<R>>(exec, subview(abs_a, ALL, used), subview(abs_y, used, ALL), to.w);
  }
}

/// The solution of the scaled system.
template <class Exec, class T>
MatrixView<Exec, T> scaled_solution(Exec const& exec, ScaledSystem<Exec, T> const& system, MatrixRef<T> X) {
  auto y = temporary<T>(exec, X.rows, X.columns);
  for_each_entry(
      exec, "semielim::solve::scale_solution", X.rows, X.columns,
      KOKKOS_LAMBDA(Index j, Index k) { y(j, k) = shifted(X(j, k), -system.solution_shift(j, k)); });
  return y;
}

template <class Exec, class T>
void measure(Exec const& exec, ScaledSystem<Exec, T> const& system, MatrixRef<T> X,
             Residuals<Exec, T>& residuals) {
  using R = Real<T>;
  using Field = plus_times<T>;
  auto const r = residuals.r;
  auto const w = residuals.w;
  for_each_entry(
      exec, "semielim::solve::start_residual", X.rows, X.columns, KOKKOS_LAMBDA(Index i, Index k) {
        r(i, k) = system.b(i, k);
        w(i, k) = Field::magnitude(r(i, k));
      });
  auto const subtract =
      X.columns <= tuning::solve_passed_sides ? subtract_by_passes<Exec, T> : subtract_by_products<Exec, T>;
  subtract(exec, system, scaled_solution(exec, system, X), residuals);

  auto const weights = joined_columns<Largest, R>(
      exec, X.rows, X.columns, KOKKOS_LAMBDA(Index i, Index k) { return w(i, k); }, true);
  // An equation that holds exactly has no error, even if all its terms are zero.
  residuals.componentwise = join_columns<Largest, R>(
      exec, X.rows, X.columns, KOKKOS_LAMBDA(Index i, Index k) {
        return r(i, k) == T(0) ? R(0) : Field::magnitude(r(i, k)) / w(i, k);
      });
  residuals.normwise = join_columns<Largest, R>(
      exec, X.rows, X.columns, KOKKOS_LAMBDA(Index i, Index k) {
        return r(i, k) == T(0) ? R(0) : Field::magnitude(r(i, k)) / weights(k);
      });
}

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

/// X ← X + r in the caller's units, for the columns that are flagged.
template <class Exec, class T>
void correct(Exec const& exec, ScaledSystem<Exec, T> const& system, std::vector<int> const& flags,
             MatrixRef<T> r, MatrixRef<T> X) {
  auto const corrected = to_device(exec, flags);
  for_each_entry(
      exec, "semielim::solve::correct", X.rows, X.columns, KOKKOS_LAMBDA(Index j, Index k) {
        if (corrected(k)) X(j, k) += shifted(r(j, k), system.solution_shift(j, k));
      });
}

/// Solves into X, and refines it. X is held in the caller's units, so the errors are those of the very
/// numbers that are returned.
template <class Exec, class T, class Low>
Residuals<Exec, T> solve_and_refine(Exec const& exec, ScaledSystem<Exec, T> const& system,
                                    Factors<Exec, Low> const& factors, MatrixRef<T> X) {
  using R = Real<T>;
  int const most = std::is_same_v<T, Low> ? most_refinements : 20;
  auto const r = temporary<T>(exec, X.rows, X.columns);
  Residuals<Exec, T> residuals{r, temporary<R>(exec, X.rows, X.columns)};
  for_each_entry(
      exec, "semielim::solve::start", X.rows, X.columns, KOKKOS_LAMBDA(Index i, Index k) {
        X(i, k) = T(0);
        r(i, k) = system.b(i, k);
      });

  residuals.refinements = refine_columns<R>(X.columns, most, [&](std::vector<int> const& improving) {
    apply_inverse(exec, factors, system.op, matrix_ref(r));
    correct(exec, system, improving, matrix_ref(r), X);
    measure(exec, system, X, residuals);
    return residuals.componentwise;
  });
  return residuals;
}

}  // namespace semielim::detail::solving
