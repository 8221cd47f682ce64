#pragma once

// The rows of a tile that one thread holds in registers.

#include <semielim/algebra/rule.hpp>
#include <semielim/kernels/cuda/shared_tile.hpp>

namespace semielim::detail::cuda {

/// The first `least` columns are always worked on, whether the tile has them or not. The others go a span at
/// a time, and a span that lies past the tile's last column is skipped.
template <class T, int row_count, int column_count, int least>
struct Rows {
  static constexpr int height = row_count;
  static constexpr int width = column_count;
  static constexpr int chunk = chunk_entries<T>;
  static constexpr int span = width - least < least ? larger(width - least, chunk) : least;
  static constexpr int pitch = tile_pitch<T>(width);  ///< of a tile that they are read from
  static_assert(width % span == 0 && least % span == 0 && span % chunk == 0);

  T x[height][width];
  int position[height];

  /// The position at which row r of a thread starts. A warp's rows are neighbours.
  template <class Scope>
  __device__ static int home(Scope const& scope, int r) {
    unsigned const rank = scope.crew().rank;
    return (rank / Scope::lanes * height + r) * Scope::lanes + rank % Scope::lanes;
  }

  template <class Visit>
  __device__ __forceinline__ static void each_row(Visit const& visit) {
    SEMIELIM_UNROLL
    for (int r = 0; r < height; ++r) visit(r);
  }

  /// Calls visit(j) for the first register of each chunk, from the one that holds `from` up to `end`.
  template <class Visit>
  __device__ __forceinline__ static void each_chunk(int end, Visit const& visit, int from = 0) {
    SEMIELIM_UNROLL
    for (int first = 0; first < width; first += span) {
      if (first >= least && first > from && first >= end) break;
      SEMIELIM_UNROLL
      for (int j = first; j < first + span; j += chunk) {
        if (j + chunk > from) visit(j);
      }
    }
  }

  __device__ __forceinline__ void write(int r, T* row, int columns, int from = 0) const {
    each_chunk(columns, [&](int j) { write_chunk(row + j, &x[r][j]); }, from);
  }

  /// Goes home, and x[r] ← the tile's row from(r). A row of padding reads the first, and its values are never
  /// used.
  template <class Scope, class From>
  __device__ __forceinline__ void gather(Scope const& scope, SharedTile<T> tile, int rows, int columns,
                                         From const& from) {
    each_row([&](int r) {
      position[r] = home(scope, r);
      T const* const row = tile.row(position[r] < rows ? from(r) : 0);
      each_chunk(columns, [&](int j) { read_chunk(&x[r][j], row + j); });
    });
  }

  /// Writes the rows at the positions top ≤ i < rows to the tile.
  template <class Scope>
  __device__ __forceinline__ void scatter(Scope const& scope, SharedTile<T> tile, int top, int rows,
                                          int columns) const {
    scope.sync();  // The tile has been read.
    each_row([&](int r) {
      if (position[r] >= top && position[r] < rows) write(r, tile.row(position[r]), columns);
    });
    scope.sync();  // Every row is in its place.
  }
};

}  // namespace semielim::detail::cuda
