#pragma once

// C ← C ⊕ A⊗B for a C of few columns. Packing A would take longer than the product, so it is read where it
// lies.

#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/simd/block_product.hpp>
#include <semielim/kernels/simd/matrix_vector.hpp>

namespace semielim::detail::simd {

/// One matrix–vector product for each column. Those after the first find a strip of A in the cache.
template <class S, class T = Value<S>>
void multiply_by_columns(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  auto const X = scratch_matrix<T>(Use::columns, B.matrix.rows, C.columns);
  auto const Y = scratch_matrix<T>(Use::thin, C.rows, C.columns);
  for (Index j = 0; j < X.columns; ++j) {
    for (Index k = 0; k < X.rows; ++k) X(k, j) = with_sign<S>(B.matrix(k, j), A.negated != B.negated);
  }
  copy(C.as_const(), Y);
  bool const by_rows = A.matrix.row_stride != 1;
  Index const lines = by_rows ? Y.rows : X.rows;
  Index const strip = C.columns == 1 ? lines : tuning::host_strip;
  for (Index first = 0; first < lines; first += strip) {
    Range const I = by_rows ? Y.all_rows().block(first, strip) : Y.all_rows();
    Range const K = by_rows ? X.all_rows() : X.all_rows().block(first, strip);
    for (Index j = 0; j < C.columns; ++j)
      dispatch<MatrixVector<S>>(A.matrix(I, K), &X.as_const()(K.begin, j), &Y(I.begin, j));
  }
  copy(Y.as_const(), C);
}

/// The register tiles run down a few columns of A at a time. A and C are column-major, with at least one
/// vector of rows.
template <class S, class T = Value<S>>
void multiply_strips(MatrixRef<T const> A, bool negated, MatrixRef<T const> B, MatrixRef<T> C) {
  bool const cached = A.rows * A.columns * Index{sizeof(T)} <= tuning::host_unpacked_bytes;
  Index const strip = cached ? A.columns : tuning::host_strip;
  for (Index k = 0; k < A.columns; k += strip) {
    Range const K = A.all_columns().block(k, strip);
    multiply_tiles<S>(Slivers<T>{&A(0, k), A.column_stride, negated}, B(K, all), C);
  }
}

/// A is column-major, with at least one vector of rows.
template <class S, class T = Value<S>>
void multiply_unpacked(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  bool const negated = A.negated != B.negated;
  if (!Complex<T> && C.row_stride == 1) {
    if constexpr (!Complex<T>) multiply_strips<S>(A.matrix, negated, B.matrix, C);
    return;
  }
  auto const Y = scratch_matrix<T>(Use::thin, C.rows, (Complex<T> ? 2 : 1) * C.columns);
  copy(C.as_const(), Y(all, C.all_columns()));
  if constexpr (Complex<T>) {
    // A⊗B = A · Re B + i · A · Im B, which are two halves of one real product.
    using R = Real<T>;
    auto const parts = scratch_matrix<R>(Use::columns, B.matrix.rows, Y.columns);
    for (Index j = 0; j < C.columns; ++j) {
      for (Index k = 0; k < parts.rows; ++k) {
        parts(k, j) = B.matrix(k, j).real();
        parts(k, C.columns + j) = B.matrix(k, j).imag();
      }
    }
    auto const turned = Y(all, Range{C.columns, Y.columns});
    fill(turned, T(0));
    multiply_strips<plus_times<R>>(as_real<R const>(A.matrix), negated, parts.as_const(), as_real<R>(Y));
    for (Index j = 0; j < C.columns; ++j) {
      for (Index i = 0; i < C.rows; ++i) C(i, j) = Y(i, j) + T(-turned(i, j).imag(), turned(i, j).real());
    }
  } else {
    multiply_strips<S>(A.matrix, negated, B.matrix, Y);
    copy(Y.as_const(), C);
  }
}

}  // namespace semielim::detail::simd
