#pragma once

// Eliminates a square tile, without swaps, in the registers of one block.

#include <semielim/algebra/rule.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

/// Thread (x, y) of 16 × 16 holds the rows x + 16 r and the columns y + 16 c.
template <class T>
struct TileLeaf {
  static constexpr int grid = 16;
  static constexpr int threads = grid * grid;
  static constexpr int side = tuning::cuda_leaf_side(sizeof(T));
  static constexpr int order = grid * side;

  /// The pivot's row and column. Steps alternate between two, which saves a barrier.
  struct Cross {
    SharedArray<T, order> row;
    SharedArray<T, order> column;
  };

  template <class Rule>
  __device__ __forceinline__ static void run(Problem<T> const& problem, Cross (&crosses)[2]) {
    using S = typename Rule::algebra;
    int const n = static_cast<int>(problem.X.rows);
    int const x = threadIdx.x % grid;
    int const y = threadIdx.x / grid;
    T a[side][side];
    for_each_own([&](int r, int c, int i, int j) { a[r][c] = i < n && j < n ? problem.X(i, j) : S::zero(); });

    SEMIELIM_UNROLL
    for (int q = 0; q < side; ++q) {
#pragma unroll 1
      for (int t = 0; t < min(grid, n - q * grid); ++t) {
        Cross& cross = crosses[t % 2];
        SEMIELIM_UNROLL
        for (int e = 0; e < side; ++e) {
          if (x == t) cross.row[y * side + e] = a[q][e];
          if (y == t) cross.column[x * side + e] = a[e][q];
        }
        __syncthreads();  // The cross is published, and the one before it has been read.
        T const diagonal = cross.row[t * side + q];
        if (threadIdx.x == 0 && Rule::Pivot::fails(diagonal)) problem.record_failure(q * grid + t);
        step<Rule>(a, cross, Rule::Pivot::of_column(diagonal), q, x - t, y - t);
      }
    }
    for_each_own([&](int r, int c, int i, int j) {
      if (i < n && j < n) problem.X(i, j) = a[r][c];
    });
  }

 private:
  template <class Visit>
  __device__ __forceinline__ static void for_each_own(Visit visit) {
    int x = threadIdx.x % grid;
    int y = threadIdx.x / grid;
    asm volatile("" : "+r"(x), "+r"(y));  // Or the addresses stay in registers from the load to the store.
    SEMIELIM_UNROLL
    for (int e = 0; e < side * side; ++e) visit(e % side, e / side, x + e % side * grid, y + e / side * grid);
  }

  /// The pivot is in register (q, q) of the thread that is `down` rows above this one and `across` to its
  /// left.
  template <class Rule>
  __device__ __forceinline__ static void step(T (&a)[side][side], Cross& cross, typename Rule::Pivot pivot,
                                              int q, int down, int across) {
    using S = typename Rule::algebra;
    T u[side];
    SEMIELIM_UNROLL
    for (int c = 0; c < side; ++c) u[c] = cross.row[threadIdx.x / grid * side + c];
    SEMIELIM_UNROLL
    for (int r = Rule::jordan ? 0 : q; r < side; ++r) {
      if (!Rule::jordan && r == q && down <= 0) continue;
      bool const own = Rule::jordan && r == q && down == 0;
      T const scaled = pivot.right_of(cross.column[threadIdx.x % grid * side + r]);
      T const multiplier = own ? pivot.s : Rule::multiplier(scaled);
      SEMIELIM_UNROLL
      for (int c = Rule::jordan ? 0 : q; c < side; ++c) {
        if (Rule::jordan || c > q || across > 0)
          a[r][c] = update<S>(own ? S::zero() : a[r][c], multiplier, u[c]);
      }
      if (across == 0) a[r][q] = own ? pivot.s : Rule::stored(scaled);
    }
  }
};

template <class Rule>
__global__ void __launch_bounds__(TileLeaf<typename Rule::T>::threads, sizeof(typename Rule::T) <= 4 ? 2 : 1)
    eliminate_tile(Problem<typename Rule::T> problem, int const* found) {
  using S = typename Rule::algebra;
  using Leaf = TileLeaf<Value<S>>;
  __shared__ typename Leaf::Cross crosses[2];
  if constexpr (HasRestriction<S> && std::is_integral_v<Value<S>>) {
    using Faster = detail::Rule<Starring<Restricted<S>>, Rule::jordan ? Form::jordan : Form::gauss>;
    if (is_restricted(found)) return Leaf::template run<Faster>(problem, crosses);
  }
  Leaf::template run<Rule>(problem, crosses);
}

}  // namespace semielim::detail::cuda
