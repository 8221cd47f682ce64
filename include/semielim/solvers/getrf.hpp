#pragma once

#include <semielim/engine/look_ahead.hpp>
#include <semielim/solvers/tiny.hpp>
#include <semielim/solvers/triangular_solve.hpp>
#include <semielim/solvers/turn.hpp>

namespace semielim {
namespace detail {

/// `no_pivoting`, or a rank-1 View of `Int`.
template <class Pivots, class Int, class Exec>
concept PivotsOrNone = std::is_same_v<Pivots, NoPivoting> ||
                       ((std::is_const_v<Int> ? Readable<Pivots, int, Exec> : Writable<Pivots, int, Exec>) &&
                        rank_of<Pivots> == 1);

/// The first min(m, n) entries of `ipiv`, or nothing for `no_pivoting`.
template <class T, class Pivots>
auto pivots_of([[maybe_unused]] char const* routine, [[maybe_unused]] MatrixRef<T> A,
               [[maybe_unused]] Pivots const& ipiv) {
  if constexpr (std::is_same_v<Pivots, NoPivoting>) {
    return MatrixRef<int>{};
  } else {
    auto const pivots = matrix_ref(ipiv);
    Range const steps{0, smaller(A.rows, A.columns)};
    require_extents(pivots.rows >= steps.end && A.rows <= Limits<int>::top, routine,
                    "ipiv needs min(m, n) entries for an m x n matrix, with m below 2^31",
                    {{"the matrix", A}, {"ipiv", pivots}});
    return pivots(steps, all);
  }
}

template <class F, class Machine>
void run_getrf(Machine const& machine, MatrixRef<Value<F>> A, MatrixRef<int> ipiv, int* info) {
  machine.clear(info);
  if (A.rows == A.columns && run_if_tiny<F, Machine>(A.rows, [&](auto lu) { *info = lu.factor(A, ipiv); }))
    return;
  if constexpr (std::is_same_v<Machine, HostMachine>) {
    if (larger(A.rows, A.columns) <= tuning::host_unblocked) {
      return portable::eliminate_columns<Rule<Dividing<F>, Form::gauss, true>>(
          portable::OneThread<>{}, Problem<Value<F>>{A, ipiv, info}, A.all_columns(),
          smaller(A.rows, A.columns), !ipiv.empty());
    }
    if (A.rows <= tuning::host_one_leaf && A.columns <= A.rows && !ipiv.empty()) {
      return machine.template eliminate<Rule<Dividing<F>, Form::gauss, true>>(
          Problem<Value<F>>{A, ipiv, info}, A.all_columns());
    }
  }
  with_contiguous_columns(machine, A, [&](MatrixRef<Value<F>> X) {
    Problem<Value<F>> const problem{X, ipiv, info};
    if (ipiv.empty())
      return eliminate_with_look_ahead<Rule<Dividing<F>, Form::gauss, false>>(machine, problem);
    eliminate_with_look_ahead<Rule<Dividing<F>, Form::gauss, true>>(machine, problem);
  });
}

}  // namespace detail

/// P A = L U for an m × n matrix, as LAPACK's getrf. A gets L below the diagonal and U on and above it. Row k
/// was swapped with row ipiv(k) − 1. info() is 0, or k if U(k − 1, k − 1) is the first pivot that is zero.
/// With `no_pivoting` for ipiv, P = I, and the factors after a zero pivot are meaningless.
template <class F = void, class Exec, class View, detail::PivotsOrNone<int, Exec> Pivots,
          detail::InfoView<Exec> Info, Field G = detail::FieldFor<F, View>>
  requires detail::OutputMatrix<View, typename G::value_type, Exec>
void getrf(Exec const& exec, View const& A, Pivots const& ipiv, Info const& info) {
  using namespace detail;
  char const* const routine = "semielim::getrf";
  auto const a = matrix_ref(A);
  auto const pivots = pivots_of(routine, a, ipiv);
  Region const region(routine);
  run_getrf<G>(MachineFor<G, Exec>(exec, {a.rows + a.columns, smaller(a.rows, a.columns)}), a, pivots,
               info_ref(routine, info));
}

}  // namespace semielim
