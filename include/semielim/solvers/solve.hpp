#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <type_traits>
#include <vector>

#include <semielim/solvers/solve/condition.hpp>
#include <semielim/solvers/solve/equilibrate.hpp>
#include <semielim/solvers/solve/errors.hpp>
#include <semielim/solvers/solve/refine.hpp>

namespace semielim {

/// How far a solution can be trusted, in the measures of LAPACK's gesvx.
struct accuracy {
  /// The least relative change to each entry of A and B that makes x exact; the largest over the columns.
  double backward_error = 0;
  /// An estimate of 1 / (‖A‖₁ ‖A⁻¹‖₁), for the equilibrated A.
  double rcond = 1;
  /// max |a_ij| / max |u_ij| for the equilibrated A. It is a reciprocal: far below 1 means much growth.
  double pivot_growth = 1;
};

template <class View>
struct solution : accuracy {
  View x;
};

namespace detail::solving {

template <class Exec, class T>
double reciprocal_condition(Exec const& exec, ScaledSystem<Exec, T> const& system,
                            Factors<Exec, T> const& factors) {
  auto const sums = join_columns<Total, Real<T>>(
      exec, system.A.rows, system.A.rows,
      KOKKOS_LAMBDA(Index i, Index j) { return modulus(system.a(i, j)); });
  double const condition = static_cast<double>(largest(sums)) * estimate_inverse_norm(exec, factors);
  return std::isfinite(condition) ? std::min(1.0, 1 / condition) : 0.0;
}

/// X ← A⁻¹B. Partial pivoting is unstable on a few structured matrices, and a random order of the columns
/// breaks that structure, so an attempt that shows growth or a large residual is repeated in another order.
template <class Exec, class T>
accuracy solve_into(Exec const& exec, MatrixRef<T const> A, MatrixRef<T const> B, MatrixRef<T> X) {
  Region const region("semielim::solve");
  Index const n = A.rows;
  if (n == 0) return {};
  int const attempts = 4;
  double const epsilon = std::numeric_limits<Real<T>>::epsilon();
  // Orthogonal and Hadamard matrices grow by up to about n in any order of their columns, and do no harm.
  double const most_growth = 16.0 * n;
  // Computing a residual may itself err by (n + 1) ε/2.
  double const most_error = (n + 8.0) * epsilon;

  auto const system = equilibrate(exec, A, B);
  double const largest_in_A = largest(join_columns<Largest, Real<T>>(
      exec, n, n, KOKKOS_LAMBDA(Index i, Index j) { return modulus(system.a(i, j)); }));
  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::minstd_rand random;  // A fixed seed: the same call gives the same bits.

  for (int attempt = 0; attempt < attempts; ++attempt, std::shuffle(order.begin(), order.end(), random)) {
    auto const factors = factor_in_order(exec, system, order);
    // Factors that have grown say nothing about A, not even that it is singular.
    if (!(factors.largest_in_U <= most_growth * largest_in_A)) continue;
    if (factors.info > 0) {
      throw singular_matrix("column " + std::to_string(order[factors.info - 1] + 1) + " has no pivot");
    }
    double const rcond = reciprocal_condition(exec, system, factors);
    if (rcond < epsilon) throw nearly_singular_matrix(rcond);

    // The test is normwise, because rounding noise where x has a zero can make a componentwise error of 1.
    auto const errors = solve_and_refine(exec, system, factors, X);
    if (largest(errors.normwise) <= most_error) {
      return {largest(errors.componentwise), rcond, largest_in_A / factors.largest_in_U};
    }
  }
  throw no_answer(
      "found no accurate solution: it overflows or underflows its type, or elimination is unstable");
}

#define SEMIELIM_SOLVE_INSTANCE(Exec, T) \
  template accuracy solve_into(Exec const&, MatrixRef<T const>, MatrixRef<T const>, MatrixRef<T>)

extern SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, double);
extern SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, float);
extern SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, Kokkos::complex<double>);
extern SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, Kokkos::complex<float>);

}  // namespace detail::solving

/// Solves A x = B for a square, real or complex A and one right-hand side or several, and leaves both alone.
/// It equilibrates, factors, refines and checks the residual, and waits for `exec`. The result's x is a new
/// View of B's rank in the memory of `exec`.
///
/// Throws singular_matrix, or its subclass nearly_singular_matrix if rcond is below the type's epsilon;
/// no_answer if x is out of the type's range; std::invalid_argument for wrong extents, a NaN or an infinity.
template <class Exec, class AView, class BView, class T = typename AView::non_const_value_type>
requires std::is_floating_point_v<detail::Real<T>> && detail::InputMatrix<AView, T, Exec> &&
    detail::InputVectors<BView, T, Exec>
auto solve(Exec const& exec, AView const& A, BView const& B) {
  using namespace detail::solving;
  auto const a = detail::matrix_ref(A).as_const();
  auto const b = detail::matrix_ref(B).as_const();
  detail::require_extents(a.rows == a.columns && b.rows == a.rows, "semielim::solve",
                          "A must be square and have as many rows as B", {{"A", a}, {"B", b}});
  auto const x = [&] {
    if constexpr (detail::rank_of<BView> == 1) {
      return VectorView<Exec, T>(unfilled("x"), b.rows);
    } else {
      return MatrixView<Exec, T>(unfilled("x"), b.rows, b.columns);
    }
  }();
  return solution<std::remove_const_t<decltype(x)>>{solve_into(exec, a, b, detail::matrix_ref(x)), x};
}

}  // namespace semielim
