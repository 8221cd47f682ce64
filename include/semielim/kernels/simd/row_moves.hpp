#pragma once

// Row swaps on one thread.

#include <utility>

#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

template <class T>
struct SwapRows {
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> X, Swaps swaps) {
    if (X.is_row_major()) {
      constexpr int lanes = lanes_of<T>(isa);
      for (Index turn = 0; turn < swaps.steps.size(); ++turn) {
        T* const a = &X(swaps.row(turn), 0);
        T* const b = &X(swaps.partner(turn, X.rows), 0);
        Index j = 0;
        for (; X.column_stride == 1 && j + lanes <= X.columns; j += lanes) {
          Vector<T, lanes> x;
          Vector<T, lanes> y;
          load(x, a + j);
          load(y, b + j);
          store(a + j, y);
          store(b + j, x);
        }
        for (; j < X.columns; ++j) std::swap(a[j * X.column_stride], b[j * X.column_stride]);
      }
      return;
    }
    constexpr int group = 4;
    Index j = 0;
    for (; j + group <= X.columns; j += group) in_columns<group>(X(all, Range{j, X.columns}), swaps);
    for (; j < X.columns; ++j) in_columns<1>(X(all, Range{j, X.columns}), swaps);
  }

 private:
  template <int count>
  SEMIELIM_INLINE static void in_columns(MatrixRef<T> X, Swaps swaps) {
    for (Index turn = 0; turn < swaps.steps.size(); ++turn) {
      Index const a = swaps.row(turn);
      Index const b = swaps.partner(turn, X.rows);
      SEMIELIM_UNROLL
      for (int j = 0; j < count; ++j) std::swap(X(a, j), X(b, j));
    }
  }
};

}  // namespace semielim::detail::simd
