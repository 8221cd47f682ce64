#pragma once

// semielim::solve on a grid: the same scaling, refinement, checks and errors. The matrix and its factors are
// distributed, and everything that is a vector is on the host of every rank.

#include <semielim/mpi/getrs.hpp>
#include <semielim/mpi/refine.hpp>
#include <semielim/mpi/temporary.hpp>

namespace semielim {
namespace detail::distributed {

template <class T>
struct SizeInU {
  MatrixRef<T const> LU;
  Index const* heights;  ///< of U in each local column

  KOKKOS_FUNCTION Real<T> operator()(Index i, Index j) const {
    return i < heights[j] ? solving::modulus(LU(i, j)) : Real<T>(0);
  }
};

/// P Â(:, order) = L U
template <class Exec, class T>
class ScaledFactors {
 public:
  ScaledFactors(Exec const& exec, Scaled<Exec, T> const& scaled, Spread<T const> const& A,
                mpi::Pivoting pivoting)
      : exec_(exec),
        scaled_(scaled),
        pivoting_(pivoting),
        memory_(exec),
        LU_(memory_.place(A.rows, A.columns, A.everyone)) {
    factor_again();
  }

  /// With the columns in the next order whose factors do not grow. Throws unless the matrix is regular.
  void factor_again() {
    do {
      if (++attempt_ == solving::most_attempts) throw solving::no_accurate_solution();
      factor();
    } while (solving::has_grown(pivot_growth, LU_.rows.extent));
    if (pivots_.info > 0)
      solving::require_regular<Real<T>>(static_cast<int>(order_[pivots_.info - 1]) + 1, 0);
    double const condition =
        scaled_.one_norm * solving::estimate_norm<T>(LU_.rows.extent, [&](bool adjoint, std::vector<T> x) {
          apply(adjoint, column_major(x.data(), std::ssize(x), 1, std::ssize(x)));
          return x;
        });
    rcond = solving::rcond_of(condition);
    solving::require_regular<Real<T>>(0, rcond);
  }

  /// x ← Â⁻¹x or Â⁻ᴴx
  void apply(bool adjoint, MatrixRef<T> x) const {
    std::vector<T> room(x.rows * x.columns);
    auto const work = column_major(room.data(), x.rows, x.columns, x.rows);
    each_on_host(x, [&](Index i, Index k) { work(i, k) = x(adjoint ? order_[i] : i, k); });
    Substitution<plus_times<T>, Exec>(exec_, LU_.as_const(), pivots_.ipiv)
        .solve(adjoint ? Op::adjoint : Op::none, work);
    each_on_host(x, [&](Index i, Index k) { x(adjoint ? i : order_[i], k) = work(i, k); });
  }

  double pivot_growth = 1;
  double rcond = 0;

 private:
  void factor() {
    std::vector<int> const columns = solving::column_order(LU_.columns.extent, attempt_);
    order_.assign(columns.begin(), columns.end());
    scaled_.write(LU_, order_);
    pivots_ = factor_on_grid<plus_times<T>>(exec_, LU_, pivoting_);
    Buffer<Exec, Index> const heights(exec_, LU_.local.columns, 1);
    for (Index j = 0; j < LU_.local.columns; ++j) {
      heights.host()(j, 0) = LU_.rows.mine({0, Globals(LU_.columns)(j) + 1}).size();
    }
    heights.upload();
    double const largest_in_U = solving::largest(join_whole_columns<solving::Largest, Real<T>>(
        exec_, LU_, SizeInU<T>{LU_.local.as_const(), heights.device().data}));
    pivot_growth = largest_in_U == 0 ? 1 : scaled_.largest_entry / largest_in_U;
  }

  Exec exec_;
  Scaled<Exec, T> const& scaled_;
  mpi::Pivoting pivoting_;
  Temporary<Exec, T> memory_;
  Spread<T> LU_;
  int attempt_ = -1;
  Indices order_;
  mpi::pivots pivots_;
};

/// X ← A⁻¹B
template <class Exec, class T>
accuracy solve_on_grid(Exec const& exec, Spread<T const> const& A, Spread<T const> const& B,
                       Spread<T> const& X, mpi::Pivoting pivoting) {
  Region const region("semielim::mpi::solve");
  if (A.rows.extent == 0) return {};
  Scaled<Exec, T> const scaled(exec, A);
  solving::require_finite(
      join_whole_columns<solving::Largest, Real<T>>(exec, B, solving::LargestPartOf<T>{B.local}), "column",
      "B");
  auto const host = host_of(exec);
  solving::ScaledMatrix<T> const scales{{}, {scaled.row_scale.data()}, {scaled.column_scale.data()}};
  if (scaled.zero_row > 0) throw singular_matrix("row " + std::to_string(scaled.zero_row) + " is zero");

  ScaledFactors<Exec, T> factors(exec, scaled, A, pivoting);
  accuracy result;
  for_each_strip(exec, B, X, [&](MatrixRef<T> strip) {
    solving::Room room(host);
    Refinement<Exec, T> refinement(scaled, solving::system_of(room, scales, Op::none, strip.as_const()),
                                   strip);
    while (!refinement.solve(factors)) factors.factor_again();
    result.backward_error = std::max<double>(result.backward_error, refinement.backward_error());
    result.error_bound = std::max(result.error_bound, refinement.error_bound(factors));
    result.refinements = std::max(result.refinements, refinement.refinements());
  });
  result.rcond = factors.rcond;
  result.pivot_growth = factors.pivot_growth;
  return result;
}

}  // namespace detail::distributed

namespace mpi {

/// Solves A x = B as semielim::solve does, and leaves both alone. B may have any layout, and the result's x
/// is a new matrix with the same. Every rank gets the same accuracy, or throws the same exception.
template <class Exec, class T, class Space>
  requires detail::distributed::Reaches<Exec, Space> && std::is_floating_point_v<detail::Real<T>>
solution<matrix<T, Space>> solve(Exec const& exec, matrix<T, Space> const& A, matrix<T, Space> const& B,
                                 Pivoting pivoting = Pivoting::partial) {
  using namespace detail::distributed;
  require_system("semielim::mpi::solve", A, B);
  matrix<T, Space> const x(B.grid(), B.rows(), B.columns(), B.layout());
  return {solve_on_grid(exec, spread_of(A).as_const(), spread_of(B).as_const(), spread_of(x), pivoting), x};
}

}  // namespace mpi
}  // namespace semielim
