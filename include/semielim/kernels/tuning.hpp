#pragma once

// Every tile size and crossover. The benchmark named beside a group sets its values.

#include <cstddef>

#include <semielim/algebra/scalars.hpp>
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
/// Scaling by one takes a register, which only AVX-512 has to spare.
constexpr int host_columns_of(HostTile tile, bool scales) {
  return scales && tile.vectors < 4 ? 5 : host_tile_columns;
}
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
inline constexpr Index host_narrow_granule = 4;    ///< if there are too few columns for that
inline constexpr Index host_thread_work = 24'000;  ///< vector updates that pay for waking a thread
inline constexpr Index host_few_columns = 4;       ///< up to which a triangle is solved one column at a time
inline constexpr Index host_thin_columns =
    16;                                  ///< up to which a factor is read where it lies, and not packed
inline constexpr Index host_strip = 16;  ///< lines of it that are read at a time
inline constexpr Index host_unpacked_bytes = 24 << 10;  ///< of a factor that stays in L1 as it is
inline constexpr int host_solved_rows = 8;
inline constexpr Index host_tall_leaf = 8;
inline constexpr Index host_square_leaf = 16;  ///< or one vector, if that is longer
inline constexpr Index host_complex_triangle = 12;
inline constexpr Index host_direct_triangle = 32;  ///< larger triangles are copied before a substitution

// perf/survey, for an algebra with a lift
inline constexpr Index host_lifted_side = 288;  ///< of the blocks of C that are summed in doubles
inline constexpr Index host_lifted_triangle = 16;
constexpr bool host_lifts(Index rows, Index columns, Index steps) {
  return smaller(smaller(rows, columns), steps) >= 3 && rows * columns * steps >= 1024;
}

/// Whether a column-major factor is read where it lies. A small one is worth that only if packing would also
/// have to negate it. The default is for a product of any width.
template <class T>
constexpr bool host_skips_packing(MatrixRef<T const> A, bool negated, Index columns = host_thin_columns + 1) {
  if (Complex<T>) return columns <= host_thin_columns / 2 && A.columns > host_thin_columns;
  if (columns <= host_thin_columns && (negated || A.columns > host_thin_columns)) return true;
  // Columns that are a multiple of 512 bytes apart fall into too few sets of L1.
  return negated && A.rows * A.columns * Index{sizeof(T)} <= host_unpacked_bytes &&
         A.column_stride * sizeof(T) % 512 != 0;
}

/// Up to which each column of a product is the dot products of a row-major factor's rows.
constexpr Index host_dotted_columns(Index lanes, Index steps) {
  return steps < 200 || lanes < 8 ? 2 : larger(4, lanes / 4);
}

/// The vector updates in a panel's replay that pay for a second thread, even one that shares no cache.
inline constexpr Index host_look_ahead_work = 110'000;

constexpr int host_tiny_order(bool complex) { return complex ? 6 : 10; }  ///< the largest LU that is unrolled
inline constexpr Index host_tiny_sides = 8;                               ///< up to which its solves are too
inline constexpr int host_tiny_inverse = 8;
inline constexpr int host_held_order = 4;   ///< the largest that swaps its rows in registers
inline constexpr Index host_unblocked = 5;  ///< the largest matrix that one thread eliminates where it lies
inline constexpr Index host_one_leaf = 40;  ///< the largest LU that is not split
inline constexpr Index host_turned_bytes = 2 << 20;  ///< up to which LU works on a column-major copy
inline constexpr Index host_turned_side = 64;  ///< of the squares in which a larger matrix is transposed

constexpr Index host_block(Index n) {
  return n <= 160 ? 16 : n <= 320 ? 32 : n <= 1000 ? 64 : n <= 3000 ? 128 : 256;
}

// perf/batched, on the host
inline constexpr Index host_batch_entries = 8192;     ///< that pay for waking a thread
inline constexpr Index host_batch_run = 1 << 16;      ///< entries that a thread takes at a time
inline constexpr Index host_lane_buffer = 20 << 10;   ///< bytes of matrices that are interleaved at a time
inline constexpr Index host_staged_bytes = 32 << 20;  ///< of an interleaved batch that is made contiguous
inline constexpr Index host_lane_sides = 32;          ///< right-hand sides that are interleaved at a time
inline constexpr Index host_lane_padded = 32;  ///< the length from which a line of the buffer is padded
inline constexpr Index host_lane_line = 128;  ///< the fewest bytes of an interleaved batch that move together
inline constexpr int host_lane_vectors = 2;   ///< that a leaf works on side by side
inline constexpr int host_lane_tile_rows = 4;
constexpr int host_lane_tile_columns(HostTile tile) { return tile.vectors + 1; }
constexpr Index host_lane_leaf(Index steps, bool jordan) {
  return jordan || steps <= 12 ? larger(steps, 1) : 8;
}

/// The most that one vector of matrices may take, beyond which each goes through the engine by itself.
constexpr Index host_lane_bytes(bool jordan, bool interleaved) {
  return jordan ? (interleaved ? 64 : 32) << 10 : interleaved ? 16 << 20 : 512 << 10;
}

// Where surveying the three matrices of a product costs as much as it saves
inline constexpr Index surveyed_product = 8;  ///< rows and columns from which a restricted algebra pays
inline constexpr Index surveyed_entries = 8;  ///< of a batch, for each thread of a device

// perf/solve
inline constexpr Index solve_passed_sides =
    8;                                     ///< up to which a residual is a pass over A, and not a product
inline constexpr Index mixed_order = 500;  ///< from which narrow factors pay …
inline constexpr Index mixed_order_per_side =
    500;  ///< … if there are no more right-hand sides than n over this
inline constexpr Index solve_threaded_entries = 20'000;  ///< from which a pass wakes host threads
inline constexpr Index inverse_block = 256;
inline constexpr Index solve_panel = 256;  ///< columns of A that such a product scales at a time

inline constexpr Index solve_reserve = 256 << 10;  ///< bytes that the small arrays of a solve share

/// The same for a factorization, of which a program may keep many. A small one fits whole.
constexpr Index factorization_reserve(Index n, Index bytes) {
  return (smaller(n, 32) * 3 + 8) * (n + 16) * bytes;
}

// The orders up to which a solve takes the norms of the inverse from the inverse itself
inline constexpr Index host_inverted_order = 80;
inline constexpr Index slow_device_inverted_order = 512;
constexpr Index device_inverted_order(bool complex) { return complex ? 2048 : 3584; }

inline constexpr Index host_system_bytes = 512 << 10;  ///< of A, B and X, if they travel to the host

/// Whether a device's system is solved sooner there.
constexpr bool solves_on_host(Index n, Index sides, Index bytes, bool complex) {
  return n <= (complex ? 128 : 224) && n * sides <= 2048 && n * (n + 2 * sides) * bytes <= host_system_bytes;
}

// perf/team
inline constexpr int unrolled_order = 8;         ///< the largest tile that one thread keeps in registers
inline constexpr int cuda_team_row_bytes = 256;  ///< the longest row that a lane of a caller's team does

inline constexpr int team_panel = 8;        ///< columns that a team eliminates at a time …
inline constexpr int team_run = 4;          ///< … and lines that a thread then updates
inline constexpr int cuda_team_height = 2;  ///< rows of such a panel in each lane of a warp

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
inline constexpr int cuda_most_warps = 16;   ///< in a block that runs a leaf
inline constexpr int cuda_swaps = 256;       ///< composed into one permutation
inline constexpr int cuda_swap_columns = 8;  ///< moved at a time
inline constexpr int cuda_triangle = 128;
inline constexpr int cuda_vector_columns = 16;  ///< up to which a product is one pass over A for each column
/// The same where the vendor has a product, which wins once A, of so many bytes, leaves the cache.
constexpr Index cuda_vendor_vectors(Index bytes) { return bytes <= 24 << 20 ? 4 : 1; }
inline constexpr int cuda_relay_columns = 4;  ///< that one launch solves with a whole triangle …
inline constexpr Index cuda_few_columns = 8;  ///< … and up to which such launches beat products

/// Words along each side of a thread's register tile.
constexpr int cuda_side(std::size_t bytes) { return bytes <= 4 ? 8 : 4; }
constexpr int cuda_leaf_side(std::size_t bytes) { return bytes <= 8 ? 8 : 4; }
constexpr int cuda_panel_width(std::size_t bytes) { return bytes <= 8 ? 32 : 16; }
inline constexpr int cuda_small_side = 4;  ///< where the full side would leave multiprocessors idle

inline constexpr Index cuda_one_block_rows = 512;  ///< of a panel
inline constexpr int cuda_cluster_blocks = 16;

/// Threads per block for a panel that may have `blocks` of them.
constexpr Index cuda_panel_block(Index rows, Index blocks) {
  return smaller(round_up(larger(ceil_div(rows, blocks), 128), 32), cuda_panel_threads);
}

constexpr bool cuda_is_small_product(Index rows, Index columns, Index depth) {
  return depth <= 128 && columns <= 1 << 20 &&
         rows * round_up(columns, 32) * round_up(depth, 32) <= 40'000'000;
}

/// The LU of a matrix with so few entries waits only for its panels, and looks ahead at every leaf.
inline constexpr Index cuda_narrow_entries = 7'000'000;
inline constexpr Index cuda_narrow_block = 32;

constexpr Index cuda_block(Index n, bool field, std::size_t bytes) {
  if (field) return n <= 3000 ? 128 : n <= 10000 ? 256 : 512;
  return n <= 6000 || bytes > 8 ? 128 : n <= 12000 ? 256 : 512;
}

// perf/batched, on an H100
inline constexpr int cuda_batch_threads = 128;    ///< in a block that holds several matrices
inline constexpr int cuda_dense_lanes = 8;        ///< up to which a warp moves its matrices as one run
inline constexpr int cuda_interleaved_lanes = 4;  ///< beyond which a warp's matrices do not fill a sector
inline constexpr int cuda_moves = 8;              ///< entries that a thread has on their way at once
inline constexpr Index cuda_prefetch_bytes = 4 << 20;  ///< how far ahead a batch is fetched into the L2 cache
inline constexpr Index cuda_staged_bytes =
    256 << 20;  ///< of an interleaved batch that is made contiguous at a time
inline constexpr Index cuda_staged_matrices = 4;  ///< the fewest for which that pays
template <class T>
inline constexpr int cuda_staged_side = sizeof(T) <= 8 ? 64 : 32;
inline constexpr Index cuda_spread_matrices = 16'384;  ///< the most that do not fill the GPU
inline constexpr int cuda_solved_rows = 4;
inline constexpr int cuda_static_shared = 2048;  ///< bytes that a kernel may declare beside its tiles

inline constexpr int cuda_tiny_order = 4;

/// Whether a thread should take a matrix straight from global memory.
constexpr bool cuda_is_tiny(Index order, Index bytes, Index count, bool interleaved, bool solves) {
  if (count <= 2048 || interleaved) return true;
  return solves ? order <= 2 || order * order * bytes <= 36 : order * order * bytes <= 16;
}

/// Fewer matrices than this are faster one after another, each with the whole GPU.
constexpr Index cuda_few_matrices(Index order, Index steps) {
  return (steps > 256 ? 3 : 0) + steps * order / (order <= 1024 ? 150'000 : 90'000);
}

/// Each thread holds height × width entries. A matrix has `lanes` threads, or if that is 0, a block of at
/// most `threads`. The compiler leaves registers for `blocks` blocks on a multiprocessor.
struct CudaShape {
  int lanes = 0;
  int height = 0;
  int width = 0;
  int least = 0;  ///< columns that are worked on without a test for the edge
  int threads = 0;
  int blocks = 0;
  int fewest_rows = 0;
  bool spreads = false;  ///< a matrix over more lanes, for inverses and for batches that do not fill the GPU
};

/// The few shapes for an algebra that is compiled in its user's file.
constexpr bool cuda_is_basic(CudaShape shape) {
  if (shape.spreads) return false;
  return shape.lanes > 0 ? shape.width % 8 == 0 && shape.width <= 16 : shape.height <= 2;
}

inline constexpr int cuda_shapes = 13;

/// In the order in which they are tried. A shape without rows is never used. A leaf's code must stay within
/// the 128 KB of the instruction cache, or it takes twice as long.
constexpr CudaShape cuda_shape(int index, std::size_t bytes, bool complex) {
  // clang-format off
  constexpr CudaShape narrow[cuda_shapes] = {
      {4, 1, 4, 4, 0, 12, 0, true}, {8, 1, 8, 8, 0, 12, 0, true}, {16, 1, 16, 16, 0, 8, 0, true},
      {1, 2, 4, 4, 0, 12}, {1, 4, 4, 4, 0, 8}, {2, 4, 8, 8, 0, 6}, {4, 3, 12, 12, 0, 6}, {8, 2, 16, 16, 0, 7},
      {8, 3, 24, 20, 0, 4}, {16, 2, 32, 28, 0, 4},
      {0, 3, 24, 8, 32, 12, 65}, {0, 2, 32, 8, 512, 1}, {0, 4, 16, 8, 512, 1}};
  constexpr CudaShape medium[cuda_shapes] = {
      {1, 2, 2, 2, 0, 8}, {4, 1, 4, 4, 0, 8, 0, true}, {8, 1, 8, 8, 0, 8, 0, true},
      {1, 4, 4, 4, 0, 6}, {2, 4, 8, 8, 0, 4}, {4, 3, 12, 12, 0, 4}, {8, 2, 16, 16, 0, 4},
      {8, 3, 20, 20, 0, 3}, {8, 3, 24, 20, 0, 2}, {32, 1, 32, 28, 0, 5},
      {0, 3, 16, 8, 32, 12, 65}, {0, 2, 16, 8, 512, 1}, {0, 4, 8, 4, 512, 1}};
  constexpr CudaShape medium_complex[cuda_shapes] = {
      {1, 2, 2, 2, 0, 8}, {1, 4, 4, 4, 0, 5}, {4, 2, 8, 8, 0, 5}, {8, 2, 16, 12, 0, 4}, {32, 1, 24, 20, 0, 5},
      {32, 1, 32, 28, 0, 4}, {0, 2, 16, 8, 512, 1}, {0, 4, 8, 4, 512, 1}};
  constexpr CudaShape wide[cuda_shapes] = {
      {1, 2, 2, 2, 0, 6}, {2, 2, 4, 4, 0, 4}, {8, 1, 8, 8, 0, 5}, {16, 1, 16, 12, 0, 4}, {32, 1, 24, 20, 0, 3},
      {0, 1, 16, 4, 512, 1}, {0, 4, 4, 4, 512, 1}};
  // clang-format on
  return (bytes <= 4 ? narrow : bytes > 8 ? wide : complex ? medium_complex : medium)[index];
}

}  // namespace semielim::detail::tuning
