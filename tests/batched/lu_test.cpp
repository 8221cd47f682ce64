// The batched field routines on random matrices, at sizes on both sides of every change of kernel.

#include <gtest/gtest.h>

#include "support/batch.hpp"

namespace semielim::test {
namespace {

template <class Scalar, class Space>
struct On {
  using T = Scalar;
  using Exec = Space;
};

template <class C>
class BatchedLu : public testing::Test {
 protected:
  using T = typename C::T;
  using Exec = typename C::Exec;

  /// More than a warp or a vector of them where that is cheap, and never a whole number of either.
  Matrices<T> matrices(int m, int n, int count = 0) {
    if (count == 0) count = std::max(m, n) <= 8 ? 139 : std::max(m, n) <= 33 ? 19 : 5;
    return several(count, [&](int) { return random.matrix<T>(m, n); });
  }

  Matrices<T> sides_for(Matrices<T> const& A, int sides) {
    return several(A.size(), [&](int b) { return random.matrix<T>(A[b].rows, sides); });
  }

  void expect_factors(Matrices<T> const& A, std::vector<textbook::Factors<T>> const& factors,
                      int offset = 0) {
    for (std::size_t b = 0; b < A.size(); ++b) {
      ASSERT_EQ(factors[b].info, 0);
      ASSERT_LT(factoring_error(A[b], factors[b], offset), 30)
          << "matrix " << b << ", " << A[b].rows << " x " << A[b].columns;
    }
  }

  void expect_solutions(Op op, Matrices<T> const& A, Matrices<T> const& X, Matrices<T> const& B) {
    for (std::size_t b = 0; b < A.size(); ++b) {
      ASSERT_LT(solving_error(op, A[b], X[b], B[b]), 30)
          << "matrix " << b << " of order " << A[b].rows << ", " << B[b].columns << " sides";
    }
  }

  /// gesv, and then getrs in each form and getri from its factors.
  template <class... Sizes>
  void check_solves(Matrices<T> const& A, int sides, Stacking stacking, Sizes const&... sizes) {
    auto const B = sides_for(A, sides);
    Stack<T, Exec> LU(A, stacking), X(B, after(stacking, sides % 3));
    auto ipiv = pivots_for<Exec>(A, stacking);
    auto info = ints<Exec>(A.size());
    batched::gesv(exec, LU.view(), ipiv.first_columns(), X.view(), info.contiguous(), sizes...);
    expect_factors(A, read_factors(LU, ipiv, info));
    expect_solutions(Op::none, A, X.read(), B);
    for (Op const op : {Op::none, Op::transpose, Op::adjoint}) {
      Stack<T, Exec> Y(B, stacking);
      batched::getrs(exec, op, LU.view(), ipiv.first_columns(), Y.view(), sizes...);
      expect_solutions(op, A, Y.read(), B);
    }
    if (LU.view().extent(1) > 300) return;
    Stack<T, Exec> inverses(A, stacking);
    batched::getri(exec, LU.view(), ipiv.first_columns(), inverses.view(), sizes...);
    expect_solutions(Op::none, A, inverses.read(),
                     several(A.size(), [&](int b) { return identity<plus_times<T>>(A[b].rows); }));
  }

  Random random{3};
  Exec exec;
};

using Cases = testing::Types<On<double, Device>, On<float, Device>, On<Kokkos::complex<double>, Device>,
#ifdef KOKKOS_ENABLE_CUDA
                             On<float, Host>,
#endif
                             On<Kokkos::complex<float>, Device>, On<double, OneThread>>;
TYPED_TEST_SUITE(BatchedLu, Cases);

TYPED_TEST(BatchedLu, FactorsSquareMatricesInEveryLayout) {
  for (int const n : {1, 2, 3, 4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25, 29, 32, 33, 53, 64, 65, 100}) {
    auto const A = this->matrices(n, n);
    for (Stacking const stacking : stackings)
      this->expect_factors(A, factored_batch<typename TypeParam::Exec>(A, stacking));
  }
}

TYPED_TEST(BatchedLu, FactorsRectanglesAndLargeMatrices) {
  int turn = 0;
  for (auto const [m, n] : std::vector<std::array<int, 2>>{{1, 7},
                                                           {7, 1},
                                                           {3, 2},
                                                           {2, 4},
                                                           {16, 3},
                                                           {5, 30},
                                                           {32, 9},
                                                           {4, 100},
                                                           {70, 37},
                                                           {37, 70},
                                                           {129, 129},
                                                           {257, 200},
                                                           {520, 40},
                                                           {1030, 19},
                                                           {2100, 9}}) {
    auto const A = this->matrices(m, n);
    this->expect_factors(A, factored_batch<typename TypeParam::Exec>(A, after(Stacking::columns, turn++)));
  }
}

TYPED_TEST(BatchedLu, SolvesAndInverts) {
  int turn = 0;
  for (int const n : {1, 2, 3, 4, 7, 12, 16, 19, 24, 32, 33, 70}) {
    for (int const sides : {1, n, 35})
      this->check_solves(this->matrices(n, n), sides, after(Stacking::columns, turn++));
  }
  this->check_solves(this->matrices(140, 140, 2), 3, Stacking::rows);
}

TYPED_TEST(BatchedLu, TakesMixedSizes) {
  using T = typename TypeParam::T;
  using Exec = typename TypeParam::Exec;
  int turn = 0;
  for (int const most : {3, 8, 31, 70}) {
    auto const size = [&] { return this->random.integer(0, most); };
    auto rectangles = several(61, [&](int) { return this->random.template matrix<T>(size(), size()); });
    rectangles[7] = this->random.template matrix<T>(most, most);
    this->expect_factors(rectangles,
                         factored_batch<Exec>(rectangles, after(Stacking::columns, turn++), true));
    auto const squares = several(45, [&](int) {
      int const n = size();
      return this->random.template matrix<T>(n, n);
    });
    auto sizes = shapes_of<Exec>(squares);
    this->check_solves(squares, 2, after(Stacking::columns, turn), sizes.first_column());
  }
}

TYPED_TEST(BatchedLu, APanelLeavesTheSchurComplementAndCountsFromItsOffset) {
  using Exec = typename TypeParam::Exec;
  int turn = 0;
  for (auto const [m, n, steps] : std::vector<std::array<int, 3>>{
           {4, 4, 0}, {4, 4, 2}, {15, 11, 5}, {32, 32, 17}, {90, 50, 21}, {40, 80, 33}, {200, 200, 7}}) {
    auto const A = this->matrices(m, n);
    Stack<typename TypeParam::T, Exec> LU(A, after(Stacking::columns, turn++));
    Stack<int, Exec> ipiv(Matrices<int>(A.size(), Dense<int>(steps, 1)), Stacking::padded);
    Placed<int, Exec> info(Dense<int>(A.size(), 1, 0));
    batched::panel(this->exec, LU.view(), ipiv.first_columns(), info.contiguous(), steps, 1000);
    this->expect_factors(A, read_factors(LU, ipiv, info), 1000);
  }
}

TYPED_TEST(BatchedLu, WorksWithoutPivoting) {
  using T = typename TypeParam::T;
  using Exec = typename TypeParam::Exec;
  for (int const n : {2, 7, 16, 30, 75, 150}) {
    // A search would swap the first two rows.
    auto A = this->matrices(n, n);
    for (auto& matrix : A) {
      for (int i = 0; i < n; ++i) matrix(i, i) = T(2.0F * n);
      matrix(1, 0) = T(3.0F * n);
    }
    auto const B = this->sides_for(A, 1);
    Stack<T, Exec> LU(A, after(Stacking::columns, n)), X(B, Stacking::rows), Y(B, Stacking::interleaved);
    auto info = ints<Exec>(A.size());
    batched::gesv(this->exec, LU.view(), no_pivoting, X.first_columns(), info.contiguous());
    batched::getrs(this->exec, Op::transpose, LU.view(), no_pivoting, Y.first_columns());
    Stack<int, Exec> unswapped(Matrices<int>(A.size(), tabulate(n, 1, [](int k, int) { return k + 1; })),
                               Stacking::rows);
    this->expect_factors(A, read_factors(LU, unswapped, info));
    this->expect_solutions(Op::none, A, X.read(), B);
    this->expect_solutions(Op::transpose, A, Y.read(), B);
  }
}

TYPED_TEST(BatchedLu, AMatrixGetsTheSameBitsAtAnyPlaceBesideAnyOther) {
  using T = typename TypeParam::T;
  for (int const n : {2, 5, 16, 31, 66}) {
    auto A = this->matrices(n, n, 37);
    for (int b = 0; b < 37; b += 3) A[b] = A[0];
    A[1] = Dense<T>(n, n, T(NAN));
    A[4] = Dense<T>(n, n, T(0));
    auto const factors = factored_batch<typename TypeParam::Exec>(A, Stacking::columns);
    auto const again = factored_batch<typename TypeParam::Exec>(A, Stacking::columns);
    for (int b = 0; b < 37; b += 3) ASSERT_TRUE(same(factors[b].LU, again[0].LU)) << b << " at order " << n;
    for (int b = 2; b < 37; ++b) ASSERT_EQ(factors[b].info, b == 4 ? 1 : 0);
    for (int k = 0; k < n; ++k) ASSERT_TRUE(factors[1].ipiv(k, 0) > k && factors[1].ipiv(k, 0) <= n);
  }
}

}  // namespace
}  // namespace semielim::test
