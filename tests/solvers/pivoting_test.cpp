// Matrices whose pivots, `info` or factors are known, and easy to get wrong.

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "support/lu.hpp"

namespace semielim::test {
namespace {

using Matrix = Dense<double>;
using Pivots = std::vector<int>;

template <class T>
Pivots pivots(textbook::Factors<T> const& factors) {
  return {std::begin(factors.ipiv.entries), std::end(factors.ipiv.entries)};
}

Matrix const small{{1, 2, 3}, {4, 5, 6}, {7, 8, 10}};

TEST(Pivoting, ASmallSystem) {
  EXPECT_EQ(pivots(factored(small)), Pivots({3, 3, 3}));
  EXPECT_TRUE(within(1e-14, solved<double>(Op::none, small, {{4}, {13}, {22}}), {{2}, {1}, {0}}));
}

TEST(Pivoting, CanBeTurnedOff) {
  Placed<double> LU(small), stuck({{0, 1}, {1, 0}});
  auto info = ints();
  getrf(Device(), LU.view(), no_pivoting, info.scalar());
  EXPECT_TRUE(within(1e-15, LU.read(), {{1, 2, 3}, {4, -3, -6}, {7, 2, 1}}));
  getrf(Device(), stuck.view(), no_pivoting, info.scalar());
  EXPECT_EQ(info.read()(0, 0), 1);
}

TEST(Pivoting, SearchesByMagnitude) {
  EXPECT_EQ(pivots(factored(Matrix{{1e-20, 1}, {1, 1}})), Pivots({2, 2}));
  EXPECT_EQ(pivots(factored(Matrix{{0, 2}, {-3, 0}})), Pivots({2, 2}));
}

TEST(Pivoting, AComplexMagnitudeIsTheSumOfTheParts) {
  using T = Kokkos::complex<double>;
  EXPECT_EQ(pivots(factored(Dense<T>{{T(5), T(1)}, {T(3, 3), T(2)}})), Pivots({2, 2}));
}

TEST(Pivoting, TheFirstOfEqualMagnitudesWins) {
  EXPECT_EQ(pivots(factored(Matrix{{1, 2}, {-1, 3}})), Pivots({1, 2}));
  for (int const first : {0, 1, 7, 31, 33, 255, 1030, 4099}) {
    auto const tall =
        tabulate(5000, 2, [=](int i, int j) { return i < first || j == 1 ? 0.5 : i % 2 * 2 - 1.0; });
    EXPECT_EQ(pivots(factored(tall))[0], first + 1);
  }
}

TEST(Pivoting, GoesOnPastAZeroPivot) {
  auto const ones = factored(Matrix(3, 3, 1));
  EXPECT_EQ(ones.info, 2);
  EXPECT_TRUE(same(ones.LU, {{1, 1, 1}, {1, 0, 0}, {1, 0, 0}}));
  auto const gap = factored(Matrix{{1, 0, 2}, {3, 0, 4}, {5, 0, 7}});
  EXPECT_EQ(gap.info, 2);
  EXPECT_EQ(pivots(gap), Pivots({3, 2, 3}));
  EXPECT_EQ(inverted(Matrix(3, 3, 1)).info, 2);
}

TEST(Pivoting, CountsFromTheTopAndKeepsTheFirstZeroPivot) {
  Random random(2);
  for (int const first : {5, 70, 300}) {
    Matrix A = random.matrix<double>(450, 450);
    for (int i = 0; i < A.rows; ++i) A(i, first) = A(i, first + 1) = A(i, 440) = 0;
    auto const actual = factored(A);
    auto const expected = textbook::lu<plus_times<double>>(A);
    EXPECT_EQ(actual.info, first + 1);
    EXPECT_EQ(pivots(actual), pivots(expected));
    EXPECT_TRUE(within(1e-9, actual.LU, expected.LU));
  }
}

TEST(Pivoting, DividesWhereAReciprocalWouldOverflow) {
  Matrix const tiny{{1e-310, 1}, {5e-311, 3}};
  EXPECT_NEAR(factored(tiny).LU(1, 0), 0.5, 1e-13);
  EXPECT_TRUE(within(1e-12, solved<double>(Op::none, tiny, {{1e-310}, {5e-311}}), {{1}, {0}}));
}

TEST(Pivoting, StaysInRangeAmongNans) {
  Random random(3);
  for (int const n : {1, 3, 40, 300}) {
    Matrix A = random.matrix<double>(n, n);
    for (int i = n / 3; i < n; i += 2) A(i, n / 3) = NAN;
    Pivots const rows = pivots(factored(A));
    for (int k = 0; k < n; ++k)
      ASSERT_TRUE(rows[k] > k && rows[k] <= n) << rows[k] << " at " << k << " of " << n;
  }
}

TEST(Pivoting, GivesTheSameBitsTwice) {
  Matrix const A = Random(4).matrix<double>(700, 700);
  EXPECT_TRUE(same(factored(A).LU, factored(A).LU));
}

TEST(Pivoting, ReachesAllOf1109RightHandSides) {
  Random random(5);
  Matrix const A = random.matrix<double>(40, 40), X = random.matrix<double>(40, 1109);
  EXPECT_TRUE(within(1e-10, solved(Op::none, A, textbook::product<plus_times<double>>(A, X)), X));
}

TEST(Pivoting, ASwapMayNameAnEarlierRow) {
  for (int const n : {2, 4, 7, 20}) {
    Placed<double> LU(identity<plus_times<double>>(n)), b(tabulate(n, 1, [](int i, int) { return 1.0 * i; }));
    Placed<int> ipiv(tabulate(n, 1, [](int i, int) { return i == 1 ? 1 : i + 1; }));
    getrs(Device(), Op::none, LU.view(), ipiv.contiguous(), b.view());
    EXPECT_TRUE(same(b.read(), tabulate(n, 1, [](int i, int) { return i < 2 ? 1.0 - i : i; }))) << n;
  }
}

TEST(Lu, ZerosStayPositive) {
  for (int const n : {30, 70}) {
    auto const factors = factored(identity<plus_times<double>>(n));
    for (double const entry : factors.LU.entries) ASSERT_FALSE(std::signbit(entry)) << "n = " << n;
  }
}

}  // namespace
}  // namespace semielim::test
