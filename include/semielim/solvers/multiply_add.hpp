#pragma once

#include <semielim/core/views.hpp>
#include <semielim/solvers/surveys.hpp>

namespace semielim {
namespace detail {

template <class S, class Machine>
void run_multiply_add(Machine const& machine, MatrixRef<Value<S> const> A, MatrixRef<Value<S> const> B,
                      MatrixRef<Value<S>> C) {
  auto const multiply = [&](Machine const& chosen, auto algebra) {
    chosen.template multiply_add<decltype(algebra)>(operand(A), operand(B), C);
  };
  if constexpr (Machine::template gains_by_restriction<S>) {
    // With few rows or columns, the survey would cost as much as the product.
    if (smaller(C.rows, C.columns) >= tuning::surveyed_product) {
      for (auto const& matrix : {A, B, C.as_const()}) inspect_input<S>(machine, matrix);
      return machine.template with_fastest<S>(&machine.cells()->before, multiply);
    }
  }
  multiply(machine, S{});
}

}  // namespace detail

/// C ← C ⊕ A⊗B. With rank-1 B and C this is the matrix–vector product. C must not overlap A or B.
template <Semiring S, class Exec, detail::InputMatrix<typename S::value_type, Exec> ViewA,
          detail::InputVectors<typename S::value_type, Exec> ViewB,
          detail::OutputVectors<typename S::value_type, Exec> ViewC>
void multiply_add(Exec const& exec, ViewA const& A, ViewB const& B, ViewC const& C) {
  using namespace detail;
  using R = Stored<S>;
  auto const a = stored<R>(matrix_ref(A).as_const());
  auto const b = stored<R>(matrix_ref(B).as_const());
  auto const c = stored<R>(matrix_ref(C));
  require_extents(a.rows == c.rows && a.columns == b.rows && b.columns == c.columns, "semielim::multiply_add",
                  "A, B and C must be m x k, k x n and m x n", {{"A", a}, {"B", b}, {"C", c}});
  Region const region("semielim::multiply_add");
  run_multiply_add<R>(MachineFor<R, Exec>(exec, {c.rows + c.columns, a.columns}), a, b, c);
}

}  // namespace semielim
