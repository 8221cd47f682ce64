#pragma once

#include <semielim/algebra/semiring.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail::cuda {

inline constexpr int matrix_vector_threads = 1024;

/// The rows that one block takes. Its other threads split the sums, and a warp always reads adjacent entries.
template <class T>
KOKKOS_FUNCTION int matrix_vector_rows(MatrixRef<T> A) {
  return A.is_row_major() ? matrix_vector_threads / warp_size : warp_size;
}

/// Y ← Y ⊕ A⊗X. Neighbouring blocks take the same rows for different columns, and so share them in L2.
template <class S>
__global__ void __launch_bounds__(matrix_vector_threads)
    multiply_vector(MatrixRef<Value<S> const> A, MatrixRef<Value<S> const> X, MatrixRef<Value<S>> Y,
                    bool negated) {
  using T = Value<S>;
  __shared__ SharedArray<T, matrix_vector_threads> parts;
  int const rows = matrix_vector_rows(A);
  int const slices = matrix_vector_threads / rows;
  int const row = A.is_row_major() ? threadIdx.x / slices : threadIdx.x % rows;
  int const slice = A.is_row_major() ? threadIdx.x % slices : threadIdx.x / rows;
  Index const i = blockIdx.x / Y.columns * rows + row;
  Index const j = blockIdx.x % Y.columns;

  follow_previous_kernel();
  T sum = S::zero();
  if (i < A.rows) {
#pragma unroll 8
    for (Index k = slice; k < A.columns; k += slices) sum = update<S>(sum, A(i, k), X(k, j));
  }
  parts[slice * rows + row] = sum;
  __syncthreads();  // Every slice's sum is in place.
  if (slice != 0 || i >= A.rows) return;
  for (int s = 1; s < slices; ++s) sum = S::add(sum, parts[s * rows + row]);
  Y(i, j) = S::add(Y(i, j), with_sign<S>(sum, negated));
}

}  // namespace semielim::detail::cuda
