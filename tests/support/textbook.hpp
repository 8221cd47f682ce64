#pragma once

// The unblocked algorithms that the library is compared with.

#include <algorithm>
#include <utility>
#include <vector>

#include <semielim/core/options.hpp>

#include "support/dense.hpp"

namespace semielim::test::textbook {

/// C ⊕ A⊗B
template <class S, class T>
Dense<T> multiply_add(Dense<T> const& A, Dense<T> const& B, Dense<T> C) {
  for (int i = 0; i < C.rows; ++i) {
    for (int k = 0; k < A.columns; ++k) {
      T const a = A(i, k);
      if (a == S::zero()) continue;
      for (int j = 0; j < C.columns; ++j) C(i, j) = S::add(C(i, j), S::mul(a, B(k, j)));
    }
  }
  return C;
}

template <class S, class T>
Dense<T> product(Dense<T> const& A, Dense<T> const& B) {
  return multiply_add<S>(A, B, Dense<T>(A.rows, B.columns, S::zero()));
}

/// Kleene's algorithm: after step k, D sums the paths of at least one arc whose inner vertices are at most k.
template <class S, class T>
Dense<T> closure(Dense<T> D) {
  int const n = D.rows;
  for (int k = 0; k < n; ++k) {
    T const loops = S::star(D(k, k));
    auto const into = tabulate(n, 1, [&](int i, int) -> T { return S::mul(D(i, k), loops); });
    auto const out = tabulate(1, n, [&](int, int j) { return D(k, j); });
    D = multiply_add<S>(into, out, std::move(D));
  }
  for (int k = 0; k < n; ++k) D(k, k) = S::add(S::one(), D(k, k));
  return D;
}

template <class T>
struct Factors {
  Dense<T> LU;
  Dense<int> ipiv;
  int info;
};

/// Right-looking elimination with partial pivoting, in the conventions of LAPACK's getf2.
template <class F, class T>
Factors<T> lu(Dense<T> A) {
  Dense<int> ipiv(std::min(A.rows, A.columns), 1);
  int info = 0;
  for (int k = 0; k < ipiv.rows; ++k) {
    int p = k;
    for (int i = k; i < A.rows; ++i) p = F::magnitude(A(i, k)) > F::magnitude(A(p, k)) ? i : p;
    ipiv(k, 0) = p + 1;
    if (A(p, k) == F::zero()) {
      if (info == 0) info = k + 1;
      continue;
    }
    for (int j = 0; j < A.columns; ++j) std::swap(A(k, j), A(p, j));
    for (int i = k + 1; i < A.rows; ++i) {
      A(i, k) = F::divide(A(i, k), A(k, k));
      T const factor = F::negate(A(i, k));
      for (int j = k + 1; j < A.columns; ++j) A(i, j) = F::add(A(i, j), F::mul(factor, A(k, j)));
    }
  }
  return {A, ipiv, info};
}

template <class T>
Dense<T> apply(Op op, Dense<T> const& A) {
  if (op == Op::none) return A;
  return tabulate(A.columns, A.rows, [&](int i, int j) {
    if constexpr (Complex<T>) {
      if (op == Op::adjoint) return T(A(j, i).real(), -A(j, i).imag());
    }
    return A(j, i);
  });
}

template <class T>
double one_norm(Dense<T> const& A) {
  double norm = 0;
  for (int j = 0; j < A.columns; ++j) {
    double sum = 0;
    for (int i = 0; i < A.rows; ++i) sum += size_of(A(i, j));
    if (std::isnan(sum)) return sum;
    norm = std::max(norm, sum);
  }
  return norm;
}

/// ‖A − B‖₁ / (n · scale · ε), the ratio that LAPACK's tests keep below 30.
template <class T>
double error_ratio(Dense<T> const& A, Dense<T> const& B, int n, double scale) {
  double const error =
      one_norm(tabulate(A.rows, A.columns, [&](int i, int j) -> T { return A(i, j) - B(i, j); }));
  return error == 0 ? 0 : error / (n * scale * std::numeric_limits<Real<T>>::epsilon() / 2);
}

}  // namespace semielim::test::textbook
