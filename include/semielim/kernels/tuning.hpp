#pragma once

// Every tile size and crossover. The benchmark named beside a group sets its values.

#include <cstddef>

#include <semielim/core/matrix_ref.hpp>

namespace semielim::detail::tuning {

/// One instruction set's register tile, `vectors` × host_tile_columns, and the cache that feeds it.
struct HostTile {
  int vector_bytes;
  int vectors;
  Index packed_bytes;  ///< of the block of A that stays in L2
};

// perf/closure
inline constexpr int host_tile_columns = 6;
inline constexpr HostTile avx512_tile{64, 4, 384 << 10};
inline constexpr HostTile avx2_tile{32, 2, 192 << 10};
#ifdef __aarch64__
inline constexpr HostTile baseline_tile{16, 4, 192 << 10};
#else
inline constexpr HostTile baseline_tile{16, 2, 192 << 10};
#endif

// perf/closure and perf/lu, on the host
inline constexpr Index host_depth = 256;           ///< steps of a product per pass over C; no block is wider
inline constexpr Index host_columns = 768;         ///< columns of B that are copied at a time
inline constexpr Index host_chunk_granule = 24;    ///< threads take columns in multiples of this …
inline constexpr Index host_chunk = 384;           ///< … and at most this many at a time
inline constexpr Index host_thread_work = 16'000;  ///< vector updates that pay for waking a thread
inline constexpr Index host_tall_leaf = 8;
inline constexpr Index host_square_leaf = 16;  ///< or one vector, if that is longer
inline constexpr Index host_complex_leaf = 4;
inline constexpr Index host_direct_triangle = 32;  ///< larger triangles are copied before a substitution

constexpr Index host_block(Index n) {
  return n <= 160 ? 16 : n <= 320 ? 32 : n <= 1000 ? 64 : n <= 3000 ? 128 : 256;
}

// Where surveying the three matrices of a product costs as much as it saves
inline constexpr Index surveyed_product = 8;  ///< rows and columns from which a restricted algebra pays

// The portable kernels, which no benchmark tunes
inline constexpr int portable_tile = 4;
inline constexpr Index portable_leaf = 16;
inline constexpr Index portable_block = 128;
inline constexpr Index portable_survey_threads = 1 << 20;

// perf/closure and perf/lu, on an H100
inline constexpr Index cuda_depth = 512;  ///< steps of a product per pass over C; no block is wider
inline constexpr int cuda_stages = 3;
inline constexpr int cuda_stage_bytes = 8192;
inline constexpr int cuda_patch = 16;  ///< row tiles that run side by side
inline constexpr int cuda_panel_threads = 512;
inline constexpr int cuda_swaps = 256;       ///< composed into one permutation
inline constexpr int cuda_swap_columns = 8;  ///< moved at a time
inline constexpr int cuda_triangle = 128;

/// Words along each side of a thread's register tile.
constexpr int cuda_side(std::size_t bytes) { return bytes <= 4 ? 8 : 4; }
constexpr int cuda_leaf_side(std::size_t bytes) { return bytes <= 8 ? 8 : 4; }
constexpr int cuda_panel_width(std::size_t bytes) { return bytes <= 8 ? 32 : 16; }
inline constexpr int cuda_small_side = 4;  ///< where the full side would leave multiprocessors idle

/// Threads per block for a panel: one block if that will do, and else no more than a warp can poll at once.
constexpr Index cuda_panel_block(Index rows) {
  if (rows <= cuda_panel_threads) return round_up(rows, 32);
  return smaller(round_up(larger(ceil_div(rows, 32), 128), 32), cuda_panel_threads);
}

constexpr Index cuda_block(Index n, bool field, std::size_t bytes) {
  if (field) return n <= 3000 ? 128 : n <= 10000 ? 256 : 512;
  return n <= 6000 || bytes > 8 ? 128 : n <= 12000 ? 256 : 512;
}

}  // namespace semielim::detail::tuning
