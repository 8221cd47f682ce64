#pragma once

// Packs both factors of a product into padded slivers, whatever their layout, so that the product's loop has
// no guards and only aligned copies.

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

/// Block (s, t) packs stage t of sliver s. The slivers of A come first, then those of Bᵀ.
template <class S, class Tile>
__global__ void __launch_bounds__(Tile::threads)
    pack_operands(Operand<Value<S>> A, Operand<Value<S>> Bt, PackedProduct<Value<S>> packed) {
  using T = Value<S>;
  bool const left = blockIdx.x < packed.row_tiles;
  Operand<T> const source = left ? A : Bt;
  Index const sliver = left ? blockIdx.x : blockIdx.x - packed.row_tiles;
  auto* const stage =
      (left ? packed.a : packed.b) + (sliver * packed.stages + blockIdx.y) * Tile::stage_words;
  bool const along_depth = source.matrix.is_row_major();

  SEMIELIM_UNROLL
  for (int e = threadIdx.x; e < Tile::stage_words; e += Tile::threads) {
    int const i = along_depth ? e / Tile::stage_depth : e % Tile::width;
    int const k = along_depth ? e % Tile::stage_depth : e / Tile::width;
    int const x = i % Tile::grid;
    int const r = i / Tile::grid;
    Index const step = Index{blockIdx.y} * Tile::stage_depth + k;
    auto const read = [&](Index row) -> T {
      if (row >= source.matrix.rows || step >= source.matrix.columns) return S::zero();
      T const value = source.matrix(row, step);
      if (source.taken) source.writable()(row, step) = S::zero();
      return with_sign<S>(value, source.negated);
    };
    T const first =
        read(left ? sliver * Tile::rows + r * Tile::lanes * Tile::grid + x : sliver * Tile::columns + i);
    stage[k * Tile::width + Tile::slot(x, r)] = make_word<T>([&](int l) {
      return left && l > 0 ? read(sliver * Tile::rows + (r * Tile::lanes + l) * Tile::grid + x) : first;
    });
  }
}

}  // namespace semielim::detail::cuda
