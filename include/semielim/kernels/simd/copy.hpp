#pragma once

// Copies between any two layouts. All packing and staging on the host goes through here.

#include <cstdint>
#include <type_traits>

#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

/// Interleaves the lanes of a and b: the first halves go to `low`, the second halves to `high`.
template <class V>
SEMIELIM_INLINE void zip(V& low, V& high, V const& a, V const& b) {
  constexpr int count = Lanes<V>::count;
  Lanes<V> const even(a);
  Lanes<V> const odd(b);
  std::remove_cvref_t<decltype(a[0])> both[2 * count];
  SEMIELIM_LANE_LOOP
  for (int l = 0; l < count; ++l) {
    both[2 * l] = even.at[l];
    both[2 * l + 1] = odd.at[l];
  }
  load(low, both);
  load(high, both + count);
}

template <class T>
struct Copy {
  /// `to` is column-major, or contiguous in neither direction.
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> from, MatrixRef<T> to) {
    constexpr int lanes = lanes_of<T>(isa);
    constexpr int side = smaller(lanes, 8);
    if (to.row_stride == 1 && from.row_stride == 1 && to.rows >= lanes) return columns<lanes>(from, to);
    if constexpr (Number<T>) {
      if (to.row_stride == 1 && from.column_stride == 1 && to.rows >= side && to.columns >= side) {
        return transposing<side>(from, to);
      }
    }
    for (Index j = 0; j < to.columns; ++j) {
      for (Index i = 0; i < to.rows; ++i) to(i, j) = from(i, j);
    }
  }

 private:
  // In both kernels, a ragged end is covered by moving the last vector back.

  template <int lanes>
  SEMIELIM_INLINE static void columns(MatrixRef<T const> from, MatrixRef<T> to) {
    Vector<std::uint8_t, lanes * sizeof(T)> bytes;
    Index const last = to.rows - lanes;
    for (Index j = 0; j < to.columns; ++j) {
      T const* const source = from.data + j * from.column_stride;
      T* const target = to.data + j * to.column_stride;
      for (Index i = 0; i < last; i += lanes) {
        load(bytes, source + i);
        store(target + i, bytes);
      }
      load(bytes, source + last);
      store(target + last, bytes);
    }
  }

  template <int side>
  SEMIELIM_INLINE static void transposing(MatrixRef<T const> from, MatrixRef<T> to) {
    for (Index top = 0; top < to.rows; top += side) {
      Index const i = smaller(top, to.rows - side);
      for (Index left = 0; left < to.columns; left += side) {
        Index const j = smaller(left, to.columns - side);
        Vector<T, side> x[side];
        SEMIELIM_UNROLL
        for (int r = 0; r < side; ++r) load(x[r], &from(i + r, j));
        // log2(side) perfect shuffles transpose a square.
        SEMIELIM_UNROLL
        for (int done = 1; done < side; done *= 2) {
          Vector<T, side> y[side];
          SEMIELIM_UNROLL
          for (int r = 0; r < side / 2; ++r) {
            zip(y[2 * r], y[2 * r + 1], x[r], x[r + side / 2]);
          }
          SEMIELIM_UNROLL
          for (int r = 0; r < side; ++r) x[r] = y[r];
        }
        SEMIELIM_UNROLL
        for (int r = 0; r < side; ++r) store(&to(i, j + r), x[r]);
      }
    }
  }
};

template <class T>
struct Fill {
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> to, T value) {
    constexpr int lanes = leaf_lanes<T>(isa);
    Vector<T, lanes> values;
    broadcast(values, value);
    for (Index j = 0; j < to.columns; ++j) {
      if (to.row_stride == 1 && to.rows >= lanes) {
        for (Index i = 0; i < to.rows; i += lanes) store(&to(smaller(i, to.rows - lanes), j), values);
      } else {
        for (Index i = 0; i < to.rows; ++i) to(i, j) = value;
      }
    }
  }
};

/// The matrices have the same extents, and do not overlap.
template <class T>
void copy(std::type_identity_t<MatrixRef<T const>> from, MatrixRef<T> to) {
  bool const flip = to.is_row_major();
  dispatch<Copy<T>>(flip ? from.transposed() : from, flip ? to.transposed() : to);
}

template <class T>
void fill(MatrixRef<T> to, T value) {
  if (!to.empty()) dispatch<Fill<T>>(to.in_memory_order(), value);
}

}  // namespace semielim::detail::simd
