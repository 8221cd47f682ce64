#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include <semielim/solvers/compiled.hpp>
#include <semielim/solvers/solve/condition.hpp>
#include <semielim/solvers/solve/criteria.hpp>
#include <semielim/solvers/solve/equilibrate.hpp>

namespace semielim::detail::solving {

/// The row that ends up at each position.
inline std::vector<int> order_after(std::vector<int> const& ipiv) {
  std::vector<int> order(ipiv.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t k = 0; k < ipiv.size(); ++k) std::swap(order[k], order[ipiv[k] - 1]);
  return order;
}

/// P Â(:, order) = L U, in a type that may be narrower than the matrix's.
template <class Exec, class Low>
struct Factors {
  int attempt = 0;  ///< the first has the columns in their own order
  VectorView<Exec, int> order;
  MatrixView<Exec, Low> LU;
  VectorView<Exec, int> ipiv;
  VectorView<Exec, int> rows{};  ///< order_after(ipiv)
  int singular_column = 0;       ///< the first without a pivot, counted from 1
  double pivot_growth = 1;       ///< a reciprocal
  double rcond = 0;

  bool has_grown() const { return solving::has_grown(pivot_growth, LU.extent(0)); }
};

/// X ← op(Â)⁻¹X. For narrow factors, each column is first brought into their range.
template <class Exec, class Low, class T>
void apply_inverse(Exec const& exec, Factors<Exec, Low> const& factors, Op op, MatrixRef<T> X) {
  auto const work = temporary<Low>(exec, X.rows, X.columns);
  VectorView<Exec, Real<T>> sizes;
  if (!std::is_same_v<T, Low>) {
    sizes = joined_columns<Largest, Real<T>>(exec, X.rows, X.columns, LargestPartOf<T>{X.as_const()}, true);
  }
  auto const shift = KOKKOS_LAMBDA(Index k) {
    return sizes.size() > 0 && sizes(k) > 0 && sizes(k) < Limits<Real<T>>::top ? std::ilogb(sizes(k)) : 0;
  };
  auto const from = op == Op::none ? factors.rows : factors.order;
  auto const to = op == Op::none ? factors.order : factors.rows;
  for_each_entry(
      exec, "semielim::solve::narrow", X.rows, X.columns,
      KOKKOS_LAMBDA(Index i, Index k) { work(i, k) = converted<Low>(shifted(X(from(i), k), -shift(k))); });
  getrs(exec, op, factors.LU, no_pivoting, work);
  for_each_entry(
      exec, "semielim::solve::widen", X.rows, X.columns,
      KOKKOS_LAMBDA(Index j, Index k) { X(to(j), k) = shifted(converted<T>(work(j, k)), shift(k)); });
}

/// op(Â)⁻¹x, or the adjoint of that matrix times x.
template <class Exec, class Low, class T>
std::vector<T> inverse_times(Exec const& exec, Factors<Exec, Low> const& factors, Op op, bool adjoint,
                             std::vector<T> x) {
  // The adjoint of a transpose is the conjugate.
  bool const conjugates = adjoint && op == Op::transpose;
  if (conjugates) std::transform(x.begin(), x.end(), x.begin(), conjugate<T>);
  auto const work = to_device(exec, x);
  apply_inverse(exec, factors, !adjoint ? op : op == Op::none ? Op::adjoint : Op::none, matrix_ref(work));
  x = to_host(exec, work);
  if (conjugates) std::transform(x.begin(), x.end(), x.begin(), conjugate<T>);
  return x;
}

template <class Exec, class T, class Low>
struct ScaledCopy {
  ScaledMatrix<Exec, T> matrix;
  int const* order;
  MatrixView<Exec, Low> copy;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    copy(i, j) = converted<Low>(matrix.a(i, order[j]));
  }
};

template <class Exec, class T>
struct SizeInU {
  MatrixView<Exec, T> LU;

  KOKKOS_FORCEINLINE_FUNCTION Real<T> operator()(Index i, Index j) const {
    return i <= j ? modulus(LU(i, j)) : Real<T>(0);
  }
};

template <class Low, class Exec, class T>
Factors<Exec, Low> factor_once(Exec const& exec, ScaledMatrix<Exec, T> const& matrix, int attempt) {
  Index const n = matrix.A.rows;
  std::vector<int> const columns = column_order(n, attempt);
  auto const order = to_device(exec, columns);
  auto const LU = temporary<Low>(exec, n, n);
  auto const info = temporary<int>(exec, 1);
  Factors<Exec, Low> factors{attempt, order, LU, temporary<int>(exec, n)};

  for_each_entry(exec, "semielim::solve::scale", n, n, ScaledCopy<Exec, T, Low>{matrix, order.data(), LU},
                 matrix.A.is_row_major());
  getrf(exec, LU, factors.ipiv, Kokkos::subview(info, 0));
  double const largest_in_U = largest(join_columns<Largest, Real<Low>>(exec, n, n, SizeInU<Exec, Low>{LU}));
  factors.pivot_growth = largest_in_U == 0 ? 1 : matrix.largest / largest_in_U;
  if (int const failure = to_host(exec, info)[0]; failure > 0)
    factors.singular_column = columns[failure - 1] + 1;
  factors.rows = to_device(exec, order_after(to_host(exec, factors.ipiv)));
  if (factors.singular_column > 0 || factors.has_grown()) return factors;

  double const condition = matrix.one_norm * estimate_norm<T>(n, [&](bool adjoint, std::vector<T> const& x) {
                             return inverse_times(exec, factors, Op::none, adjoint, x);
                           });
  factors.rcond = rcond_of(condition);
  return factors;
}

/// Factors that have grown say nothing about A, not even that it is singular.
template <class Exec, class T>
Factors<Exec, T> factor_stably(Exec const& exec, ScaledMatrix<Exec, T> const& matrix, int attempt) {
  for (; attempt < most_attempts; ++attempt) {
    auto factors = factor_once<T>(exec, matrix, attempt);
    if (!factors.has_grown()) return factors;
  }
  throw no_accurate_solution();
}

template <class Exec, class T>
void require_regular(Factors<Exec, T> const& factors) {
  require_regular<Real<T>>(factors.singular_column, factors.rcond);
}

}  // namespace semielim::detail::solving
