#pragma once

// The ratios that LAPACK's tests keep below 30.

#include <algorithm>
#include <cmath>

#include <semielim/algebra/plus_times.hpp>

#include "support/textbook.hpp"

namespace semielim::test {

/// ‖P A − L U‖ / (n ‖A‖ ε), after as many steps as there are pivots. The rest of U is the Schur complement.
template <class T>
double factoring_error(Dense<T> A, textbook::Factors<T> const& factors, int offset = 0) {
  int const steps = factors.ipiv.rows;
  for (int k = 0; k < steps; ++k) {
    int const row = factors.ipiv(k, 0) - offset - 1;
    if (row < k || row >= A.rows) return HUGE_VAL;
    for (int j = 0; j < A.columns; ++j) std::swap(A(k, j), A(row, j));
  }
  auto const& LU = factors.LU;
  auto const L = tabulate(A.rows, steps, [&](int i, int k) { return i > k ? LU(i, k) : T(i == k ? 1 : 0); });
  auto const U = tabulate(steps, A.columns, [&](int k, int j) { return j >= k ? LU(k, j) : T(0); });
  auto const rest =
      tabulate(A.rows, A.columns, [&](int i, int j) { return i >= steps && j >= steps ? LU(i, j) : T(0); });
  return textbook::error_ratio(textbook::multiply_add<plus_times<T>>(L, U, rest), A,
                               std::max(A.rows, A.columns), textbook::one_norm(A));
}

/// ‖B − op(A) X‖ / (n ‖A‖ ‖X‖ ε)
template <class T>
double solving_error(Op op, Dense<T> const& A, Dense<T> const& X, Dense<T> const& B) {
  auto const applied = textbook::apply(op, A);
  return textbook::error_ratio(textbook::product<plus_times<T>>(applied, X), B, A.rows,
                               textbook::one_norm(applied) * textbook::one_norm(X));
}

}  // namespace semielim::test
