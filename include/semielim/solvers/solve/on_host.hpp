#pragma once

// A small system on a device would wait for a hundred launches, so it travels to the host.

#include <semielim/solvers/solve/entries.hpp>

namespace semielim::detail::solving {

/// [A B], column by column, in one transfer.
template <class Exec, class T>
std::vector<T> side_by_side_on_host(Exec const& exec, MatrixRef<T const> A, MatrixRef<T const> B) {
  Index const n = A.rows;
  auto const joined = temporary<T>(exec, n * (n + B.columns));
  for_each_entry(
      exec, "semielim::solve::join", n, n + B.columns,
      KOKKOS_LAMBDA(Index i, Index j) { joined(i + j * n) = j < n ? A(i, j) : B(i, j - n); });
  return to_host(exec, joined);
}

template <class Exec, class T>
void deliver_from_host(Exec const& exec, std::vector<T> const& columns, MatrixRef<T> X) {
  auto const found = to_device(exec, columns);
  for_each_entry(
      exec, "semielim::solve::deliver", X.rows, X.columns,
      KOKKOS_LAMBDA(Index i, Index k) { X(i, k) = found(i + k * X.rows); });
  exec.fence();
}

}  // namespace semielim::detail::solving
