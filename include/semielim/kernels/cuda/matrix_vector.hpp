#pragma once

#include <semielim/algebra/semiring.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail::cuda {

inline constexpr int matrix_vector_threads = 512;

/// The rows that one block takes. Its other threads split the sums, and a warp always reads adjacent entries.
template <class T>
KOKKOS_FUNCTION int matrix_vector_rows(MatrixRef<T> A) {
  return A.is_row_major() ? matrix_vector_threads / warp_size : warp_size;
}

/// y ← y ⊕ A⊗x
template <class S>
__global__ void __launch_bounds__(matrix_vector_threads)
    multiply_vector(MatrixRef<Value<S> const> A, MatrixRef<Value<S> const> x, MatrixRef<Value<S>> y,
                    bool negated) {
  using T = Value<S>;
  __shared__ SharedArray<T, matrix_vector_threads> parts;
  int const rows = matrix_vector_rows(A);
  int const slices = matrix_vector_threads / rows;
  int const row = A.is_row_major() ? threadIdx.x / slices : threadIdx.x % rows;
  int const slice = A.is_row_major() ? threadIdx.x % slices : threadIdx.x / rows;
  Index const i = Index{blockIdx.x} * rows + row;

  follow_previous_kernel();
  T sum = S::zero();
  if (i < A.rows) {
#pragma unroll 8
    for (Index k = slice; k < A.columns; k += slices) sum = update<S>(sum, A(i, k), x(k, 0));
  }
  parts[slice * rows + row] = sum;
  __syncthreads();  // Every slice's sum is in place.
  if (slice != 0 || i >= A.rows) return;
  for (int s = 1; s < slices; ++s) sum = S::add(sum, parts[s * rows + row]);
  y(i, 0) = S::add(y(i, 0), with_sign<S>(sum, negated));
}

}  // namespace semielim::detail::cuda
