#pragma once

// Packs the left factor of a product into slivers.
//
// A complex product runs on the real tiles: a⊗b = a·Re b + (i·a)·Im b, so each step of A is packed twice, as
// a and as i·a, and B and C are read as real matrices with twice the rows.

#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/simd/copy.hpp>
#include <semielim/kernels/simd/tiles.hpp>

namespace semielim::detail::simd {

/// Packed steps per step of the matrix.
template <class T>
inline constexpr Index copies = Complex<T> ? 2 : 1;

/// The blocks of rows in which a factor is packed, each of which stays in L2.
template <class T>
class RowBlocks {
 public:
  RowBlocks(Index rows, Index steps) : rows_(rows), steps_(steps), lanes_(lanes_of<T>(active_isa())) {
    tuning::HostTile const tile = tile_of(active_isa());
    Index const sliver_bytes = Index{tile.vectors} * tile.vector_bytes * copies<T> * larger(steps, 64);
    height_ = larger(1, tile.packed_bytes / sliver_bytes) * tile.vectors * lanes_;
  }

  /// The block that starts at `row`. The last one takes in what would be less than a vector.
  Range at(Index row) const { return {row, rows_ - row < height_ + lanes_ ? rows_ : row + height_}; }

  /// The room that the first `rows` rows take when packed.
  Index room(Index rows) const { return round_up(rows, lanes_) * steps_ * copies<T>; }

 private:
  Index rows_;
  Index steps_;
  Index lanes_;
  Index height_;
};

/// Gives a copied sliver its sign, and a complex one its second copy.
template <class S>
struct FinishSliver {
  using T = Value<S>;

  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> sliver, bool negated) {
    constexpr int lanes = lanes_of<T>(isa);
    sliver.row_stride = 1;
    Vector<T, lanes> x;
    for (Index k = 0; k < sliver.columns; ++k) {
      for (Index i = 0; i < sliver.rows; i += lanes) {
        load(x, &sliver(i, k));
        if (negated) sign_lanes<S, true>(x, x);
        store(&sliver(i, k), x);
        if constexpr (Complex<T>) {
          turn(x, x);
          store(&sliver(i + sliver.rows, k), x);
        }
      }
    }
  }
};

/// Packs one of the RowBlocks.
template <class S>
void pack(MatrixRef<Value<S> const> A, [[maybe_unused]] bool negated, Value<S>* packed) {
  using T = Value<S>;
  int const lanes = lanes_of<T>(active_isa());
  for (Index row = 0; row < A.rows;) {
    Sliver const sliver = Sliver::at(row, larger(A.rows, lanes), lanes, tile_of(active_isa()).vectors);
    Index const height = Index{sliver.vectors} * lanes;
    auto const to = column_major(packed + row * A.columns * copies<T>, height, A.columns, height * copies<T>);
    if (A.rows < lanes) {
      fill(to, T(S::zero()));
      copy(A, to(A.all_rows(), all));
    } else if (sliver.last + lanes == height) {
      copy(A(Range{row, row + height}, all), to);
    } else {
      copy(A(Range{row, row + height - lanes}, all), to(Range{0, height - lanes}, all));
      copy(A(Range{A.rows - lanes, A.rows}, all), to(Range{height - lanes, height}, all));
    }
    if constexpr (Field<S>) {
      if (negated || Complex<T>) dispatch<FinishSliver<S>>(to, negated);
    }
    row += height;
  }
}

}  // namespace semielim::detail::simd
