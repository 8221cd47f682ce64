#pragma once

#include <semielim/algebra/plus_times.hpp>
#include <semielim/core/views.hpp>
#include <semielim/engine/substitute.hpp>
#include <semielim/solvers/surveys.hpp>

namespace semielim {
namespace detail {

/// The field of a call: the caller's, or else ordinary arithmetic on its values.
template <class Given, class T>
using FieldOver = std::conditional_t<std::is_void_v<Given>, plus_times<T>, Given>;
template <class Given, class View>
using FieldFor = FieldOver<Given, typename View::non_const_value_type>;

struct Conjugate {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION int operator()(T& entry) const {
    entry = conjugate(entry);
    return 0;
  }
};

/// Aᴴx = b is Aᵀx̄ = b̄, so an adjoint solve is a transposed one between two of these.
template <class Machine, class T>
void conjugate_if_adjoint([[maybe_unused]] Machine const& machine, [[maybe_unused]] Op op,
                          [[maybe_unused]] MatrixRef<T> B) {
  if constexpr (Complex<T>) {
    if (op == Op::adjoint) survey_entries(machine, B, &machine.cells()->after, Conjugate{});
  }
}

template <class Pivot, class Machine>
void run_triangular_solve(Machine const& machine, Side side, Triangle triangle, Op op, Diagonal diagonal,
                          MatrixRef<typename Pivot::T const> A, MatrixRef<typename Pivot::T> B) {
  bool const plain = op == Op::none;
  conjugate_if_adjoint(machine, op, B);
  substitute<Pivot>(machine, side, plain ? triangle : flipped(triangle), diagonal, plain ? A : A.transposed(),
                    B);
  conjugate_if_adjoint(machine, op, B);
}

template <class Pivot, class Exec, class ViewA, class ViewB>
void solve_triangle_of_view(char const* routine, Exec const& exec, Side side, Triangle triangle, Op op,
                            Diagonal diagonal, ViewA const& A, ViewB const& B) {
  using R = typename Pivot::algebra;
  auto const a = stored<R>(matrix_ref(A).as_const());
  auto const b = stored<R>(right_hand_sides(routine, side, a, B));
  Region const region(routine);
  run_triangular_solve<Pivot>(MachineFor<R, Exec>(exec, {b.rows + b.columns, a.rows}), side, triangle, op,
                              diagonal, a, b);
}

}  // namespace detail

/// B ← op(A)⁻¹B on the left side, or B ← B op(A)⁻¹ on the right, for one triangle of A, as BLAS's trsm.
template <class F = void, class Exec, class ViewA, class ViewB, Field G = detail::FieldFor<F, ViewB>>
  requires detail::InputMatrix<ViewA, typename G::value_type, Exec> &&
           detail::OutputVectors<ViewB, typename G::value_type, Exec>
void triangular_solve(Exec const& exec, Side side, Triangle triangle, Op op, Diagonal diagonal,
                      ViewA const& A, ViewB const& B) {
  detail::solve_triangle_of_view<detail::Dividing<G>>("semielim::triangular_solve", exec, side, triangle, op,
                                                      diagonal, A, B);
}

/// B ← op(A)*⊗B on the left side, or B ← B⊗op(A)* on the right, for one triangle of A: the paths of an
/// acyclic graph. Diagonal::unit leaves out the loops.
template <ClosedSemiring S, class Exec, detail::InputMatrix<typename S::value_type, Exec> ViewA,
          detail::OutputVectors<typename S::value_type, Exec> ViewB>
void triangular_substitute(Exec const& exec, Side side, Triangle triangle, Op op, Diagonal diagonal,
                           ViewA const& A, ViewB const& B) {
  detail::solve_triangle_of_view<detail::Starring<detail::Closed<S>>>("semielim::triangular_substitute", exec,
                                                                      side, triangle, op, diagonal, A, B);
}

}  // namespace semielim
