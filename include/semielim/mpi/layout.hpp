#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdint>

namespace semielim::mpi {

/// How the rows of a matrix are dealt to the rows of a grid, or its columns to the columns, as in ScaLAPACK:
/// a block at a time, round the parts, starting with the part `first`. Indices count from 0.
struct axis {
  std::int64_t extent = 0;
  std::int64_t block = 1;
  int parts = 1;
  int first = 0;

  KOKKOS_FUNCTION int owner(std::int64_t i) const { return static_cast<int>((i / block + first) % parts); }

  /// How many of the indices below i belong to `part`. For the owner of i, that is its local index.
  KOKKOS_FUNCTION std::int64_t before(std::int64_t i, int part) const {
    std::int64_t const blocks = i / block;
    std::int64_t const last = blocks % parts;
    return blocks / parts * block + (turn(part) < last ? block : turn(part) == last ? i % block : 0);
  }

  /// ScaLAPACK's NUMROC.
  KOKKOS_FUNCTION std::int64_t count(int part) const { return before(extent, part); }

  KOKKOS_FUNCTION std::int64_t local(std::int64_t i) const { return i / block / parts * block + i % block; }

  KOKKOS_FUNCTION std::int64_t global(std::int64_t local, int part) const {
    return (local / block * parts + turn(part)) * block + local % block;
  }

  /// The end of the run of indices that starts at i and has one owner.
  KOKKOS_FUNCTION std::int64_t run_end(std::int64_t i) const {
    std::int64_t const end = (i / block + 1) * block;
    return parts == 1 || end > extent ? extent : end;
  }

  /// Whether both deal every index alike.
  bool matches(axis const& other) const {
    return extent == other.extent && parts == other.parts &&
           (parts == 1 || (block == other.block && first == other.first));
  }

 private:
  KOKKOS_FUNCTION int turn(int part) const { return (part - first + parts) % parts; }
};

/// A 2D block-cyclic layout. On a grid of one row or one column it is the 1D layout of the same name.
struct layout {
  static constexpr std::int64_t tuned = 0;   ///< a block size that suits LU and closure
  static constexpr std::int64_t whole = -1;  ///< one block for each row, or column, of the grid

  std::int64_t row_block = tuned;
  std::int64_t column_block = tuned;
  int first_row = 0;  ///< of the grid, which holds entry (0, 0)
  int first_column = 0;

  static constexpr layout blocked() { return {whole, whole}; }
  static constexpr layout cyclic() { return {1, 1}; }
  static constexpr layout block_cyclic(std::int64_t block) { return {block, block}; }
};

}  // namespace semielim::mpi
