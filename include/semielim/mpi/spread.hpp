#pragma once

// What the distributed routines see of a matrix, as the kernels see a MatrixRef of a View.

#include <semielim/core/matrix_ref.hpp>
#include <semielim/mpi/grid.hpp>
#include <semielim/mpi/layout.hpp>

namespace semielim::detail::distributed {

/// An axis, seen from one rank.
struct Dimension : mpi::axis {
  Channel const* peers = nullptr;  ///< the ranks that hold the other parts of what this rank holds a part of
  int rank_stride = 1;             ///< from the rank of one part to that of the next

  int me() const { return peers->rank(); }
  Index held() const { return count(me()); }
  bool owns(Index i) const { return owner(i) == me(); }

  /// The local indices of this rank's part of a range.
  Range mine(Range range) const { return {before(range.begin, me()), before(range.end, me())}; }
  Range from(Index i) const { return mine({i, extent}); }

  /// Other indices, dealt to the same ranks.
  Dimension dealing(mpi::axis const& other) const { return {other, peers, rank_stride}; }

  /// `count` indices that all belong to one part.
  Dimension all_at(int part, Index count) const { return dealing({count, larger(count, 1), parts, part}); }
};

template <class T>
struct Spread {
  Dimension rows;
  Dimension columns;
  Channel const* everyone = nullptr;
  MatrixRef<T> local;

  Spread transposed() const { return {columns, rows, everyone, local.transposed()}; }
  Spread<T const> as_const() const { return with(local.as_const()); }

  template <class U>
  Spread<U> with(MatrixRef<U> entries) const {
    return {rows, columns, everyone, entries};
  }

  /// A matrix on this grid that lies wholly on the rank `root`, as `entries`.
  template <class U>
  Spread<U> all_at(int root, Index height, Index width, MatrixRef<U> entries) const {
    return {rows.all_at(root / rows.rank_stride % rows.parts, height),
            columns.all_at(root / columns.rank_stride % columns.parts, width), everyone, entries};
  }

  /// The pivots from `first` on that one rank holds the diagonal tile of, but at most `widest`.
  Range panel_at(Index first, Index widest) const {
    return {first, smaller(first + widest, smaller(rows.run_end(first), columns.run_end(first)))};
  }
};

}  // namespace semielim::detail::distributed
