#pragma once

// A Kokkos team on CUDA, as one flat run of threads, however it is divided into vector lanes.

#include <semielim/kernels/cuda/leaf.hpp>
#include <semielim/kernels/portable/scopes.hpp>

#ifdef __CUDA_ARCH__
namespace semielim::detail::portable {

template <>
struct Team<Kokkos::TeamPolicy<Kokkos::Cuda>::member_type> {
  static constexpr bool unrolls = false;
  static constexpr bool in_registers = false;

  Kokkos::TeamPolicy<Kokkos::Cuda>::member_type const& member;
  int rank = threadIdx.y * blockDim.x + threadIdx.x;
  int size = blockDim.y * blockDim.x;

  __device__ void sync() const { member.team_barrier(); }

  template <class Visit>
  __device__ __forceinline__ void once(Visit const& visit) const {
    if (rank == 0) visit();
  }

  template <class Visit>
  __device__ __forceinline__ void each(int begin, int end, Visit const& visit) const {
    for (int i = begin + rank; i < end; i += size) visit(i);
  }

  /// A line is shared by a power of two of the threads, and the threads that are left over rest.
  template <class Line>
  __device__ __forceinline__ void each_along(int first, int last, int begin, int end,
                                             Line const& line) const {
    int const shift = min(31 - __clz(size), 32 - __clz(max(end - begin, 1) - 1));
    int const at_once = size >> shift;
    if (rank >> shift >= at_once) return;
    for (int i = begin + (rank & ((1 << shift) - 1)); i < end; i += 1 << shift) {
#pragma unroll 2
      for (int o = first + (rank >> shift); o < last; o += at_once) line(o)(i);
    }
  }

  /// Each warp searches by itself, so that no scratch memory is needed.
  template <class Size>
  __device__ __forceinline__ int first_largest(int begin, int end, Size const& size_of) const {
    using Claim = cuda::Claim<decltype(size_of(0))>;
    int const lanes = min(cuda::warp_size, size - rank / cuda::warp_size * cuda::warp_size);
    Claim mine{};
    for (int i = begin + rank % cuda::warp_size; i < end; i += lanes) {
      Claim claim = Claim::of(size_of(i), 0, 0);
      claim.rank = ~i;
      if (claim.beats(mine)) mine = claim;
    }
    return ~mine.best_by([lanes](std::uint32_t word) { return cuda::first_lanes_max(word, lanes); }).rank;
  }
};

}  // namespace semielim::detail::portable

namespace semielim::detail::cuda {

using KokkosTeam = portable::Team<Kokkos::TeamPolicy<Kokkos::Cuda>::member_type>;

/// Whether a team's tile of these fixed extents can be held by a warp, a row to a lane.
template <class Scope, class T, int rows, int columns>
inline constexpr bool fits_warp = std::is_same_v<Scope, KokkosTeam> && fits_registers<T> && rows > 0 &&
                                  rows <= warp_size&& columns > 0 &&
                                  columns * sizeof(T) <= tuning::cuda_team_row_bytes&& columns <= warp_size;

/// As portable::eliminate, in the registers of a team's first warp, for at most `height` rows to a lane and
/// at most `columns` columns.
template <class Rule, int height, int columns, class Matrix, class Record>
__device__ __forceinline__ int eliminate_in_first_warp(KokkosTeam const& team, Matrix const& X, int steps,
                                                       Record const& record) {
  using T = typename Rule::T;
  constexpr int width = round_up(columns, chunk_entries<T>);
  using Registers = Rows<T, height, width, width>;
  int failure = 0;
  if (team.rank < warp_size) {
    WarpPart<warp_size> const scope;
    Registers rows;
    rows.each_row([&](int r) {
      int const i = rows.position[r] = r * warp_size + team.rank;
      SEMIELIM_UNROLL
      for (int j = 0; j < width; ++j)
        rows.x[r][j] = j < X.columns && i < X.rows ? X(i, j) : T(Rule::algebra::zero());
    });
    Leaf<Rule, WarpPart<warp_size>, Registers> leaf(scope, rows, {X.rows, columns, 0, steps, true});
    failure = leaf.run();
    scope.sync();  // Every row has been read.
    rows.each_row([&](int r) {
      int const i = rows.position[r];
      if (i < steps) record(i, leaf.swapped_with[r]);
      SEMIELIM_UNROLL
      for (int j = 0; j < columns; ++j) {
        if (j < X.columns && i < X.rows) X(i, j) = rows.x[r][j];
      }
    });
  }
  // The barrier makes the factors visible, and its count tells every thread the failure.
  return __syncthreads_count(team.rank < failure);
}

}  // namespace semielim::detail::cuda
#endif
