#pragma once

// The routines of team.hpp for one thread, in any kernel or on the host.

#include <semielim/batched/tiles.hpp>

namespace semielim::serial {

template <class F = void, detail::TileView View, detail::TilePivots Pivots,
          Field G = detail::FieldFor<F, View>>
KOKKOS_INLINE_FUNCTION int getrf(View const& A, Pivots const& ipiv) {
  return detail::factor_tile<G>(detail::portable::OneThread<>{}, A, ipiv, detail::all_steps(A), 0);
}

template <class F = void, detail::TileView View, detail::TilePivots Pivots,
          Field G = detail::FieldFor<F, View>>
KOKKOS_INLINE_FUNCTION int panel(View const& A, Pivots const& ipiv, int steps, int offset, int info = 0) {
  return detail::panel_tile<G>(detail::portable::OneThread<>{}, A, ipiv, steps, offset, info);
}

template <class F = void, detail::TileView ViewLU, detail::TilePivots Pivots, detail::TileSides ViewB,
          Field G = detail::FieldFor<F, ViewB>>
KOKKOS_INLINE_FUNCTION void getrs(Op op, ViewLU const& LU, Pivots const& ipiv, ViewB const& B) {
  detail::solve_tile<G>(detail::portable::OneThread<>{}, op, LU, ipiv, B);
}

template <class F = void, detail::TileView View, detail::TilePivots Pivots, detail::TileSides ViewB,
          Field G = detail::FieldFor<F, View>>
KOKKOS_INLINE_FUNCTION int gesv(View const& A, Pivots const& ipiv, ViewB const& B) {
  return detail::factor_and_solve_tile<G>(detail::portable::OneThread<>{}, A, ipiv, B);
}

}  // namespace semielim::serial
