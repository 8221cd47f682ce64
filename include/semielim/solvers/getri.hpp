#pragma once

#include <semielim/solvers/getrs.hpp>

namespace semielim {
namespace detail {

/// The steps of an inversion that move entries between a part of A and a buffer of the same shape.
template <class F>
struct InversionMove {
  enum class Step { start_identity, return_upper, take_lower };

  Step step;
  MatrixRef<Value<F>> part;
  MatrixRef<Value<F>> buffer;

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Range I, Index j) const {
    for (Index i = I.begin; i < I.end; ++i) {
      if (step == Step::start_identity) buffer(i, j) = i == j ? F::one() : F::zero();
      if (step == Step::return_upper && i <= j) part(i, j) = buffer(i, j);
      if (step != Step::take_lower) continue;
      buffer(i, j) = part(i, j);
      if (i > j) part(i, j) = F::zero();
    }
    return 0;
  }
};

/// A⁻¹ = U⁻¹ L⁻¹ P, a block at a time through a buffer.
template <class F, class Machine>
void run_getri(Machine const& machine, MatrixRef<Value<F>> A, MatrixRef<int const> ipiv) {
  using Step = typename InversionMove<F>::Step;
  Index const n = A.rows;
  if (run_if_tiny<F, Machine, tuning::host_tiny_inverse>(n,
                                                         [&](auto lu) { lu.invert(A.as_const(), ipiv, A); }))
    return;
  auto* const room = machine.template staging<Value<F>>(n * smaller(n, tuning::inverse_block));
  auto const buffer_for = [&](MatrixRef<Value<F>> part) {
    return column_major(room, part.rows, part.columns, part.rows);
  };
  auto const move = [&](Step step, MatrixRef<Value<F>> part) {
    machine.survey(part.rows, part.columns, &machine.cells()->after,
                   InversionMove<F>{step, part, buffer_for(part)});
  };
  for (Index k = 0; k < n; k += tuning::inverse_block) {
    // U⁻¹(K, k:) = I(K, k:) U(k:, k:)⁻¹
    Range const rest{k, n};
    auto const rows = A(rest.block(k, tuning::inverse_block), rest);
    move(Step::start_identity, rows);
    substitute<Dividing<F>>(machine, Side::right, Triangle::upper, Diagonal::stored, A(rest, rest).as_const(),
                            buffer_for(rows));
    move(Step::return_upper, rows);
  }
  for (Index k = round_up(n, tuning::inverse_block) - tuning::inverse_block; k >= 0;
       k -= tuning::inverse_block) {
    // X(:, K) ← (X(:, K) − X(:, after) L(after, K)) L(K, K)⁻¹
    Range const K = A.all_columns().block(k, tuning::inverse_block);
    auto const columns = A(Range{k, n}, K);
    auto const L = buffer_for(columns).as_const();
    move(Step::take_lower, columns);
    machine.template multiply_add<F>(operand(A(all, Range{K.end, n}), true),
                                     operand(L(Range{K.size(), L.rows}, all)), A(all, K));
    substitute<Dividing<F>>(machine, Side::right, Triangle::lower, Diagonal::unit, L(L.all_columns(), all),
                            A(all, K));
  }
  if (!ipiv.empty()) machine.swap_rows(A.transposed(), Swaps{ipiv, ipiv.all_rows(), true});
}

}  // namespace detail

/// LU ← A⁻¹, from what getrf made of a square A that is not singular.
template <class F = void, class Exec, class View, detail::PivotsOrNone<int const, Exec> Pivots,
          Field G = detail::FieldFor<F, View>>
  requires detail::OutputMatrix<View, typename G::value_type, Exec>
void getri(Exec const& exec, View const& LU, Pivots const& ipiv) {
  using namespace detail;
  static_assert(std::is_trivially_destructible_v<Value<G>>, "getri keeps values in raw memory: use invert");
  char const* const routine = "semielim::getri";
  auto const a = matrix_ref(LU);
  require_extents(a.rows == a.columns, routine, "the matrix must be square", {{"the matrix", a}});
  auto const pivots = pivots_of(routine, a, ipiv).as_const();
  Region const region(routine);
  MachineFor<G, Exec> const machine(exec, {2 * a.rows, a.rows});
  if constexpr (runs_on_host<Exec>) require_valid_pivots(routine, pivots);
  run_getri<G>(machine, a, pivots);
}

}  // namespace semielim
