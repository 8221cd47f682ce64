#pragma once

// The passes that let one block of a product run over a semiring's shortcut.

#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

template <class Shortcut, class T>
struct LargestSize {
  template <Isa isa>
  SEMIELIM_INLINE static T run(MatrixRef<T const> X) {
    constexpr int lanes = lanes_of<T>(isa);
    auto const join = [](T most, T entry) { return max_of(most, Shortcut::size(entry)); };
    T largest = 0;
    if (X.row_stride == -1) X = X.upside_down();
    if (X.row_stride != 1 || X.rows < lanes) {
      for (Index j = 0; j < X.columns; ++j) {
        for (Index i = 0; i < X.rows; ++i) largest = join(largest, X(i, j));
      }
      return largest;
    }
    Vector<T, lanes> sizes{};
    Vector<T, lanes> x;
    for (Index j = 0; j < X.columns; ++j) {
      for (Index i = 0; i < X.rows; i += lanes) {
        load(x, &X(0, j) + smaller(i, X.rows - lanes));
        map_lanes(sizes, join, sizes, x);
      }
    }
    for (int l = 0; l < lanes; ++l) largest = max_of<T>(largest, sizes[l]);
    return largest;
  }
};

template <class Shortcut, class T>
bool shortcut_holds(MatrixRef<T const> A, MatrixRef<T const> B, MatrixRef<T const> C) {
  auto const size = [](MatrixRef<T const> X) {
    bool const by_rows = X.column_stride == 1 || X.column_stride == -1;
    return dispatch<LargestSize<Shortcut, T>>(by_rows && X.columns > 1 ? X.transposed() : X);
  };
  return Shortcut::holds(size(A), size(B), size(C), static_cast<int>(B.rows));
}

template <class Shortcut, class T>
struct Settle {
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> C) {
    for (Index j = 0; j < C.columns; ++j) {
      T* const column = &C(0, j);
      for (Index i = 0; i < C.rows; ++i) column[i] = Shortcut::settled(column[i]);
    }
  }
};

/// C has contiguous columns.
template <class Shortcut, class T>
void settle([[maybe_unused]] MatrixRef<T> C) {
  if constexpr (Settles<Shortcut>) dispatch<Settle<Shortcut, T>>(C);
}

}  // namespace semielim::detail::simd
