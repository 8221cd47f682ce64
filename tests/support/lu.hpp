#pragma once

// The field routines, from host matrices to host matrices.

#include <algorithm>

#include <semielim/semielim.hpp>

#include "support/placed.hpp"
#include "support/textbook.hpp"

namespace semielim::test {

template <class T>
Dense<T> times(Dense<T> const& A, Dense<T> const& B) {
  return textbook::product<plus_times<T>>(A, B);
}

using Scalars = testing::Types<double, float, Kokkos::complex<double>, Kokkos::complex<float>>;

template <class T, class F = plus_times<T>>
textbook::Factors<T> factored(Dense<T> const& A, Layout layout = Layout::left) {
  Placed<T> LU(A, layout);
  auto ipiv = ints(std::min(A.rows, A.columns));
  auto info = ints();
  getrf<F>(Device(), LU.view(), ipiv.contiguous(), info.scalar());
  return {LU.read(), ipiv.read(), info.read()(0, 0)};
}

/// op(A)⁻¹ B, by getrf and getrs.
template <class T, class F = plus_times<T>>
Dense<T> solved(Op op, Dense<T> const& A, Dense<T> const& B, Layout layout = Layout::left) {
  auto const factors = factored<T, F>(A, layout);
  Placed<T> LU(factors.LU, layout), X(B, after(layout, A.rows));
  Placed<int> ipiv(factors.ipiv);
  getrs<F>(Device(), op, LU.view(), ipiv.contiguous(), X.view());
  return X.read();
}

/// A column-major View in the default memory space.
template <class View, class T = typename View::value_type>
Dense<T> dense(View const& view) {
  Dense<T> by_columns(view.extent(1), view.extent(0));
  if (view.size() > 0) copy_from_device(&by_columns(0, 0), view.data(), view.size() * sizeof(T));
  return textbook::apply(Op::transpose, by_columns);
}

/// Partial pivoting doubles its last column at every step.
template <class T>
Dense<T> wilkinson(int n) {
  return tabulate(n, n, [=](int i, int j) { return T(i == j || j == n - 1 ? 1 : i > j ? -1 : 0); });
}

template <class T>
struct Inverse {
  Dense<T> X;
  int info;
};

template <class T, class F = plus_times<T>>
Inverse<T> inverted(Dense<T> const& A, Layout layout = Layout::left) {
  Placed<T> X(A, layout);
  auto ipiv = ints(A.rows);
  auto info = ints();
  invert<F>(Device(), X.view(), ipiv.contiguous(), info.scalar());
  return {X.read(), info.read()(0, 0)};
}

}  // namespace semielim::test
