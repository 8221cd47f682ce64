#pragma once

// C ← C ⊕ A⊗B for one block of A that stays in the cache.

#include <semielim/algebra/plus_times.hpp>
#include <semielim/kernels/simd/buffers.hpp>
#include <semielim/kernels/simd/copy.hpp>
#include <semielim/kernels/simd/shortcut.hpp>
#include <semielim/kernels/simd/tiles.hpp>

namespace semielim::detail::simd {

/// A complex matrix with contiguous columns, as the real one with twice the rows.
template <class R, class T>
MatrixRef<R> as_real(MatrixRef<T> matrix) {
  return column_major(reinterpret_cast<R*>(matrix.data), 2 * matrix.rows, matrix.columns,
                      2 * matrix.column_stride);
}

/// C is column-major, with at least one vector of rows.
template <class S, class T = Value<S>>
void multiply_tiles(Slivers<T> A, MatrixRef<T const> B, MatrixRef<T> C) {
  if constexpr (Complex<T>) {
    using R = Real<T>;
    multiply_tiles<plus_times<R>>(Slivers<R>{reinterpret_cast<R const*>(A.data)}, as_real<R const>(B),
                                  as_real<R>(C));
  } else {
    if constexpr (HasShortcut<S>) {
      using Shortcut = typename S::shortcut;
      if (shortcut_holds<Shortcut>(A.entries(C.rows, B.rows), B, C.as_const())) {
        multiply_tiles<typename Shortcut::algebra>(A, B, C);
        return settle<Shortcut>(C);
      }
    }
    if (A.column_stride != 0) return dispatch<Tiles<S, false>>(A, B, C);
    if (may_scale_by_one<S> && has_idle_multipliers())
      return dispatch<Tiles<S, true, may_scale_by_one<S>>>(A, B, C);
    dispatch<Tiles<S, true>>(A, B, C);
  }
}

template <class S, class T = Value<S>>
void multiply_block(Slivers<T> A, MatrixRef<T const> B, MatrixRef<T> C) {
  Index const lanes = lanes_of<T>(active_isa());
  if (C.row_stride == 1 && C.rows >= lanes) return multiply_tiles<S>(A, B, C);
  auto const staged =
      scratch_matrix<T>(Use::block, larger(C.rows, lanes), smaller(C.columns, tuning::host_chunk));
  fill(staged(Range{C.rows, staged.rows}, all), T(S::zero()));
  for (Index j = 0; j < C.columns; j += staged.columns) {
    Range const J = C.all_columns().block(j, staged.columns);
    auto const part = staged(all, Range{0, J.size()});
    copy(C(all, J).as_const(), part(C.all_rows(), all));
    multiply_tiles<S>(A, B(all, J), part);
    copy(part(C.all_rows(), all).as_const(), C(all, J));
  }
}

}  // namespace semielim::detail::simd
