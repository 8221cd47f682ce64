#pragma once

// The passes that let one tile of a product run over a semiring's shortcut. They are not inlined, so that
// they take no registers from the product.

#include <semielim/kernels/cuda/pack.hpp>

namespace semielim::detail::cuda {

/// Calls visit(entry) for this thread's share of a tile of C.
template <class Tile, class T, class Visit>
__device__ __forceinline__ void for_own_entries(MatrixRef<T> tile, Visit const& visit) {
  for (int j = threadIdx.x / Tile::grid; j < tile.columns; j += Tile::grid) {
    SEMIELIM_UNROLL
    for (int i = threadIdx.x % Tile::grid, r = 0; r < Tile::rows; r += Tile::grid) {
      if (i + r < tile.rows) visit(tile(i + r, j));
    }
  }
}

/// The same answer in every thread of the block. `room` holds three values for each warp.
template <class Shortcut, class Tile, class T>
__device__ __noinline__ bool shortcut_holds(Word<T> const* a, Word<T> const* b, int stages, MatrixRef<T> tile,
                                            T* room) {
  T sizes[3] = {};
  auto const take = [&](int which, T entry) { sizes[which] = max_of(sizes[which], Shortcut::size(entry)); };
#pragma unroll 8
  for (int e = threadIdx.x; e < stages * Tile::stage_words; e += Tile::threads) {
    for (int l = 0; l < Tile::lanes; ++l) take(0, lane_of<T>(a[e], l));
    take(1, lane_of<T>(b[e], 0));
  }
  for_own_entries<Tile>(tile, [&](T entry) { take(2, entry); });

  constexpr int warps = Tile::threads / warp_size;
  for (int which = 0; which < 3; ++which) {
    for (int distance = 1; distance < warp_size; distance *= 2)
      sizes[which] = max_of(sizes[which], from_lane(sizes[which], threadIdx.x % warp_size ^ distance));
    if (threadIdx.x % warp_size == 0) room[which * warps + threadIdx.x / warp_size] = sizes[which];
  }
  __syncthreads();  // Every warp's sizes are in place.
  for (int e = 0; e < 3 * warps; ++e) sizes[e / warps] = max_of(sizes[e / warps], room[e]);
  __syncthreads();  // They have been read, and the product may use the room.
  return Shortcut::holds(sizes[0], sizes[1], sizes[2], stages * Tile::stage_depth);
}

/// Each thread takes the entries that it has stored itself.
template <class Shortcut, class Tile, class T>
__device__ __noinline__ void settle([[maybe_unused]] MatrixRef<T> tile) {
  if constexpr (Settles<Shortcut>) {
    for_own_entries<Tile>(tile, [](T& entry) {
      if (T const settled = Shortcut::settled(entry); settled != entry) entry = settled;
    });
  }
}

}  // namespace semielim::detail::cuda
