#pragma once

// A product so small that packing its operands, or calling a library, would take longer than the arithmetic.

#include <semielim/algebra/semiring.hpp>
#include <semielim/kernels/cuda/shared_tile.hpp>

namespace semielim::detail::cuda {

inline constexpr int small_product_threads = 256;

/// C ← C ⊕ A⊗B, a square of warp_size × warp_size to a block. A lane has one row, and a warp a few columns.
template <class S, class T = Value<S>>
__global__ void __launch_bounds__(small_product_threads)
    multiply_small(MatrixRef<T> A, MatrixRef<T> B, MatrixRef<T> C, bool negated) {
  constexpr int side = warp_size;
  constexpr int count = side * side / small_product_threads;
  __shared__ SharedArray<T, side*(side + 1)> room[2];
  SharedTile<T> const a{&room[0][0], side + 1};
  SharedTile<T> const b{&room[1][0], side + 1};
  Crew const crew{static_cast<int>(threadIdx.x), small_product_threads};
  Range const I = C.all_rows().block(blockIdx.x * side, side);
  Range const J = C.all_columns().block(blockIdx.y * side, side);
  int const i = threadIdx.x % side;
  int const j = threadIdx.x / side * count;
  follow_previous_kernel();

  T sums[count];
  auto const inside = [&](int c) { return i < I.size() && j + c < J.size(); };
  SEMIELIM_UNROLL
  for (int c = 0; c < count; ++c) sums[c] = inside(c) ? C(I.begin + i, J.begin + j + c) : T(S::zero());
  for (Index first = 0; first < A.columns; first += side) {
    Range const K = A.all_columns().block(first, side);
    move_tile<Way::in, count>(crew, A(I, K), a);
    move_tile<Way::in, count>(crew, B(K, J), b);
    await_moves();
    __syncthreads();  // Both squares have arrived.
#pragma unroll 8
    for (int k = 0; k < static_cast<int>(K.size()); ++k) {
      T const left = with_sign<S>(a.row(i)[k], negated);
      SEMIELIM_UNROLL
      for (int c = 0; c < count; ++c) sums[c] = update<S>(sums[c], left, b.row(k)[j + c]);
    }
    __syncthreads();  // They have been used.
  }
  SEMIELIM_UNROLL
  for (int c = 0; c < count; ++c) {
    if (inside(c)) C(I.begin + i, J.begin + j + c) = sums[c];
  }
}

}  // namespace semielim::detail::cuda
