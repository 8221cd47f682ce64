#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include <semielim/solvers/compiled.hpp>
#include <semielim/solvers/solve/condition.hpp>
#include <semielim/solvers/solve/criteria.hpp>
#include <semielim/solvers/solve/equilibrate.hpp>

namespace semielim::detail::solving {

/// A permutation in a kernel's memory, or none.
struct Permutation {
  int const* at = nullptr;

  KOKKOS_FORCEINLINE_FUNCTION Index operator()(Index k) const { return at == nullptr ? k : at[k]; }
};

/// P Â(:, order) = L U, in a type that may be narrower than the matrix's.
template <class Low>
struct Factors {
  MatrixRef<Low> LU;
  /// (L U)⁻¹, if computing it takes less time than the dozen substitutions that estimate its norms.
  MatrixRef<Low> inverse;
  MatrixRef<int> ipiv;  ///< followed by info, and by room for the two permutations
  int attempt = 0;      ///< the first has the columns in their own order
  Permutation order{};
  Permutation rows{};       ///< order_after(ipiv)
  int singular_column = 0;  ///< the first without a pivot, counted from 1
  double pivot_growth = 1;  ///< a reciprocal
  double rcond = 0;

  bool has_grown() const { return solving::has_grown(pivot_growth, LU.rows); }

  /// op(Â)⁻¹ takes its operand's rows in the order from(op), and gives its result's in the order to(op).
  Permutation from(Op op) const { return op == Op::none ? rows : order; }
  Permutation to(Op op) const { return op == Op::none ? order : rows; }
};

/// Whether a device multiplies matrices of doubles about as fast as floats.
template <class Exec>
bool is_made_for_doubles([[maybe_unused]] Exec const& exec) {
  int ratio = Limits<int>::top;
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>)
    cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, exec.cuda_device());
#endif
  return ratio <= 2;
}

template <class Low, class Exec>
Factors<Low> room_for_factors(Room<Exec>& room, Index n) {
  auto const square = [&] { return room.template take<Low>(simd::padded<Low>(n), n)(Range{0, n}, all); };
  Index const most = runs_on_host<Exec>                 ? tuning::host_inverted_order
                     : is_made_for_doubles(room.exec()) ? tuning::device_inverted_order(Complex<Low>)
                                                        : tuning::slow_device_inverted_order;
  return {square(), n <= most ? square() : MatrixRef<Low>{},
          room.template take<int>(3 * n + 1)(Range{0, n}, all)};
}

/// X ← op(L U)⁻¹X
template <class Exec, class T>
void substitute_factors(Exec const& exec, Op op, MatrixRef<T> LU, MatrixRef<T> X) {
  using F = plus_times<T>;
  run_getrs<F>(MachineFor<F, Exec>(exec, {X.rows + X.columns, LU.rows}), op, LU.as_const(), {}, X);
}

/// Moves the rows of X to where narrow factors work on them, or back. `sizes`, if there are any, bring each
/// column into their range.
template <class T, class Low, bool back>
struct Narrowing {
  MatrixRef<T> X;
  Permutation rows;
  MatrixRef<Low> work;
  Real<T> const* sizes;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index k) const {
    int shift = 0;
    if constexpr (!std::is_same_v<T, Low>)
      shift = sizes[k] > 0 && sizes[k] < Limits<Real<T>>::top ? exponent_of(sizes[k]) : 0;
    if constexpr (back) {
      X(rows(i), k) = shifted(converted<T>(work(i, k)), shift);
    } else {
      work(i, k) = converted<Low>(shifted(X(rows(i), k), -shift));
    }
  }
};

/// X ← op(Â)⁻¹X
template <class Exec, class Low, class T>
void apply_inverse(Room<Exec> room, Factors<Low> const& factors, Op op, MatrixRef<T> X) {
  auto const work = room.template take<Low>(X.rows, X.columns);
  Real<T> const* sizes = nullptr;
  if constexpr (!std::is_same_v<T, Low>)
    sizes = joined_columns<Largest, Real<T>>(room, X.rows, X.columns, LargestPartOf<T>{X.as_const()}, true);
  for_each_entry(room.exec(), "semielim::solve::narrow", X.rows, X.columns,
                 Narrowing<T, Low, false>{X, factors.from(op), work, sizes});
  substitute_factors(room.exec(), op, factors.LU, work);
  for_each_entry(room.exec(), "semielim::solve::widen", X.rows, X.columns,
                 Narrowing<T, Low, true>{X, factors.to(op), work, sizes});
}

/// op(Â)⁻¹x, or the adjoint of that matrix times x.
template <class Exec, class Low, class T>
std::vector<T> inverse_times(Room<Exec> room, Factors<Low> const& factors, Op op, bool adjoint,
                             std::vector<T> x) {
  // The adjoint of a transpose is the conjugate.
  bool const conjugates = adjoint && op == Op::transpose;
  if (conjugates) std::transform(x.begin(), x.end(), x.begin(), conjugate<T>);
  auto const work = room.template take<T>(std::ssize(x));
  to_device(room.exec(), x, work.data);
  apply_inverse(room, factors, !adjoint ? op : op == Op::none ? Op::adjoint : Op::none, work);
  x = to_host(room.exec(), work.data, work.rows);
  if (conjugates) std::transform(x.begin(), x.end(), x.begin(), conjugate<T>);
  return x;
}

/// LU ← Â(:, order), and the inverse starts as the identity.
template <class T, class Low>
struct StartFactors {
  ScaledMatrix<T> matrix;
  Factors<Low> factors;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    factors.LU(i, j) = converted<Low>(matrix.a(i, factors.order(j)));
    if (factors.inverse.rows > 0) factors.inverse(i, j) = Low(i == j ? 1 : 0);
  }
};

template <class T, bool upper>
struct SizeOfEntry {
  static constexpr bool passes_over_A = true;
  MatrixRef<T> X;

  KOKKOS_FORCEINLINE_FUNCTION Real<T> operator()(Index i, Index j) const {
    return !upper || i <= j ? modulus(X(i, j)) : Real<T>(0);
  }
};

/// ‖Â⁻¹‖₁, or an estimate of it.
template <class T, class Exec, class Low>
double norm_of_inverse(Room<Exec> const& room, Factors<Low> const& factors) {
  Index const n = factors.LU.rows;
  if (factors.inverse.empty()) {
    return estimate_norm<T>(n, [&](bool adjoint, std::vector<T> const& x) {
      return inverse_times(room, factors, Op::none, adjoint, x);
    });
  }
  substitute_factors(room.exec(), Op::none, factors.LU, factors.inverse);
  return largest(join_columns<Total, Real<Low>>(room, n, n, SizeOfEntry<Low, false>{factors.inverse}));
}

/// Overwrites the factors.
template <class Exec, class T, class Low>
void factor_once(Room<Exec> const& room, ScaledMatrix<T> const& matrix, int attempt, Factors<Low>& factors) {
  using F = plus_times<Low>;
  Exec const& exec = room.exec();
  Index const n = matrix.A.rows;
  int* const info = factors.ipiv.data + n;
  int* const rows = info + 1;
  int* const order = rows + n;
  factors = {factors.LU, factors.inverse, factors.ipiv, attempt, {attempt > 0 ? order : nullptr}, {rows}};
  if (attempt > 0) to_device(exec, column_order(n, attempt), order);

  for_each_entry(exec, "semielim::solve::scale", n, n, StartFactors<T, Low>{matrix, factors},
                 matrix.A.is_row_major());
  run_getrf<F>(MachineFor<F, Exec>(exec, {2 * n, n}), factors.LU, factors.ipiv, info);
  double const largest_in_U =
      largest(join_columns<Largest, Real<Low>>(room, n, n, SizeOfEntry<Low, true>{factors.LU}));
  factors.pivot_growth = largest_in_U == 0 ? 1 : matrix.largest / largest_in_U;
  std::vector<int> ipiv = to_host(exec, factors.ipiv.data, n + 1);
  if (ipiv.back() > 0) factors.singular_column = column_order(n, attempt)[ipiv.back() - 1] + 1;
  ipiv.pop_back();
  to_device(exec, order_after(ipiv), rows);
  if (factors.singular_column == 0 && !factors.has_grown())
    factors.rcond = rcond_of(matrix.one_norm * norm_of_inverse<T>(room, factors));
}

/// Factors that have grown say nothing about A, not even that it is singular.
template <class Exec, class T>
Factors<T> factor_stably(Room<Exec>& room, ScaledMatrix<T> const& matrix, int attempt) {
  Factors<T> factors = room_for_factors<T>(room, matrix.A.rows);
  for (; attempt < most_attempts; ++attempt) {
    factor_once(room, matrix, attempt, factors);
    if (!factors.has_grown()) return factors;
  }
  throw no_accurate_solution();
}

template <class T>
void require_regular(Factors<T> const& factors) {
  require_regular<Real<T>>(factors.singular_column, factors.rcond);
}

}  // namespace semielim::detail::solving
