#pragma once

#include <vector>

#include <semielim/solvers/compiled.hpp>
#include <semielim/solvers/getrf.hpp>
#include <semielim/solvers/solve/equilibrate.hpp>

namespace semielim::detail::solving {

/// P Â(:, order) = L U, where Â is the scaled matrix.
template <class Exec, class T>
struct Factors {
  VectorView<Exec, int> order;
  MatrixView<Exec, T> LU;
  VectorView<Exec, int> ipiv;
  int info = 0;
  Real<T> largest_in_U = 0;
};

template <class Exec, class T>
Factors<Exec, T> factor_in_order(Exec const& exec, ScaledSystem<Exec, T> const& system,
                                 std::vector<int> const& columns) {
  Index const n = system.A.rows;
  auto const order = to_device(exec, "order", columns);
  MatrixView<Exec, T> const LU(unfilled("LU"), n, n);
  VectorView<Exec, int> const ipiv(unfilled("ipiv"), n);
  VectorView<Exec, int> const info(unfilled("info"), 1);

  for_each_entry(
      exec, "semielim::solve::scale", n, n,
      KOKKOS_LAMBDA(Index i, Index j) { LU(i, j) = system.a(i, order(j)); });
  getrf(exec, LU, ipiv, Kokkos::subview(info, 0));
  auto const sizes = join_columns<Largest, Real<T>>(
      exec, n, n, KOKKOS_LAMBDA(Index i, Index j) { return i <= j ? modulus(LU(i, j)) : Real<T>(0); });
  return {order, LU, ipiv, to_host(exec, info)[0], largest(sizes)};
}

}  // namespace semielim::detail::solving
