#pragma once

// Triangular substitution, for a small triangle and any number of columns.

#include <semielim/algebra/rule.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

/// Out of line, since it is long and hardly ever runs.
template <class Pivot, class T>
__device__ __noinline__ T divided(Pivot pivot, T a) {
  return pivot.left_of(a);
}

/// Solves the rows x[p] of a warp's lanes, and adds them to the rows below. slab(i, k) is the triangle from
/// their diagonal on, with its sign.
template <class Pivot, class T, int rows, int columns, class Slab>
__device__ __forceinline__ void substitute_slab(T (&x)[rows][columns], int p, int steps, bool scales,
                                                Pivot const& pivot, Slab const& slab) {
  int const lane = threadIdx.x % warp_size;
  // A lane's own entry is final once its turn has come, so it is scaled for good only after the loop.
  auto const solve = [&](auto const& scaled) {
#pragma unroll 8
    for (int k = 0; k < steps; ++k) {
      T solved[columns];
      SEMIELIM_UNROLL
      for (int c = 0; c < columns; ++c) solved[c] = from_lane(scaled(x[p][c]), k);
      SEMIELIM_UNROLL
      for (int r = p; r < rows; ++r) {
        T const factor = slab((r - p) * warp_size + lane, k);
        SEMIELIM_UNROLL
        for (int c = 0; c < columns; ++c) {
          if (r > p || lane > k) x[r][c] = update<typename Pivot::algebra>(x[r][c], factor, solved[c]);
        }
      }
    }
    SEMIELIM_UNROLL
    for (int c = 0; c < columns; ++c) x[p][c] = scaled(x[p][c]);
  };
  if (!scales) {
    solve([](T const& a) { return a; });
  } else if (__all_sync(whole_warp, pivot.multiplies())) {
    solve([&](T const& a) { return Pivot::product(pivot.s, a); });
  } else {
    solve([&](T const& a) { return divided(pivot, a); });
  }
}

/// A warp solves a few columns, with a lane's rows 32 apart, while the triangle passes through shared memory.
template <class T>
struct TriangleTiling {
  static constexpr int order = sizeof(T) <= 8 ? tuning::cuda_triangle : tuning::cuda_triangle / 2;
  static constexpr int rows = order / warp_size;
  static constexpr int warp_columns = 2;
  static constexpr int threads = 256;
  static constexpr int columns = threads / warp_size * warp_columns;
};

/// B ← L⁻¹B or L*B for a lower triangle.
template <class Pivot>
__global__ void __launch_bounds__(TriangleTiling<typename Pivot::T>::threads)
    substitute(MatrixRef<typename Pivot::T const> L, Diagonal diagonal, MatrixRef<typename Pivot::T> B,
               bool by_rows) {
  using S = typename Pivot::algebra;
  using T = Value<S>;
  using Tile = TriangleTiling<T>;
  __shared__ SharedArray<T, warp_size*(Tile::order + 1)> shared;
  auto const slab = [&](int i, int k) -> T& { return shared[k * (Tile::order + 1) + i]; };
  int const n = static_cast<int>(L.rows);
  int const lane = threadIdx.x % warp_size;
  Index const j = Index{blockIdx.x} * Tile::columns + threadIdx.x / warp_size * Tile::warp_columns;

  follow_previous_kernel();
  T x[Tile::rows][Tile::warp_columns];
  auto const for_own_entries = [&](auto visit) {
    SEMIELIM_UNROLL
    for (int e = 0; e < Tile::rows * Tile::warp_columns; ++e) {
      int const i = e % Tile::rows * warp_size + lane;
      visit(x[e % Tile::rows][e / Tile::rows], i < n && j + e / Tile::rows < B.columns, i,
            j + e / Tile::rows);
    }
  };
  for_own_entries(
      [&](T& held, bool inside, int i, Index column) { held = inside ? B(i, column) : S::zero(); });

  SEMIELIM_UNROLL
  for (int p = 0; p < Tile::rows; ++p) {
    int const top = p * warp_size;
    if (top >= n) break;
    int const height = Tile::order - top;
    __syncthreads();  // The slab before this one has been used.
    SEMIELIM_UNROLL
    for (int first = 0; first < height * warp_size; first += Tile::threads) {
      int const e = first + threadIdx.x;
      int const i = by_rows ? e / warp_size : e % height;
      int const k = by_rows ? e % warp_size : e / height;
      slab(i, k) = top + i < n && k < i ? with_sign<S>(L(top + i, top + k), Pivot::subtracts) : S::zero();
    }
    bool const scales = diagonal == Diagonal::stored;
    Pivot const pivot = scales && top + lane < n ? Pivot(L(top + lane, top + lane)) : Pivot();
    __syncthreads();  // The slab is in place.

    substitute_slab(x, p, min(warp_size, n - top), scales, pivot, slab);
  }
  for_own_entries([&](T const& held, bool inside, int i, Index column) {
    if (inside) B(i, column) = held;
  });
}

}  // namespace semielim::detail::cuda
