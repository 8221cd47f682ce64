#pragma once

// C ← C ⊕ A⊗B on one thread: the cache blocking around the register tiles.

#include <semielim/algebra/plus_times.hpp>
#include <semielim/kernels/simd/buffers.hpp>
#include <semielim/kernels/simd/matrix_vector.hpp>
#include <semielim/kernels/simd/pack.hpp>

namespace semielim::detail::simd {

/// A complex matrix with contiguous columns, as the real one with twice the rows.
template <class R, class T>
MatrixRef<R> as_real(MatrixRef<T> matrix) {
  return column_major(reinterpret_cast<R*>(matrix.data), 2 * matrix.rows, matrix.columns,
                      2 * matrix.column_stride);
}

template <class S, class T = Value<S>>
void multiply_packed(T const* packed, MatrixRef<T const> B, MatrixRef<T> C) {
  Index const lanes = lanes_of<T>(active_isa());
  if (C.row_stride != 1 || C.rows < lanes) {
    auto const staged =
        scratch_matrix<T>(Use::block, larger(C.rows, lanes), smaller(C.columns, tuning::host_chunk));
    fill(staged(Range{C.rows, staged.rows}, all), T(S::zero()));
    for (Index j = 0; j < C.columns; j += staged.columns) {
      Range const J = C.all_columns().block(j, staged.columns);
      auto const part = staged(all, Range{0, J.size()});
      copy(C(all, J).as_const(), part(C.all_rows(), all));
      multiply_packed<S>(packed, B(all, J), part);
      copy(part(C.all_rows(), all).as_const(), C(all, J));
    }
  } else if constexpr (Complex<T>) {
    using R = Real<T>;
    dispatch<Tiles<plus_times<R>>>(reinterpret_cast<R const*>(packed), as_real<R const>(B), as_real<R>(C));
  } else {
    if (may_scale_by_one<S> && has_idle_multipliers())
      return dispatch<Tiles<S, may_scale_by_one<S>>>(packed, B, C);
    dispatch<Tiles<S>>(packed, B, C);
  }
}

/// A product of at most host_depth steps, with vectors along the columns of C.
template <class S, class T = Value<S>>
void multiply_steps(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  RowBlocks<T> const blocks(C.rows, A.matrix.columns);
  // A taken A can be packed only once. The engine takes it only where B is in place, or is one block wide.
  bool const in_place = B.matrix.row_stride == 1 && !B.taken;
  Index const width = in_place ? C.columns : tuning::host_columns;
  for (Index j = 0; j < C.columns; j += width) {
    Range const J = C.all_columns().block(j, width);
    MatrixRef<T const> right = B.matrix(all, J);
    if (!in_place) {
      auto const copied = scratch_matrix<T>(Use::columns, right.rows, right.columns);
      copy(right, copied);
      if (B.taken) fill(B.writable()(all, J), T(S::zero()));
      right = copied.as_const();
    }
    for (Range I = blocks.at(0); !I.empty(); I = blocks.at(I.end)) {
      if (A.packed != nullptr) {
        multiply_packed<S>(A.packed + blocks.room(I.begin), right, C(I, J));
        continue;
      }
      T* const packed = host_buffer(Use::packed).get<T>(blocks.room(I.size()));
      pack<S>(A.matrix(I, all), A.negated != B.negated, packed);
      if (A.taken) fill(A.writable()(I, all), T(S::zero()));
      multiply_packed<S>(packed, right, C(I, J));
    }
  }
}

template <class S, class T = Value<S>>
void multiply_column(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  auto const x = scratch_matrix<T>(Use::columns, B.matrix.rows, 1);
  auto const y = scratch_matrix<T>(Use::block, C.rows, 1);
  for (Index k = 0; k < x.rows; ++k) x(k, 0) = with_sign<S>(B.matrix(k, 0), A.negated != B.negated);
  copy(C.as_const(), y);
  dispatch<MatrixVector<S>>(A.matrix, x.as_const().data, y.data);
  copy(y.as_const(), C);
}

template <class S, class T = Value<S>>
void multiply_columns(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  bool const streams = (A.matrix.row_stride == 1 || A.matrix.column_stride == 1) && !A.taken && !B.taken;
  Range const steps = A.matrix.all_columns();
  if (C.columns <= tuning::host_few_columns && streams && A.packed == nullptr) {
    // The columns after the first find a strip of A in the cache.
    bool const by_rows = A.matrix.row_stride != 1;
    Index const lines = by_rows ? C.rows : steps.end;
    Index const strip = C.columns == 1 ? lines : tuning::host_strip;
    for (Index first = 0; first < lines; first += strip) {
      Range const I = by_rows ? C.all_rows().block(first, strip) : C.all_rows();
      Range const K = by_rows ? steps : steps.block(first, strip);
      for (Index j = 0; j < C.columns; ++j)
        multiply_column<S>(A(I, K), B(K, Range{j, j + 1}), C(I, Range{j, j + 1}));
    }
    return;
  }
  if (steps.size() <= tuning::host_depth) return multiply_steps<S>(A, B, C);
  Index const depth = ceil_div(steps.size(), ceil_div(steps.size(), tuning::host_depth));
  for (Index k = 0; k < steps.end; k += depth) {
    Range const K = steps.block(k, depth);
    multiply_steps<S>(A(C.all_rows(), K), B(K, C.all_columns()), C);
  }
}

/// Turns the product so that the vectors run along the contiguous direction of C.
template <class S, class T = Value<S>>
void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  if (C.is_row_major() || (C.rows == 1 && !A.taken && !B.taken)) {
    multiply_columns<Opposite<S>>(B.transposed(), A.transposed(), C.transposed());
  } else {
    multiply_columns<S>(A, B, C);
  }
}

}  // namespace semielim::detail::simd
