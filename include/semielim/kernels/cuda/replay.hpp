#pragma once

// The two halves of a replay inside a kernel: the substitution in the pivot rows, and the product.

#include <semielim/core/options.hpp>
#include <semielim/kernels/cuda/rows.hpp>

namespace semielim::detail::cuda {

/// One thread solves the first column of B with a triangle of A, a few rows at a time. An upper triangle is a
/// lower one that is walked backwards.
template <class Pivot, Triangle triangle, class T>
__device__ __forceinline__ void solve_column(SharedTile<T> A, Diagonal diagonal, SharedTile<T> B, int n) {
  using S = typename Pivot::algebra;
  constexpr int block = tuning::cuda_solved_rows;
  constexpr int ahead = triangle == Triangle::lower ? 1 : -1;
  if (ahead < 0) {
    A = {A.row(n - 1) + n - 1, -A.pitch};
    B = {B.row(n - 1), -B.pitch};
  }
#pragma unroll 1
  for (int top = 0; top < n; top += block) {
    T x[block];
    T const* row[block];
    SEMIELIM_UNROLL
    for (int i = 0; i < block; ++i) {
      row[i] = A.row(min(top + i, n - 1));
      x[i] = *B.row(min(top + i, n - 1));
    }
    auto const add_term = [&](int first, int k, T solved) {
      SEMIELIM_UNROLL
      for (int i = first; i < block; ++i) {
        x[i] = update<S>(x[i], with_sign<S>(row[i][ahead * k], Pivot::subtracts), solved);
      }
    };
#pragma unroll 1
    for (int k = 0; k < top; k += block) {
      SEMIELIM_UNROLL
      for (int e = 0; e < block; ++e) add_term(0, k + e, *B.row(k + e));
    }
    SEMIELIM_UNROLL
    for (int i = 0; i < block; ++i) {
      if (top + i >= n) break;
      if (diagonal == Diagonal::stored) x[i] = Pivot(row[i][ahead * (top + i)]).left_of(x[i]);
      *B.row(top + i) = x[i];
      add_term(i + 1, top + i, x[i]);
    }
  }
}

/// x[r] ← x[r] ⊕ A(from[r], :) ⊗ B, over `depth` steps.
template <class S, bool negated, class Registers, class T>
__device__ __forceinline__ void accumulate_rows(Registers& rows, SharedTile<T> A,
                                                int const (&from)[Registers::height], SharedTile<T> B,
                                                int depth, int columns) {
  constexpr int chunk = Registers::chunk;
  T a[Registers::height][chunk];
  auto const add_steps = [&](int k, int count) {
    rows.each_chunk(columns, [&](int j) {
      SEMIELIM_UNROLL
      for (int e = 0; e < count; ++e) {
        T b[chunk];
        read_chunk(b, B.row(k + e) + j);
        SEMIELIM_UNROLL
        for (int c = 0; c < chunk; ++c) {
          rows.each_row([&](int r) {
            rows.x[r][j + c] = update<S>(rows.x[r][j + c], with_sign<S>(a[r][e], negated), b[c]);
          });
        }
      }
    });
  };
  int k = 0;
#pragma unroll 1
  for (; k + chunk <= depth; k += chunk) {
    rows.each_row([&](int r) { read_chunk(a[r], A.row(from[r]) + k); });
    add_steps(k, chunk);
  }
#pragma unroll 1
  for (; k < depth; ++k) {
    rows.each_row([&](int r) { a[r][0] = A.row(from[r])[k]; });
    add_steps(k, 1);
  }
}

}  // namespace semielim::detail::cuda
