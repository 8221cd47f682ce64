#pragma once

// LU inside the caller's own TeamPolicy kernel. Every thread and vector lane of the team makes the call,
// outside any nested parallel_for. The Views may be in scratch or in global memory, and the call needs no
// scratch of its own. It begins and ends with a team barrier. Wrong extents abort the kernel.

#include <semielim/batched/scratch.hpp>
#include <semielim/batched/tiles.hpp>

namespace semielim::team {

/// P A = L U, as semielim::getrf. Returns info.
template <class F = void, class Member, detail::TileView View, detail::TilePivots Pivots,
          Field G = detail::FieldFor<F, View>>
KOKKOS_INLINE_FUNCTION int getrf(Member const& member, View const& A, Pivots const& ipiv) {
  return detail::factor_tile<G>(detail::portable::Team<Member>{member}, A, ipiv, detail::all_steps(A), 0);
}

/// The first `steps` steps, as batched::panel. Returns `info` if that is not 0, and else the tile's own.
template <class F = void, class Member, detail::TileView View, detail::TilePivots Pivots,
          Field G = detail::FieldFor<F, View>>
KOKKOS_INLINE_FUNCTION int panel(Member const& member, View const& A, Pivots const& ipiv, int steps,
                                 int offset, int info = 0) {
  return detail::panel_tile<G>(detail::portable::Team<Member>{member}, A, ipiv, steps, offset, info);
}

/// B ← op(A)⁻¹B from what getrf made of A.
template <class F = void, class Member, detail::TileView ViewLU, detail::TilePivots Pivots,
          detail::TileSides ViewB, Field G = detail::FieldFor<F, ViewB>>
KOKKOS_INLINE_FUNCTION void getrs(Member const& member, Op op, ViewLU const& LU, Pivots const& ipiv,
                                  ViewB const& B) {
  detail::solve_tile<G>(detail::portable::Team<Member>{member}, op, LU, ipiv, B);
}

/// getrf and getrs. Returns info, and leaves B alone unless that is 0.
template <class F = void, class Member, detail::TileView View, detail::TilePivots Pivots,
          detail::TileSides ViewB, Field G = detail::FieldFor<F, View>>
KOKKOS_INLINE_FUNCTION int gesv(Member const& member, View const& A, Pivots const& ipiv, ViewB const& B) {
  return detail::factor_and_solve_tile<G>(detail::portable::Team<Member>{member}, A, ipiv, B);
}

}  // namespace semielim::team
