#pragma once

// How a tile lies in scratch memory: row by row, in chunks that one instruction can move.

#include <semielim/core/matrix_ref.hpp>

namespace semielim::detail {

/// Values narrower than a register go one at a time.
template <class T>
inline constexpr int chunk_entries = sizeof(T) == 4   ? 4
                                     : sizeof(T) == 8 ? 2
                                                      : 1;

/// Entries from one row to the next. An odd number of chunks spreads a column over the memory's banks.
template <class T>
KOKKOS_INLINE_FUNCTION constexpr Index tile_pitch(Index columns) {
  return (ceil_div(columns, chunk_entries<T>) | 1) * chunk_entries<T>;
}

/// A multiple of 16, so that the next tile is aligned too.
template <class T>
KOKKOS_INLINE_FUNCTION constexpr Index tile_bytes(Index rows, Index columns) {
  return round_up(rows * tile_pitch<T>(columns) * static_cast<Index>(sizeof(T)), 16);
}

}  // namespace semielim::detail
