#pragma once

// Tiles in a team's level-0 scratch memory.

#include <cstddef>
#include <cstdint>

#include <semielim/kernels/scratch.hpp>

namespace semielim {
namespace detail {

template <class T>
inline constexpr std::size_t tile_alignment = alignof(T) < 16 ? 16 : alignof(T);

template <class Exec>
std::size_t scratch_limit() {
  return Kokkos::TeamPolicy<Exec>::scratch_size_max(0);
}

}  // namespace detail

namespace team {

/// The scratch memory to ask for, for one tile.
template <class T>
KOKKOS_INLINE_FUNCTION constexpr std::size_t scratch_bytes(std::int64_t rows, std::int64_t columns) {
  return detail::tile_bytes<T>(rows, columns) + detail::tile_alignment<T>;
}

/// The order of the largest square tile that fits a team's scratch memory on `Exec`.
template <class T, class Exec>
int largest_tile(Exec const& /*exec*/) {
  int n = 0;
  while (scratch_bytes<T>(n + 1, n + 1) <= detail::scratch_limit<Exec>()) ++n;
  return n;
}

}  // namespace team

namespace detail {

template <class T, class Member>
KOKKOS_INLINE_FUNCTION MatrixRef<T> scratch_ref(Member const& member, Index rows, Index columns) {
  void* const room =
      member.team_scratch(0).get_shmem_aligned(tile_bytes<T>(rows, columns), tile_alignment<T>);
  if (room == nullptr && rows > 0) Kokkos::abort("semielim::team::scratch_tile: ask for team::scratch_bytes");
  return {static_cast<T*>(room), rows, columns, tile_pitch<T>(columns), 1};
}

}  // namespace detail

namespace team {

/// Takes a tile from the team's scratch memory, padded so that neither its rows nor its columns crowd a bank.
template <class T, class Member>
KOKKOS_INLINE_FUNCTION auto scratch_tile(Member const& member, int rows, int columns) {
  auto const tile = detail::scratch_ref<T>(member, rows, columns);
  return Kokkos::View<T**, Kokkos::LayoutStride, typename Member::scratch_memory_space,
                      Kokkos::MemoryUnmanaged>(tile.data,
                                               Kokkos::LayoutStride(rows, tile.row_stride, columns, 1));
}

}  // namespace team
}  // namespace semielim
