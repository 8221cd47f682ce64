#pragma once

#include <semielim/solvers/getrf.hpp>

namespace semielim {
namespace detail {

inline void require_valid_pivots(char const* routine, MatrixRef<int const> ipiv) {
  for (Index k = 0; k < ipiv.rows; ++k) {
    if (ipiv(k, 0) >= 1 && ipiv(k, 0) <= ipiv.rows) continue;
    throw std::invalid_argument(std::string(routine) + ": ipiv(" + std::to_string(k) + ") is " +
                                std::to_string(ipiv(k, 0)) + ", but pivots count from 1 to " +
                                std::to_string(ipiv.rows));
  }
}

template <class F, class Machine>
void run_getrs(Machine const& machine, Op op, MatrixRef<Value<F> const> LU, MatrixRef<int const> ipiv,
               MatrixRef<Value<F>> B) {
  if (B.empty()) return;
  if (B.columns <= tuning::host_tiny_sides &&
      run_if_tiny<F, Machine>(B.rows, [&](auto lu) { lu.solve(op, LU, ipiv, B); }))
    return;
  if (op == Op::none) {
    // x = U⁻¹ L⁻¹ P b
    if (!ipiv.empty()) machine.swap_rows(B, Swaps{ipiv, ipiv.all_rows()});
    substitute<Dividing<F>>(machine, Triangle::lower, Diagonal::unit, LU, B);
    substitute<Dividing<F>>(machine, Triangle::upper, Diagonal::stored, LU, B);
    return;
  }
  // x = Pᵀ L⁻ᵀ U⁻ᵀ b
  conjugate_if_adjoint(machine, op, B);
  substitute<Dividing<F>>(machine, Triangle::lower, Diagonal::stored, LU.transposed(), B);
  substitute<Dividing<F>>(machine, Triangle::upper, Diagonal::unit, LU.transposed(), B);
  if (!ipiv.empty()) machine.swap_rows(B, Swaps{ipiv, ipiv.all_rows(), true});
  conjugate_if_adjoint(machine, op, B);
}

}  // namespace detail

/// B ← op(A)⁻¹B, from what getrf made of a square A. B is one vector, or one in each column.
template <class F = void, class Exec, class ViewLU, detail::PivotsOrNone<int const, Exec> Pivots, class ViewB,
          Field G = detail::FieldFor<F, ViewB>>
  requires detail::InputMatrix<ViewLU, typename G::value_type, Exec> &&
           detail::OutputVectors<ViewB, typename G::value_type, Exec>
void getrs(Exec const& exec, Op op, ViewLU const& LU, Pivots const& ipiv, ViewB const& B) {
  using namespace detail;
  char const* const routine = "semielim::getrs";
  auto const lu = matrix_ref(LU).as_const();
  auto const b = right_hand_sides(routine, Side::left, lu, B);
  auto const pivots = pivots_of(routine, lu, ipiv).as_const();
  Region const region(routine);
  MachineFor<G, Exec> const machine(exec, {b.rows + b.columns, lu.rows});
  if constexpr (runs_on_host<Exec>) require_valid_pivots(routine, pivots);
  run_getrs<G>(machine, op, lu, pivots, b);
}

}  // namespace semielim
