#pragma once

// C ← C ⊕ A⊗B on packed operands: one tile of C per thread block, one register tile per thread.

#include <cuda_pipeline_primitives.h>

#include <semielim/kernels/cuda/shortcut.hpp>

namespace semielim::detail::cuda {

/// Starts the copy of one stage of one operand into shared memory.
template <class Tile>
__device__ __forceinline__ void fetch_stage(typename Tile::W* to, typename Tile::W const* from) {
  constexpr int pieces = Tile::stage_words * sizeof(typename Tile::W) / sizeof(int4);
  SEMIELIM_UNROLL
  for (int first = 0; first < pieces; first += Tile::threads) {
    int const piece = first + threadIdx.x;
    if (pieces % Tile::threads != 0 && piece >= pieces) break;
    __pipeline_memcpy_async(reinterpret_cast<int4*>(to) + piece, reinterpret_cast<int4 const*>(from) + piece,
                            sizeof(int4));
  }
}

template <class Tile>
__device__ __forceinline__ void load_fragment(typename Tile::W (&to)[Tile::side],
                                              typename Tile::W const* step, int x) {
  struct alignas(Tile::run * sizeof(typename Tile::W)) Run {
    typename Tile::W word[Tile::run];
  };
  SEMIELIM_UNROLL
  for (int r = 0; r < Tile::side; r += Tile::run) {
    Run const run = *reinterpret_cast<Run const*>(step + Tile::slot(x, r));
    SEMIELIM_UNROLL
    for (int w = 0; w < Tile::run; ++w) to[r + w] = run.word[w];
  }
}

enum class Transfer { load, store };

/// Moves this thread's words from or to their entries of `tile`.
template <Transfer direction, class Tile, class T>
__device__ __forceinline__ void transfer(typename Tile::W (&c)[Tile::side][Tile::side], MatrixRef<T> tile) {
  int x = threadIdx.x % Tile::grid;
  int y = threadIdx.x / Tile::grid;
  // Otherwise the compiler keeps every address and guard in a register from the load to the store.
  asm volatile("" : "+r"(x), "+r"(y));
  int const rows = static_cast<int>(tile.rows) - x;
  int const columns = static_cast<int>(tile.columns) - y;
  auto const walk = [&](auto tag) {
    constexpr bool whole = decltype(tag)::value;
    Index const down = whole ? Tile::grid : Tile::grid * tile.row_stride;
    T* column = &tile(x, y);
    SEMIELIM_UNROLL
    for (int j = 0; j < Tile::side; ++j, column += Tile::grid * tile.column_stride) {
      if (!whole && j * Tile::grid >= columns) break;
      T* entry = column;
      SEMIELIM_UNROLL
      for (int r = 0; r < Tile::side; ++r, entry += Tile::lanes * down) {
        auto const inside = [&](int l) { return whole || (r * Tile::lanes + l) * Tile::grid < rows; };
        if constexpr (direction == Transfer::load) {
          c[j][r] = make_word<T>([&](int l) { return inside(l) ? entry[l * down] : T{}; });
        } else {
          SEMIELIM_UNROLL
          for (int l = 0; l < Tile::lanes; ++l) {
            if (inside(l)) entry[l * down] = lane_of<T>(c[j][r], l);
          }
        }
      }
    }
  };
  if (tile.row_stride == 1 && tile.rows == Tile::rows && tile.columns == Tile::columns) {
    walk(std::true_type{});
  } else {
    walk(std::false_type{});
  }
}

/// Adds one stage to the register tile.
template <class S, class Tile>
__device__ __forceinline__ void accumulate_stage(typename Tile::W (&c)[Tile::side][Tile::side],
                                                 typename Tile::W const* a, typename Tile::W const* b) {
  // An update of many instructions would outgrow the instruction cache.
  constexpr int unrolled =
      std::is_integral_v<Value<S>> && (HasUnbounded<S> || Field<S>) ? 1 : Tile::stage_depth;
#pragma unroll unrolled
  for (int k = 0; k < Tile::stage_depth; k += 2) {
    typename Tile::W x[2][Tile::side], y[2][Tile::side];
    SEMIELIM_UNROLL
    for (int h = 0; h < 2; ++h) {
      load_fragment<Tile>(x[h], a + (k + h) * Tile::width, threadIdx.x % Tile::grid);
      load_fragment<Tile>(y[h], b + (k + h) * Tile::width, threadIdx.x / Tile::grid);
    }
    SEMIELIM_UNROLL
    for (int j = 0; j < Tile::side; ++j) {
      SEMIELIM_UNROLL
      for (int r = 0; r < Tile::side; ++r)
        c[j][r] = TwoUpdates<S>::apply(c[j][r], x[0][r], y[0][j], x[1][r], y[1][j]);
    }
  }
}

/// A block's tile of C, and the slivers that update it.
template <class T>
struct TileProduct {
  Word<T> const* a;
  Word<T> const* b;
  int stages;
  MatrixRef<T> tile;
};

template <class Tile, class T>
__device__ __forceinline__ TileProduct<T> own_tile(PackedProduct<T> const& packed, MatrixRef<T> C) {
  // Blocks that run together form a patch of C, so that they share their slivers in L2.
  constexpr int patch = tuning::cuda_patch;
  int const band = blockIdx.x / (patch * packed.column_tiles);
  int const within = blockIdx.x % (patch * packed.column_tiles);
  int const band_height = min(patch, packed.row_tiles - band * patch);
  Index const row_tile = band * patch + within % band_height;
  Index const column_tile = within / band_height;
  return {packed.a + row_tile * packed.stages * Tile::stage_words,
          packed.b + column_tile * packed.stages * Tile::stage_words, packed.stages,
          C(C.all_rows().block(row_tile * Tile::rows, Tile::rows),
            C.all_columns().block(column_tile * Tile::columns, Tile::columns))};
}

template <class S, class Tile>
__device__ __forceinline__ void multiply_tile(TileProduct<Value<S>> const& own,
                                              typename Tile::W (*shared)[2][Tile::stage_words]) {
  auto const fetch = [&](int stage, int buffer) {
    if (stage < own.stages) {
      fetch_stage<Tile>(shared[buffer][0], own.a + stage * Tile::stage_words);
      fetch_stage<Tile>(shared[buffer][1], own.b + stage * Tile::stage_words);
    }
    __pipeline_commit();
  };
  for (int stage = 0; stage < Tile::stages - 1; ++stage) fetch(stage, stage);

  typename Tile::W c[Tile::side][Tile::side] = {};
  transfer<Transfer::load, Tile>(c, own.tile);

  for (int stage = 0, buffer = 0; stage < own.stages; ++stage) {
    __pipeline_wait_prior(Tile::stages - 2);
    __syncthreads();  // This stage has arrived, and nobody still reads the one before, which is refilled
                      // next.
    fetch(stage + Tile::stages - 1, buffer == 0 ? Tile::stages - 1 : buffer - 1);
    accumulate_stage<S, Tile>(c, shared[buffer][0], shared[buffer][1]);
    buffer = buffer + 1 == Tile::stages ? 0 : buffer + 1;
  }
  transfer<Transfer::store, Tile>(c, own.tile);
}

template <class S, class Tile>
__global__ void __launch_bounds__(Tile::threads, 2)
    multiply_tiles(PackedProduct<Value<S>> packed, MatrixRef<Value<S>> C, int const* found) {
  __shared__ alignas(16) typename Tile::W shared[Tile::stages][2][Tile::stage_words];
  auto const own = own_tile<Tile>(packed, C);
  if constexpr (HasRestriction<S>) {
    if (is_restricted(found)) return multiply_tile<Restricted<S>, Tile>(own, shared);
  }
  if constexpr (HasShortcut<S>) {
    using Shortcut = typename S::shortcut;
    if (shortcut_holds<Shortcut, Tile>(own.a, own.b, own.stages, own.tile,
                                       reinterpret_cast<Value<S>*>(shared))) {
      multiply_tile<typename Shortcut::algebra, Tile>(own, shared);
      return settle<Shortcut, Tile>(own.tile);
    }
  }
  multiply_tile<S, Tile>(own, shared);
}

}  // namespace semielim::detail::cuda
