#pragma once

// Every size that the distributed routines choose. perf/mpi sets the host's. A device's are those of one
// large LU in kernels/tuning.hpp.

#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::tuning {

/// The widest panel of an elimination. Two panels and their pivot rows should stay well below a quarter of a
/// rank's share.
constexpr Index mpi_panel(Index n, bool on_host) {
  if (!on_host) return cuda_block(n, true, sizeof(double));
  return n <= 8000 ? 128 : host_depth;
}

/// The same for a closure on a grid of so many rows and columns. On a host its two panels and two sets of
/// pivot rows, which never shrink, are held to a fifth of a share. Where that can keep them within a quarter
/// together with what a rank needs at any size, which is the kernels' code and buffers and those of MPI, it
/// is halved again.
constexpr Index mpi_closure_panel(Index n, Index rows, Index columns, bool on_host) {
  Index width = mpi_panel(n, on_host);
  if (!on_host) return width;
  while (width > 64 && 10 * (rows + columns) * width > n) width /= 2;
  constexpr Index fixed_entries = 1 << 18;
  Index const spare = n * n / 4 - fixed_entries * rows * columns;
  return width == 64 && spare > 0 && 2 * (rows + columns) * width * n > spare ? 32 : width;
}

/// The default block: a panel, unless that would leave a rank fewer than four blocks along an axis.
constexpr Index mpi_block(Index extent, Index parts, bool on_host) {
  return smaller(mpi_panel(extent, on_host), larger(extent / (4 * parts) / 16, 1) * 16);
}

/// Steps of a product that SUMMA broadcasts at a time.
constexpr Index mpi_depth(bool on_host) { return on_host ? host_depth : 2 * cuda_depth; }

/// The columns of pivot rows, or of swapped rows, that travel at a time: a quarter, but at least a mebibyte.
inline constexpr Index mpi_pieces = 4;
constexpr Index mpi_piece(Index columns, Index column_bytes) {
  return larger(ceil_div(columns, mpi_pieces), (1 << 20) / column_bytes);
}

inline constexpr Index mpi_polled_rows = 768;       ///< that a host thread updates between polls of MPI
inline constexpr Index mpi_parcel_bytes = 4 << 20;  ///< that a redistribution, or a file, moves at a time
inline constexpr Index mpi_sides = 128;             ///< right-hand sides that are solved at a time

/// The lines of `length` entries that a rank takes at a time to or from a file, out of so many on so many
/// ranks. They are copied up to three times on their way, so they are a small part of its share.
constexpr Index mpi_lines(Index length, Index lines, Index ranks, Index entry_bytes) {
  Index const line = larger(1, length * entry_bytes);
  return larger(1, smaller(larger(lines / (64 * ranks), (1 << 18) / line), mpi_parcel_bytes / line));
}

/// Columns of A that are scaled at a time for a residual.
constexpr Index mpi_residual_columns(bool on_host) { return on_host ? 16 : 512; }

}  // namespace semielim::detail::tuning
