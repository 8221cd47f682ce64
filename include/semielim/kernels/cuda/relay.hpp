#pragma once

// Triangular substitution for a few columns and a triangle of any size, in one launch. Each block solves one
// band of rows, and relays its part of the solution to the blocks below.

#include <semielim/kernels/cuda/shared_tile.hpp>
#include <semielim/kernels/cuda/substitute.hpp>

namespace semielim::detail::cuda {

/// Global memory through which the blocks of a launch pass values. It starts as zeros. Each 8 bytes hold a
/// word and a mark, and arrive together, so that no fence is needed.
template <class T>
struct Relay {
  static constexpr int band = 2 * warp_size;
  static constexpr int columns = tuning::cuda_relay_columns;
  static constexpr int threads = band * columns;
  static constexpr int pitch = band + 1;
  static constexpr int tile_size = round_up(band * pitch * sizeof(T), 16);
  static constexpr int words = (sizeof(T) + 3) / 4;

  unsigned long long* cells;  ///< a ticket counter, and then the values

  static Index cells_for(Index values) { return 1 + values * words; }

  /// Bands are dealt out as their blocks start, so that none waits for a block that has yet to start.
  __device__ Index ticket() const { return static_cast<Index>(atomicAdd(cells, 1)); }

  __device__ void send(Index place, T const& value) const {
    std::uint32_t parts[words] = {};
    memcpy(parts, &value, sizeof(T));
    SEMIELIM_UNROLL
    for (int w = 0; w < words; ++w) cell(place, w) = mark | parts[w];
  }

  __device__ T receive(Index place) const {
    std::uint32_t parts[words];
    for (unsigned long long marks = 0; marks == 0;) {
      marks = mark;
      SEMIELIM_UNROLL
      for (int w = 0; w < words; ++w) {
        unsigned long long const seen = cell(place, w);
        parts[w] = static_cast<std::uint32_t>(seen);
        marks &= seen;
      }
    }
    SharedArray<T, 1> value;
    memcpy(value.bytes, parts, sizeof(T));
    return value[0];
  }

 private:
  static constexpr unsigned long long mark = 1ULL << 32;
  __device__ unsigned long long volatile& cell(Index place, int w) const {
    return cells[1 + place * words + w];
  }
};

/// B ← L⁻¹B or L*B for a lower triangle and at most Relay::columns columns. A thread takes one row of the
/// band, and a slice of its terms.
template <class Pivot, class T = typename Pivot::T>
__global__ void __launch_bounds__(Relay<T>::threads)
    substitute_by_relay(MatrixRef<T> L, Diagonal diagonal, MatrixRef<T> B, Relay<T> relay) {
  using S = typename Pivot::algebra;
  constexpr int band = Relay<T>::band;
  constexpr int slices = Relay<T>::columns;
  constexpr int slice_terms = band / slices;
  SharedTile<T> const corner{shared_at<T>(0), Relay<T>::pitch};
  SharedTile<T> const tile{shared_at<T>(Relay<T>::tile_size), Relay<T>::pitch};
  __shared__ Index ticket;
  Crew const crew{static_cast<int>(threadIdx.x), Relay<T>::threads};
  T* const solved = shared_at<T>(2 * Relay<T>::tile_size);
  int const row = threadIdx.x % band;
  int const slice = threadIdx.x / band;
  auto const columns = static_cast<int>(B.columns);

  if (threadIdx.x == 0) ticket = relay.ticket();
  __syncthreads();  // The band is known.
  Range const I = L.all_rows().block(ticket * band, band);
  auto const height = static_cast<int>(I.size());
  move_tile<Way::in>(crew, L(I, I), corner);

  // Warp c will solve column c. What it needs of global memory is fetched before the wait.
  int const lane = threadIdx.x % warp_size;
  int const column = threadIdx.x / warp_size;
  bool const scales = diagonal == Diagonal::stored;
  T x[band / warp_size][1];
  Pivot pivots[band / warp_size];
  SEMIELIM_UNROLL
  for (int p = 0; p < band / warp_size; ++p) {
    Index const i = I.begin + p * warp_size + lane;
    x[p][0] = i < I.end && column < columns ? B(i, column) : T(S::zero());
    if (scales && i < I.end) pivots[p] = Pivot(L(i, i));
  }

  T sums[slices];
  SEMIELIM_UNROLL
  for (T& sum : sums) sum = S::zero();
  for (Index first = 0; first < I.begin; first += band) {
    move_tile<Way::in>(crew, L(I, Range{first, first + band}), tile);
    await_moves();
    if (slice < columns) solved[slice * band + row] = relay.receive(slice * L.rows + first + row);
    __syncthreads();  // The tile and its part of the solution have arrived.
    SEMIELIM_UNROLL
    for (int c = 0; c < slices; ++c) {
      if (c >= columns || row >= height) break;
      SEMIELIM_UNROLL
      for (int k = slice * slice_terms, end = k + slice_terms; k < end; ++k)
        sums[c] = update<S>(sums[c], tile.row(row)[k], solved[c * band + k]);
    }
    __syncthreads();  // They have been used.
  }
  SEMIELIM_UNROLL
  for (int c = 0; c < slices; ++c) tile.row(row)[c * slices + slice] = sums[c];
  await_moves();
  __syncthreads();  // Every slice's sums, and the corner, are in place.
  if (column >= columns) return;

  SEMIELIM_UNROLL
  for (int e = 0; e < band / warp_size * slices; ++e) {
    T const sum = tile.row(e / slices * warp_size + lane)[column * slices + e % slices];
    x[e / slices][0] = S::add(x[e / slices][0], with_sign<S>(sum, Pivot::subtracts));
  }
  SEMIELIM_UNROLL
  for (int p = 0; p < band / warp_size; ++p) {
    int const top = p * warp_size;
    substitute_slab(x, p, min(warp_size, height - top), scales, pivots[p], [&](int i, int k) {
      return with_sign<S>(corner.row(min(top + i, height - 1))[top + k], Pivot::subtracts);
    });
    if (top + lane >= height) continue;
    relay.send(column * L.rows + I.begin + top + lane, x[p][0]);
    B(I.begin + top + lane, column) = x[p][0];
  }
}

}  // namespace semielim::detail::cuda
