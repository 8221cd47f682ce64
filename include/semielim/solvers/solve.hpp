#pragma once

#include <semielim/solvers/solve/mixed.hpp>
#include <semielim/solvers/solve/on_host.hpp>
#include <semielim/solvers/solve/parts.hpp>

namespace semielim {
namespace detail::solving {

/// X ← A⁻¹B
template <class Exec, class T>
accuracy solve_into(Exec const& exec, MatrixRef<T const> A, MatrixRef<T const> B, MatrixRef<T> X,
                    [[maybe_unused]] Precision precision) {
  Region const region("semielim::solve");
  if (A.empty()) return {};
  if constexpr (!runs_on_host<Exec>) {
    if (tuning::solves_on_host(A.rows, B.columns, sizeof(T), Complex<T>)) {
      HostSystem<Exec, T> const near(exec, A, B);
      accuracy const result = solve_into(Kokkos::DefaultHostExecutionSpace(), near.A().as_const(),
                                         near.B().as_const(), near.X(), precision);
      near.deliver(X);
      return result;
    }
  }
  Room room(exec);
  auto const system = system_of(room, equilibrate(room, A), Op::none, B);
  if constexpr (can_mix<T>) {
    if (precision == Precision::mixed ||
        (precision == Precision::automatic && mixing_wins(exec, A.rows, B.columns))) {
      if (auto const result = solve_mixed(room, system, X)) return *result;
    }
  }
  auto const factors = factor_stably(room, system, 0);
  return solve_with(room, system, factors, system, X);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and keywords.
#define SEMIELIM_SOLVE_ON(linkage, Exec, T)                                                               \
  linkage template accuracy solve_into(Exec const&, MatrixRef<T const>, MatrixRef<T const>, MatrixRef<T>, \
                                       Precision);                                                        \
  linkage template struct Factored<Exec, T>;
#ifdef KOKKOS_ENABLE_CUDA
#define SEMIELIM_SOLVE_INSTANCE(linkage, T) \
  SEMIELIM_SOLVE_ON(linkage, Kokkos::DefaultHostExecutionSpace, T) SEMIELIM_SOLVE_ON(linkage, Kokkos::Cuda, T)
#else
#define SEMIELIM_SOLVE_INSTANCE(linkage, T) SEMIELIM_SOLVE_ON(linkage, Kokkos::DefaultExecutionSpace, T)
#endif
// NOLINTEND(bugprone-macro-parentheses)

SEMIELIM_SOLVE_INSTANCE(extern, double)
SEMIELIM_SOLVE_INSTANCE(extern, float)
SEMIELIM_SOLVE_INSTANCE(extern, Kokkos::complex<double>)
SEMIELIM_SOLVE_INSTANCE(extern, Kokkos::complex<float>)

/// A new View of B's rank, once the extents have been checked.
template <class Exec, class T, class View>
auto room_for_solution(char const* routine, MatrixRef<T const> A, View const& B) {
  auto const b = matrix_ref(B);
  require_extents(A.rows == A.columns && b.rows == A.rows, routine,
                  "A must be square and have as many rows as B", {{"A", A}, {"B", b}});
  if constexpr (rank_of<View> == 1) {
    return fresh<VectorView<Exec, T>>("x", b.rows);
  } else {
    return fresh<MatrixView<Exec, T>>("x", b.rows, b.columns);
  }
}

}  // namespace detail::solving

/// Solves A x = B for a square, real or complex A and one right-hand side or several, and leaves both alone.
/// It equilibrates, factors, refines and checks the residual, and waits for `exec`. The result's x is a new
/// View of B's rank in the memory of `exec`.
///
/// Throws singular_matrix, or its subclass nearly_singular_matrix if rcond is below the type's epsilon;
/// no_answer if x is out of the type's range; not_finite for a NaN or an infinity; std::invalid_argument for
/// wrong extents.
template <class Exec, class AView, class BView, class T = typename AView::non_const_value_type>
  requires std::is_floating_point_v<detail::Real<T>> && detail::InputMatrix<AView, T, Exec> &&
           detail::InputVectors<BView, T, Exec>
auto solve(Exec const& exec, AView const& A, BView const& B, Precision precision = Precision::automatic) {
  using namespace detail;
  auto const a = matrix_ref(A).as_const();
  auto x = solving::room_for_solution<Exec>("semielim::solve", a, B);
  return solution<decltype(x)>{
      solving::solve_into(exec, a, matrix_ref(B).as_const(), matrix_ref(x), precision), x};
}

}  // namespace semielim
