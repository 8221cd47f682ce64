#pragma once

#include <semielim/solvers/getrf.hpp>

namespace semielim {
namespace detail {

template <class F, class Machine>
void run_invert(Machine const& machine, MatrixRef<Value<F>> A, MatrixRef<int> ipiv, int* info) {
  machine.clear(info);
  if (A.empty()) return;
  with_contiguous_columns(machine, A, [&](MatrixRef<Value<F>> X) {
    eliminate_with_look_ahead<Rule<Dividing<F>, Form::jordan, true>>(machine,
                                                                     Problem<Value<F>>{X, ipiv, info});
    // A⁻¹ = (P A)⁻¹ P
    machine.swap_rows(X.transposed(), Swaps{ipiv.as_const(), X.all_rows(), true});
  });
}

}  // namespace detail

/// A ← A⁻¹ by Gauss–Jordan elimination with partial pivoting. ipiv and info are as in getrf. If info() is not
/// 0, A was singular and its contents are meaningless.
template <class F = void, class Exec, class View, detail::Writable<int, Exec> Pivots,
          detail::InfoView<Exec> Info, Field G = detail::FieldFor<F, View>>
  requires detail::OutputMatrix<View, typename G::value_type, Exec> && (detail::rank_of<Pivots> == 1)
void invert(Exec const& exec, View const& A, Pivots const& ipiv, Info const& info) {
  using namespace detail;
  char const* const routine = "semielim::invert";
  auto const a = matrix_ref(A);
  require_extents(a.rows == a.columns, routine, "A must be square", {{"A", a}});
  auto const pivots = pivots_of(routine, a, ipiv);
  Region const region(routine);
  run_invert<G>(MachineFor<G, Exec>(exec, {2 * a.rows, a.rows}), a, pivots, info_ref(routine, info));
}

}  // namespace semielim
