#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <stdexcept>

#include "support/lu.hpp"
#include "support/sizes.hpp"

namespace semielim::test {
namespace {

using Matrix = Dense<double>;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Also checks that A and B are left alone.
template <class T>
solution<Dense<T>> solution_of(Dense<T> const& A, Dense<T> const& B, Layout layout = Layout::left,
                               Precision precision = Precision::automatic) {
  Placed<T> a(A, layout), b(B, after(layout, A.rows));
  auto const result = solve(Device(), a.view(), b.view(), precision);
  EXPECT_TRUE(same(a.read(), A) && same(b.read(), B));
  return {result, dense(result.x)};
}

template <class T>
solution<Dense<T>> recover(Dense<T> const& A, Dense<T> const& X, Layout layout = Layout::left) {
  return solution_of(A, textbook::product<plus_times<T>>(A, X), layout);
}

template <class T>
class SolveEachType : public testing::Test {};
TYPED_TEST_SUITE(SolveEachType, Scalars);

TYPED_TEST(SolveEachType, IsAccurateAndEstimatesTheCondition) {
  using T = TypeParam;
  double const epsilon = std::numeric_limits<Real<T>>::epsilon();
  Random random(19);
  for (int const n : {7, 16, 17, 33, 65, 129, 257, 300, 448}) {
    if (n > 129 && n > orders(601).back()) break;
    auto const A = random.matrix<T>(n, n), X = random.matrix<T>(n, side_count(n));
    auto const result = recover(A, X, after(Layout::left, n));
    double const rcond = 1 / (textbook::one_norm(A) * textbook::one_norm(inverted(A).X));
    SCOPED_TRACE(n);
    EXPECT_TRUE(within(4 * epsilon / rcond, result.x, X));
    EXPECT_LT(result.backward_error, 4 * epsilon);
    EXPECT_LT(result.error_bound, 2 * n * epsilon / rcond);
    EXPECT_THAT(result.rcond / rcond, testing::AllOf(testing::Gt(0.95), testing::Lt(3)));
  }
}

TYPED_TEST(SolveEachType, CuresPivotGrowthEvenWhereItOverflows) {
  using T = TypeParam;
  bool const is_double = std::is_same_v<Real<T>, double>;
  Random random(23);
  for (int const n : {10, 30, 60, 100, 200}) {
    auto const X = random.matrix<T>(n, 2);
    auto const result = recover(wilkinson<T>(n), X);
    EXPECT_TRUE(within(is_double ? 1e-12 : 1e-4, result.x, X)) << "n = " << n;
    EXPECT_NEAR(result.rcond * n, 1, 0.1) << "n = " << n;
  }
}

TEST(LargeSolve, EstimatesTheConditionOfAMatrixTooLargeToInvert) {
  // The inverse of I + e·(1, …, 1) is I − e·(1, …, 1) / 2 for a unit vector e, so the condition is 2 · 1.5.
  int const n = 3600;
  auto const A = tabulate(n, n, [](int i, int j) { return (i == j ? 1.0 : 0.0) + (i == 7 ? 1.0 : 0.0); });
  auto const X = Random(71).matrix<double>(n, 1);
  auto const result = recover(A, X);
  EXPECT_TRUE(within(result.error_bound, result.x, X));
  EXPECT_LT(result.error_bound, 1e-8);
  EXPECT_NEAR(1 / result.rcond, 3, 0.1);
}

TEST(Solve, TheErrorBoundCoversTheTrueErrorOfEveryColumn) {
  Random random(41);
  for (int const n : {2, 5, 9, 60}) {
    // Small integers keep B exact. Two rows that are nearly equal, and uneven columns, make the error large.
    auto const integers = [&](int columns) {
      return tabulate(n, columns, [&](int, int) { return 1.0 * random.integer(-999, 999); });
    };
    Matrix A = integers(n), X = integers(12);
    for (int j = 0; j < n; ++j) A(1, j) = 4099 * A(0, j) + (j == 1 ? 1 : 0);
    Matrix const B = textbook::product<plus_times<double>>(A, X);
    for (int i = 0; i < n; ++i) A(i, 0) = std::ldexp(A(i, 0), -40);
    for (int k = 0; k < X.columns; ++k) X(0, k) = std::ldexp(X(0, k), 40);
    auto const result = solution_of(A, B);
    double worst = 0;
    for (int k = 0; k < X.columns; ++k) {
      double error = 0, size = 0;
      for (int i = 0; i < n; ++i) {
        error = std::max(error, std::abs(result.x(i, k) - X(i, k)));
        size = std::max(size, std::abs(X(i, k)));
      }
      worst = std::max(worst, error / size);
    }
    EXPECT_LE(worst, result.error_bound) << n;
    EXPECT_LT(result.error_bound, 0.1) << n;
  }
}

template <class T>
class MixedPrecision : public testing::Test {};
using Wide = testing::Types<double, Kokkos::complex<double>>;
TYPED_TEST_SUITE(MixedPrecision, Wide);

TYPED_TEST(MixedPrecision, ReachesFullAccuracyEvenFarOutsideAFloatsRange) {
  using T = TypeParam;
  Random random(43);
  for (int const n : {1, 30, 200, 450}) {
    auto const entries = random.matrix<T>(n, n);
    auto const A =
        tabulate(n, n, [&](int i, int j) { return entries(i, j) * (i % 2 == 0 ? 1e200 : 1e-200); });
    auto const X = random.matrix<T>(n, n == 30 ? 11 : 1);
    auto const result =
        solution_of(A, textbook::product<plus_times<T>>(A, X), after(Layout::left, n), Precision::mixed);
    EXPECT_TRUE(result.mixed_precision) << n;
    EXPECT_LT(result.backward_error, 1e-15);
    EXPECT_TRUE(within(1e-11, result.x, X));
  }
}

TYPED_TEST(MixedPrecision, FallsBackByItself) {
  using T = TypeParam;
  auto const hilbert = tabulate(9, 9, [](int i, int j) { return T(1.0 / (i + j + 1)); });
  for (auto const& A : {hilbert, wilkinson<T>(100)}) {
    auto const result = solution_of(A, Random(47).matrix<T>(A.rows, 1), Layout::left, Precision::mixed);
    EXPECT_FALSE(result.mixed_precision);
    EXPECT_LT(result.backward_error, 1e-15);
  }
}

TYPED_TEST(MixedPrecision, RefusesASingularMatrixThoughBIsInItsRange) {
  using T = TypeParam;
  Random random(53);
  for (int const n : {3, 20, 150}) {
    auto A = random.matrix<T>(n, n);
    for (int j = 0; j < n; ++j) A(n - 1, j) = A(0, j) + A(1, j);
    auto const B = textbook::product<plus_times<T>>(A, Dense<T>(n, 1, T(1)));
    EXPECT_THROW(solution_of(A, B, Layout::left, Precision::mixed), singular_matrix) << n;
  }
}

TEST(Solve, ReturnsAVectorForAVector) {
  Placed<double> A({{1, 2, 3}, {4, 5, 6}, {7, 8, 10}}), b({{4}, {13}, {22}}, Layout::strided);
  auto const x =
      Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), solve(Device(), A.view(), b.first_column()).x);
  EXPECT_TRUE(within(1e-14, Matrix{{x(0), x(1), x(2)}}, {{2, 1, 0}}));
}

TEST(Solve, TakesEmptyAndZeroRightHandSides) {
  EXPECT_EQ(solution_of(Matrix(0, 0), Matrix(0, 2)).rcond, 1);
  auto const zero = solution_of<double>({{2, 1}, {1, 3}}, Matrix(2, 1));
  EXPECT_TRUE(same(zero.x, Matrix(2, 1)));
  EXPECT_EQ(zero.backward_error, 0);
}

TEST(Solve, ReportsTheReciprocalOfThePivotGrowth) {
  EXPECT_EQ(recover(wilkinson<double>(4), Matrix(4, 1, 1)).pivot_growth, 1.0 / 8);
}

TEST(Solve, MeasuresComplexEntriesByTheirModulus) {
  using T = Kokkos::complex<double>;
  EXPECT_EQ(recover(Dense<T>{{T(1), T(0)}, {T(0), T(0, 1)}}, Dense<T>(2, 1, T(1))).rcond, 1);
}

TEST(Solve, ReportsTheComponentwiseBackwardError) {
  // No float is 1/3 and a double holds 3 times the nearest one, so the true error is known, up to rounding.
  auto const result = solution_of<float>({{3, 0}, {0, 1e30F}}, {{1}, {1e30F}});
  EXPECT_NEAR(result.backward_error, std::abs(1 - 3.0 * result.x(0, 0)) / 2, 0x1p-25);
  auto const inexact = recover(Random(29).matrix<double>(50, 50), Matrix(50, 1, 0.1));
  EXPECT_GT(inexact.backward_error, 0);
}

TEST(Solve, EquilibratesRowsAndColumns) {
  Random random(31);
  int const n = 40;
  Matrix const A = random.matrix<double>(n, n), Y = random.matrix<double>(n, 1);
  auto const column_scale = [](int j) { return std::pow(10.0, j % 7 * 20 - 60); };
  auto const result = recover(
      tabulate(n, n,
               [&](int i, int j) { return A(i, j) * std::pow(10.0, i % 5 * 90 - 180) * column_scale(j); }),
      tabulate(n, 1, [&](int j, int) { return Y(j, 0) / column_scale(j); }));
  EXPECT_TRUE(within(1e-10, tabulate(n, 1, [&](int j, int) { return result.x(j, 0) * column_scale(j); }), Y));
  EXPECT_GT(result.rcond, 1e-7);
  EXPECT_LT(result.backward_error, 1e-15);
}

TEST(Solve, WorksAtBothEndsOfTheRange) {
  for (double const s : {0x1p-1060, 0x1p1021}) {
    EXPECT_TRUE(within(1e-15, solution_of<double>({{2 * s, s}, {s, 3 * s}}, {{s}, {-2 * s}}).x, {{1}, {-1}}))
        << s;
  }
  Matrix const b{{1e300}, {1e-300}};
  EXPECT_TRUE(same(solution_of(identity<plus_times<double>>(2), b).x, b));
}

TEST(Solve, AcceptsASolutionWithZeros) {
  Random random(37);
  int const n = 60;
  auto const A = tabulate(n, n, [&](int i, int j) {
    return j == (i + 7) % n ? 1.3 : random.chance(0.04) ? random.uniform<double>() : 0;
  });
  auto const X = tabulate(n, n, [](int i, int j) { return i == j ? 0.1 : 0; });
  EXPECT_TRUE(within(1e-13, recover(A, X).x, X));
}

TEST(Solve, RefusesSingularMatrices) {
  auto const solving = [](Matrix const& A) { return [=] { solution_of(A, Matrix(A.rows, 1, 1)); }; };
  EXPECT_THAT(solving({{1, 2}, {0, 0}}), ThrowsMessage<singular_matrix>(HasSubstr("row 2 is zero")));
  EXPECT_THAT(solving({{1, 0}, {2, 0}}), ThrowsMessage<singular_matrix>(HasSubstr("column 2")));
  EXPECT_THAT(solving({{1, 2}, {2, 4}}), ThrowsMessage<singular_matrix>(HasSubstr("column 2")));
  EXPECT_THROW(solving({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}})(), singular_matrix);
  EXPECT_THAT(solving(tabulate(14, 14, [](int i, int j) { return 1.0 / (i + j + 1); })),
              ThrowsMessage<nearly_singular_matrix>(HasSubstr("working precision")));
}

TEST(Solve, RefusesASolutionThatIsOutOfRange) {
  EXPECT_THROW(solution_of<double>({{1e-200}}, {{1e200}}), no_answer);
  EXPECT_THROW(solution_of<double>({{1e200}}, {{1e-200}}), no_answer);
}

TEST(Solve, NamesWhereANanOrAnInfinityIs) {
  for (double const bad : {NAN, INFINITY, -INFINITY}) {
    EXPECT_THAT(([=] { solution_of<double>({{1, 2}, {bad, 4}}, {{1}, {1}}); }),
                ThrowsMessage<not_finite>(HasSubstr("row 2 of A")));
    EXPECT_THAT(([=] { solution_of<double>({{1, 2}, {3, 4}}, {{1, bad}, {1, 1}}); }),
                ThrowsMessage<not_finite>(HasSubstr("column 2 of B")));
  }
}

}  // namespace
}  // namespace semielim::test
