#pragma once

// Packs both factors of a product into padded slivers, whatever their layout, so that the product's loop has
// no guards and only aligned copies.

#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/cuda/words.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

/// A block of 16 × 16 threads, each with `side` × `side` words of C. Thread (x, y) holds the rows x + 16 r
/// and the columns y + 16 c, so that C is read and written coalesced whatever its alignment.
template <class T, int side_words>
struct Tiling {
  using W = Word<T>;
  static constexpr int side = side_words;
  static constexpr int lanes = word_lanes<T>;
  static constexpr int grid = 16;
  static constexpr int threads = grid * grid;
  static constexpr int width = grid * side;  ///< words per step of a packed sliver
  static constexpr int rows = width * lanes;
  static constexpr int columns = width;
  static constexpr int stages = tuning::cuda_stages;
  static constexpr int stage_depth = smaller(16, tuning::cuda_stage_bytes / (width * sizeof(W)));
  static constexpr int stage_words = stage_depth * width;
  static constexpr int run = smaller(side, 16 / sizeof(W));  ///< words per load from shared memory

  /// Where a step of a sliver keeps the r-th word of thread x.
  __device__ static int slot(int x, int r) { return (r / run * grid + x) * run + r % run; }
};

template <class T>
struct PackedProduct {
  Word<T>* a;  ///< slivers of Tiling::rows rows
  Word<T>* b;  ///< slivers of Tiling::columns columns, each value in every lane of its word
  int stages;  ///< the depth, in stages, padded with zero()
  int row_tiles;
  int column_tiles;
};

/// Packs one stage from `source`, whose rows are those of the sliver, `lanes` of them to a word. It passes
/// through shared memory, so that reading and writing are both coalesced.
template <class S, class Tile, int lanes, bool along_depth, class T = Value<S>>
__device__ __forceinline__ void pack_stage(Operand<T> source, T* shared, Word<T>* stage) {
  constexpr int height = Tile::width * lanes;
  constexpr int count = height * Tile::stage_depth / Tile::threads;
  auto const for_own_entries = [&](auto visit) {
    SEMIELIM_UNROLL
    for (int turn = 0; turn < count; ++turn) {
      unsigned const e = turn * Tile::threads + threadIdx.x;
      int const i = along_depth ? e / Tile::stage_depth : e % height;
      int const k = along_depth ? e % Tile::stage_depth : e / height;
      visit(turn, i, k, i < source.matrix.rows && k < source.matrix.columns);
    }
  };
  T held[count];
  for_own_entries(
      [&](int turn, int i, int k, bool inside) { held[turn] = inside ? source.matrix(i, k) : S::zero(); });
  for_own_entries([&](int turn, int i, int k, bool) {
    shared[k * (height + 2) + i] = with_sign<S>(held[turn], source.negated);
  });
  __syncthreads();  // The stage is in shared memory.
  for_own_entries([&](int, int i, int k, bool inside) {
    if (inside && source.taken) source.writable()(i, k) = S::zero();
  });
  SEMIELIM_UNROLL
  for (int first = 0; first < Tile::stage_words; first += Tile::threads) {
    unsigned const e = first + threadIdx.x;
    int const x = e / Tile::run % Tile::grid;
    int const r = e % Tile::width / (Tile::run * Tile::grid) * Tile::run + e % Tile::run;
    stage[e] = make_word<T>([&](int l) {
      return shared[e / Tile::width * (height + 2) + (r * lanes + l % lanes) * Tile::grid + x];
    });
  }
}

/// Block (s, t) packs stage t of sliver s. The slivers of A come first, then those of Bᵀ.
template <class S, class Tile>
__global__ void __launch_bounds__(Tile::threads)
    pack_operands(Operand<Value<S>> A, Operand<Value<S>> Bt, PackedProduct<Value<S>> packed) {
  __shared__ SharedArray<Value<S>, Tile::stage_depth*(Tile::rows + 2)> shared;
  auto const pack = [&](Operand<Value<S>> const& whole, auto lanes, Index sliver, Word<Value<S>>* slivers) {
    constexpr int height = Tile::width * decltype(lanes)::value;
    auto const part =
        whole(whole.matrix.all_rows().block(sliver * height, height),
              whole.matrix.all_columns().block(Index{blockIdx.y} * Tile::stage_depth, Tile::stage_depth));
    auto* const stage = slivers + (sliver * packed.stages + blockIdx.y) * Tile::stage_words;
    if (whole.matrix.is_row_major())
      return pack_stage<S, Tile, decltype(lanes)::value, true>(part, &shared[0], stage);
    pack_stage<S, Tile, decltype(lanes)::value, false>(part, &shared[0], stage);
  };
  if (blockIdx.x < packed.row_tiles)
    return pack(A, std::integral_constant<int, Tile::lanes>{}, blockIdx.x, packed.a);
  pack(Bt, std::integral_constant<int, 1>{}, blockIdx.x - packed.row_tiles, packed.b);
}

}  // namespace semielim::detail::cuda
