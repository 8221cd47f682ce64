#pragma once

#include <semielim/kernels/portable/leaf.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::portable {

/// A tile of fixed extents in one thread's registers, or on its stack, where a row can be picked by index.
template <class T, int rows, int columns, bool in_registers = true>
struct OwnCopy {
  static constexpr int side = larger(1, larger(rows, columns));
  using Scope = OneThread<side, in_registers>;
  static constexpr bool fits = rows > 0 && columns > 0 && side <= tuning::unrolled_order;

  mutable T x[side][side];

  // GCC warns of indices in branches that it has not yet found to be dead.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
  KOKKOS_FORCEINLINE_FUNCTION T& operator()(int i, int j) const { return x[j][i]; }
#pragma GCC diagnostic pop
  KOKKOS_FORCEINLINE_FUNCTION Tile<OwnCopy const&> tile() const {
    return {*this, rows, columns, in_registers};
  }

  template <class From, class To>
  KOKKOS_FORCEINLINE_FUNCTION static void copy(From const& from, To const& to) {
    Scope::each(0, columns, [&](int j) { Scope::each(0, rows, [&](int i) { to(i, j) = from(i, j); }); });
  }
};

/// A pivoted LU of order n and its solves, unrolled for one thread. Without `ipiv` no rows are swapped.
template <class F, int n, bool in_registers>
struct UnrolledLu {
  using T = Value<F>;
  using Square = OwnCopy<T, n, n, in_registers>;
  using Scope = typename Square::Scope;

  /// Returns the first step that failed, counted from 1, or 0.
  KOKKOS_FORCEINLINE_FUNCTION static int factor(MatrixRef<T> A, MatrixRef<int> ipiv) {
    Square own;
    own.copy(A, own);
    int const failure = eliminate<Rule<Dividing<F>, Form::gauss, true>>(
        Scope{}, own.tile(), 0, n, !ipiv.empty(), [&](int k, int row) { ipiv(k, 0) = row + 1; });
    own.copy(own, A);
    return failure;
  }

  /// B ← op(A)⁻¹B
  KOKKOS_FORCEINLINE_FUNCTION static void solve(Op op, MatrixRef<T const> LU, MatrixRef<int const> ipiv,
                                                MatrixRef<T> B) {
    for (Index j = 0; j < B.columns; ++j) {
      OwnCopy<T, n, 1, in_registers> x;
      auto const column = B(All{}, Range{j, j + 1});
      x.copy(column, x);
      solve_own(op, LU, ipiv, x);
      x.copy(x, column);
    }
  }

  /// X ← A⁻¹, where X may be LU itself. Aᵀ Xᵀ = I has the small residual of LAPACK's getri.
  KOKKOS_FORCEINLINE_FUNCTION static void invert(MatrixRef<T const> LU, MatrixRef<int const> ipiv,
                                                 MatrixRef<T> X) {
    Square own;
    own.copy([](int i, int j) { return i == j ? T(F::one()) : T(F::zero()); }, own);
    solve_own(Op::transpose, LU, ipiv, own);
    own.copy(own, X.transposed());
  }

 private:
  template <class Own>
  KOKKOS_FORCEINLINE_FUNCTION static void solve_own(Op op, MatrixRef<T const> LU, MatrixRef<int const> ipiv,
                                                    Own const& own) {
    portable::solve<F>(Scope{}, op, LU, !ipiv.empty(), [&](int k) { return ipiv(k, 0) - 1U; }, own.tile());
  }
};

}  // namespace semielim::detail::portable
