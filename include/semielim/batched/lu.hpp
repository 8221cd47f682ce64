#pragma once

// LU and its solves for each matrix A(b, :, :) of a batch. No call waits for a device.
//
// With `sizes`, matrix b is the top left corner of order sizes(b), and the rest of the View is left alone. A
// size that is negative or too large skips its matrix, and sets info(b) to bad_size where there is an `info`.

#include <semielim/batched/views.hpp>

namespace semielim::batched {

/// P A = L U for each m × n matrix, as semielim::getrf: ipiv(b, k) and info(b) count from 1. A rank-2 `sizes`
/// holds the rows and the columns of each matrix.
template <class F = void, class Exec, class View, detail::BatchedPivotsOut<Exec> Pivots,
          detail::OutputOfRank<int, Exec, 1> Info, detail::OrdersOrShapes<Exec> Sizes = detail::WholeMatrices,
          Field G = detail::FieldFor<F, View>>
  requires detail::OutputOfRank<View, typename G::value_type, Exec, 3>
void getrf(Exec const& exec, View const& A, Pivots const& ipiv, Info const& info, Sizes const& sizes = {}) {
  detail::JobBuilder<typename G::value_type> builder("semielim::batched::getrf", A, sizes);
  builder.pivots(ipiv);
  builder.eliminate(info);
  builder.template run<detail::Factoring<G>>(exec);
}

/// The first `steps` steps of getrf on tiles that start at row `offset` of larger matrices. The other columns
/// of a tile are swapped and updated too. ipiv(b, 0 … steps − 1) and info(b) count from the top of the larger
/// matrix, and an info(b) that is not 0 is kept.
template <class F = void, class Exec, class View, detail::BatchedPivotsOut<Exec> Pivots,
          detail::OutputOfRank<int, Exec, 1> Info, Field G = detail::FieldFor<F, View>>
  requires detail::OutputOfRank<View, typename G::value_type, Exec, 3>
void panel(Exec const& exec, View const& A, Pivots const& ipiv, Info const& info, int steps, int offset) {
  detail::JobBuilder<typename G::value_type> builder("semielim::batched::panel", A, detail::WholeMatrices{});
  builder.limit(steps, offset);
  builder.pivots(ipiv);
  builder.eliminate(info);
  builder.template run<detail::Factoring<G>>(exec);
}

/// B ← op(A)⁻¹B from what getrf made of A. B(b, i) is one right-hand side each, and B(b, i, j) several.
template <class F = void, class Exec, class ViewLU, detail::BatchedPivotsIn<Exec> Pivots, class ViewB,
          detail::Orders<Exec> Sizes = detail::WholeMatrices, Field G = detail::FieldFor<F, ViewB>>
  requires detail::InputOfRank<ViewLU, typename G::value_type, Exec, 3> &&
           detail::BatchedSides<ViewB, typename G::value_type, Exec>
void getrs(Exec const& exec, Op op, ViewLU const& LU, Pivots const& ipiv, ViewB const& B,
           Sizes const& sizes = {}) {
  detail::JobBuilder<typename G::value_type> builder("semielim::batched::getrs", LU, sizes);
  builder.pivots(ipiv);
  builder.solve(detail::Sides::given, op, B);
  builder.template run<detail::Factoring<G>>(exec);
}

/// getrf and getrs in one pass. The right-hand sides of a matrix whose info(b) is not 0 stay as they were.
template <class F = void, class Exec, class View, detail::BatchedPivotsOut<Exec> Pivots, class ViewB,
          detail::OutputOfRank<int, Exec, 1> Info, detail::Orders<Exec> Sizes = detail::WholeMatrices,
          Field G = detail::FieldFor<F, View>>
  requires detail::OutputOfRank<View, typename G::value_type, Exec, 3> &&
           detail::BatchedSides<ViewB, typename G::value_type, Exec>
void gesv(Exec const& exec, View const& A, Pivots const& ipiv, ViewB const& B, Info const& info,
          Sizes const& sizes = {}) {
  detail::JobBuilder<typename G::value_type> builder("semielim::batched::gesv", A, sizes);
  builder.pivots(ipiv);
  builder.eliminate(info);
  builder.solve(detail::Sides::given, Op::none, B);
  builder.template run<detail::Factoring<G>>(exec);
}

/// X ← A⁻¹ from what getrf made of A. X must not overlap the factors.
template <class F = void, class Exec, class ViewLU, detail::BatchedPivotsIn<Exec> Pivots, class ViewX,
          detail::Orders<Exec> Sizes = detail::WholeMatrices, Field G = detail::FieldFor<F, ViewX>>
  requires detail::InputOfRank<ViewLU, typename G::value_type, Exec, 3> &&
           detail::OutputOfRank<ViewX, typename G::value_type, Exec, 3>
void getri(Exec const& exec, ViewLU const& LU, Pivots const& ipiv, ViewX const& X, Sizes const& sizes = {}) {
  detail::JobBuilder<typename G::value_type> builder("semielim::batched::getri", LU, sizes);
  builder.pivots(ipiv);
  builder.solve(detail::Sides::identity, Op::none, X);
  builder.template run<detail::Factoring<G>>(exec);
}

}  // namespace semielim::batched
