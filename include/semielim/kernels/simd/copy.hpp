#pragma once

// Copies between any two layouts. All packing and staging on the host goes through here.

#include <cstdint>
#include <type_traits>

#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

/// Within each run of lanes, interleaves the first halves of two vectors, or the second ones.
template <int lanes, int run, int half>
struct Zip {
  static constexpr int from(int l) { return l / run * run + half * run / 2 + l % run / 2 + l % 2 * lanes; }
};

struct Join {
  static constexpr int from(int l) { return l; }
};

template <class T>
struct Copy {
  /// `to` is column-major, or contiguous in neither direction.
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> from, MatrixRef<T> to) {
    constexpr int lanes = lanes_of<T>(isa);
    if (to.row_stride == 1 && from.row_stride == 1 && to.rows >= lanes) return columns<lanes>(from, to);
    if constexpr (Number<T>) {
      constexpr int run = smaller(16 / sizeof(T), 8);
      if (to.row_stride == 1 && from.column_stride == 1 && to.rows >= run && to.columns >= run) {
        constexpr int runs = lanes >= 2 * run ? 2 : 1;
        return to.rows >= runs * run ? transposing<run, runs>(from, to) : transposing<run, 1>(from, to);
      }
    }
    if (to.rows < 4) {
      from = from.transposed();
      to = to.transposed();
    }
    for (Index j = 0; j < to.columns; ++j) {
      SEMIELIM_PRAGMA(GCC unroll 4)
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

  /// Transposes `runs` squares at once, one in each half of the vectors, because shuffles across halves are
  /// slow.
  template <int run, int runs>
  SEMIELIM_INLINE static void transposing(MatrixRef<T const> from, MatrixRef<T> to) {
    constexpr int height = runs * run;
    auto const squares = [&](T const* source, T* target) {
      Vector<T, height> x[run];
      SEMIELIM_UNROLL
      for (int r = 0; r < run; ++r) {
        if constexpr (runs == 1) {
          load(x[r], source + r * from.row_stride);
        } else {
          Vector<T, run> upper;
          Vector<T, run> lower;
          load(upper, source + r * from.row_stride);
          load(lower, source + (run + r) * from.row_stride);
          shuffle<Join>(x[r], upper, lower);
        }
      }
      // log2(run) perfect shuffles transpose a square.
      SEMIELIM_UNROLL
      for (int done = 1; done < run; done *= 2) {
        Vector<T, height> y[run];
        SEMIELIM_UNROLL
        for (int r = 0; r < run / 2; ++r) {
          shuffle<Zip<height, run, 0>>(y[2 * r], x[r], x[r + run / 2]);
          shuffle<Zip<height, run, 1>>(y[2 * r + 1], x[r], x[r + run / 2]);
        }
        SEMIELIM_UNROLL
        for (int r = 0; r < run; ++r) x[r] = y[r];
      }
      SEMIELIM_UNROLL
      for (int r = 0; r < run; ++r) store(target + r * to.column_stride, x[r]);
    };
    auto const at = [&](Index i, Index j) {
      squares(from.data + i * from.row_stride + j, to.data + i + j * to.column_stride);
    };
    // The inner loop is the longer one.
    Index const last_row = to.rows - height;
    Index const last_column = to.columns - run;
    if (to.rows > 2 * to.columns) {
      for (Index left = 0; left < to.columns; left += run) {
        for (Index i = 0; i < last_row; i += height) at(i, smaller(left, last_column));
        at(last_row, smaller(left, last_column));
      }
    } else {
      for (Index top = 0; top < to.rows; top += height) {
        for (Index j = 0; j < last_column; j += run) at(smaller(top, last_row), j);
        at(smaller(top, last_row), last_column);
      }
    }
  }
};

template <class T>
struct Fill {
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> to, T value) {
    constexpr int lanes = lanes_of<T>(isa);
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
