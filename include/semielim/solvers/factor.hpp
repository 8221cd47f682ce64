#pragma once

// Semiring LU: A* = U* ⊗ L*, for paths from or to a few vertices at a third of the closure's cost.

#include <semielim/solvers/closure.hpp>
#include <semielim/solvers/turn.hpp>

namespace semielim {
namespace detail {

template <class S, class Machine>
void run_factor(Machine const& machine, MatrixRef<Value<S>> A, int* info) {
  Verdict<S, Machine> const verdict(machine, info);
  normalise_input<S>(machine, A);
  with_contiguous_columns(machine, A, [&](MatrixRef<Value<S>> X) {
    eliminate_closed<S, Form::gauss>(machine, X, verdict.info());
  });
  // A factor that saturated may lose to a shorter path, so only the substitution can tell whether it matters.
  verdict.inspect({}, A.as_const());
  verdict.deliver();
}

template <class S, class Machine>
void run_substitute(Machine const& machine, Side side, MatrixRef<Value<S> const> LU, MatrixRef<Value<S>> B,
                    int* info) {
  Verdict<S, Machine> const verdict(machine, info);
  bool const left = side == Side::left;
  // For a few sides, the survey would cost as much as the substitution.
  bool const surveys =
      Machine::template gains_by_restriction<S> && (left ? B.columns : B.rows) >= tuning::surveyed_product;
  if (surveys) inspect_input<S>(machine, LU);
  normalise_input<S>(machine, B);
  int const* const found = surveys ? &machine.cells()->before : nullptr;
  machine.template with_fastest<S>(found, [&](Machine const& chosen, auto algebra) {
    for (Triangle const triangle :
         {left ? Triangle::lower : Triangle::upper, left ? Triangle::upper : Triangle::lower}) {
      Diagonal const diagonal = triangle == Triangle::lower ? Diagonal::unit : Diagonal::stored;
      substitute<Starring<decltype(algebra)>>(chosen, side, triangle, diagonal, LU, B);
    }
  });
  verdict.inspect(left ? LU : LU.transposed(), left ? B.as_const() : B.transposed().as_const());
  verdict.deliver();
}

template <class S, class Exec, class View>
void factor_view(Exec const& exec, View const& A, int* info) {
  using R = Closed<S>;
  auto const a = stored<R>(matrix_ref(A));
  require_extents(a.rows == a.columns, "semielim::factor", "A must be square", {{"A", a}});
  Region const region("semielim::factor");
  run_factor<R>(MachineFor<R, Exec>(exec, {2 * a.rows, a.rows}), a, info);
}

template <class S, class Exec, class ViewLU, class ViewB>
void substitute_views(Exec const& exec, Side side, ViewLU const& LU, ViewB const& B, int* info) {
  using R = Closed<S>;
  auto const lu = stored<R>(matrix_ref(LU).as_const());
  auto const b = stored<R>(right_hand_sides("semielim::substitute", side, lu, B));
  Region const region("semielim::substitute");
  run_substitute<R>(MachineFor<R, Exec>(exec, {b.rows + b.columns, lu.rows}), side, lu, b, info);
}

}  // namespace detail

/// Overwrites A with its factors: L below the diagonal, and U on and above it. Errors are as in closure().
template <ClosedSemiring S, class Exec, detail::OutputMatrix<typename S::value_type, Exec> View>
void factor(Exec const& exec, View const& A) {
  detail::factor_view<S>(exec, A, nullptr);
}

template <ClosedSemiring S, class Exec, detail::OutputMatrix<typename S::value_type, Exec> View,
          detail::InfoView<Exec> Info>
void factor(Exec const& exec, View const& A, Info const& info) {
  detail::factor_view<S>(exec, A, detail::info_ref("semielim::factor", info));
}

/// B ← A*⊗B on the left side, or B ← B⊗A* on the right, from the factors of A. Errors are as in closure().
template <ClosedSemiring S, class Exec, detail::InputMatrix<typename S::value_type, Exec> ViewLU,
          detail::OutputVectors<typename S::value_type, Exec> ViewB>
void substitute(Exec const& exec, Side side, ViewLU const& LU, ViewB const& B) {
  detail::substitute_views<S>(exec, side, LU, B, nullptr);
}

template <ClosedSemiring S, class Exec, detail::InputMatrix<typename S::value_type, Exec> ViewLU,
          detail::OutputVectors<typename S::value_type, Exec> ViewB, detail::InfoView<Exec> Info>
void substitute(Exec const& exec, Side side, ViewLU const& LU, ViewB const& B, Info const& info) {
  detail::substitute_views<S>(exec, side, LU, B, detail::info_ref("semielim::substitute", info));
}

}  // namespace semielim
