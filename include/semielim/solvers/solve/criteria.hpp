#pragma once

// The decisions of a checked solve, which are the same on one machine and on many.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include <semielim/core/matrix_ref.hpp>
#include <semielim/solvers/solve/errors.hpp>

namespace semielim::detail::solving {

inline constexpr int most_attempts = 4;
inline constexpr int most_refinements = 5;  ///< with factors in the matrix's own type

/// Partial pivoting is unstable on a few structured matrices, and a random order of the columns breaks that
/// structure. The seed is fixed, so that the same call gives the same bits.
inline std::vector<int> column_order(Index n, int attempt) {
  std::vector<int> columns(n);
  std::iota(columns.begin(), columns.end(), 0);
  if (attempt > 0) std::shuffle(columns.begin(), columns.end(), std::mt19937(attempt));
  return columns;
}

/// The row that ends up at each position.
inline std::vector<int> order_after(std::vector<int> const& ipiv) {
  std::vector<int> order(ipiv.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t k = 0; k < ipiv.size(); ++k) std::swap(order[k], order[ipiv[k] - 1]);
  return order;
}

/// Orthogonal and Hadamard matrices grow by up to about n in any order of their columns, and do no harm.
inline bool has_grown(double pivot_growth, Index n) {
  return !(pivot_growth * 16 * static_cast<double>(n) >= 1);
}

inline double rcond_of(double condition) {
  return std::isfinite(condition) ? std::min(1.0, 1 / condition) : 0.0;
}

/// Refinement goes on for as long as it halves the backward error, as in LAPACK's gerfs.
template <class R>
bool is_improving(R error, R previous) {
  return error > std::numeric_limits<R>::epsilon() / 2 && error <= previous / 2;
}

/// Of the normwise residual. Computing one may itself err by (n + 1) ε/2.
template <class R>
double most_error(Index n) {
  return (static_cast<double>(n) + 8) * std::numeric_limits<R>::epsilon();
}

inline no_answer no_accurate_solution() {
  return no_answer(
      "found no accurate solution: it overflows or underflows its type, or elimination is unstable");
}

/// `singular_column` counts from 1.
inline void require_pivots(int singular_column) {
  if (singular_column > 0)
    throw singular_matrix("column " + std::to_string(singular_column) + " has no pivot");
}

template <class R>
void require_regular(int singular_column, double rcond) {
  require_pivots(singular_column);
  if (rcond < std::numeric_limits<R>::epsilon()) throw nearly_singular_matrix(rcond);
}

}  // namespace semielim::detail::solving
