#pragma once

#include <semielim/core/views.hpp>
#include <semielim/engine/look_ahead.hpp>
#include <semielim/solvers/surveys.hpp>

namespace semielim {
namespace detail {

template <class S, Form form, class Machine>
void eliminate_closed(Machine const& machine, MatrixRef<Value<S>> X, int* info) {
  machine.template with_fastest<S>(&machine.cells()->before, [&](Machine const& chosen, auto algebra) {
    eliminate_with_look_ahead<Rule<Starring<decltype(algebra)>, form>>(chosen,
                                                                       Problem<Value<S>>{X, {}, info});
  });
}

/// (Dᵀ)* over the opposite semiring is (D*)ᵀ, so the kernels always see contiguous columns.
template <class S, class Machine>
void eliminate_jordan(Machine const& machine, MatrixRef<Value<S>> D, int* info) {
  if (D.is_row_major()) {
    eliminate_closed<Opposite<S>, Form::jordan>(machine, D.transposed(), info);
  } else {
    eliminate_closed<S, Form::jordan>(machine, D, info);
  }
}

template <class S, class Machine>
void run_closure(Machine const& machine, MatrixRef<Value<S>> D, int* info) {
  Verdict<S, Machine> const verdict(machine, info);
  normalise_input<S>(machine, D);
  eliminate_jordan<S>(machine, D, verdict.info());
  verdict.inspect(D.in_memory_order().as_const(), D.in_memory_order().as_const());
  verdict.deliver();
}

template <class S, class Exec, class View>
void closure_of_view(Exec const& exec, View const& D, int* info) {
  using R = Closed<S>;
  auto const d = stored<R>(matrix_ref(D));
  require_extents(d.rows == d.columns, "semielim::closure", "D must be square", {{"D", d}});
  Region const region("semielim::closure");
  run_closure<R>(MachineFor<R, Exec>(exec, {2 * d.rows, d.rows}), d, info);
}

}  // namespace detail

/// D ← D* = I ⊕ D ⊕ D⊗D ⊕ …, the sum over all paths.
///
/// Where that sum has no value, a floating-point type shows infinities. An integer type cannot, so the call
/// waits for `exec` and throws no_closure.
template <ClosedSemiring S, class Exec, detail::OutputMatrix<typename S::value_type, Exec> View>
void closure(Exec const& exec, View const& D) {
  detail::closure_of_view<S>(exec, D, nullptr);
}

/// The same, without waiting or throwing. info() becomes 0; k > 0 if the cycles through vertex k − 1 diverge;
/// closure_overflow; or closure_nan.
template <ClosedSemiring S, class Exec, detail::OutputMatrix<typename S::value_type, Exec> View,
          detail::InfoView<Exec> Info>
void closure(Exec const& exec, View const& D, Info const& info) {
  detail::closure_of_view<S>(exec, D, detail::info_ref("semielim::closure", info));
}

}  // namespace semielim
