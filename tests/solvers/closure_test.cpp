// Closures at the edges of min-plus: zero and tiny weights, negative cycles, overflow and NaN.

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>

#include "support/graphs.hpp"
#include "support/textbook.hpp"

namespace semielim::test {
namespace {

using Reals = min_plus<double>;
using Integers = min_plus<std::int32_t>;
enum : int { a, b, c, d };
double const inf = std::numeric_limits<double>::infinity();

class SmallGraph : public testing::TestWithParam<int> {
 protected:
  template <class S = Reals>
  static auto paths(int n, std::vector<Arc<typename S::value_type>> const& arcs) {
    return closure_of<S>(n, arcs, GetParam());
  }
  static int info_for(int vertex) { return vertex * GetParam() + 1; }
};

INSTANTIATE_TEST_SUITE_P(Spread, SmallGraph, testing::ValuesIn(spreads));

TEST_P(SmallGraph, AZeroWeightIsAnArc) { EXPECT_EQ(paths(3, {{a, b, 0}, {b, c, 2}, {a, c, 5}}).D(a, c), 2); }

TEST_P(SmallGraph, NoWeightIsTooSmall) {
  EXPECT_EQ(paths(3, {{a, b, 1e-9}, {b, c, 1e-9}, {a, c, 1e-8}}).D(a, c), 2e-9);
  EXPECT_EQ(paths<min_plus<float>>(3, {{a, b, 0x1p-149F}, {b, c, 0x1p-149F}}).D(a, c), 0x1p-148F);
}

TEST_P(SmallGraph, MinusZeroIsZero) {
  auto const result = paths(3, {{a, b, -0.0}, {b, a, -0.0}, {b, c, 2}});
  EXPECT_EQ(result.info, 0);
  EXPECT_TRUE(same(result.D, {{0, 0, 2}, {0, 0, 2}, {inf, inf, 0}}));
}

TEST_P(SmallGraph, ALoopMattersOnlyIfItIsNegative) {
  EXPECT_TRUE(same(paths(2, {{a, a, 4}, {a, b, 1}}).D, {{0, 1}, {inf, 0}}));
  auto const negative = paths(2, {{a, a, -1}, {a, b, 1}});
  EXPECT_EQ(negative.info, info_for(a));
  EXPECT_TRUE(same(negative.D, {{-inf, -inf}, {inf, 0}}));
}

TEST_P(SmallGraph, InfinityIsNoArcAndNanIsReported) {
  auto const absent = paths(2, {{a, b, inf}});
  EXPECT_EQ(absent.info, 0);
  EXPECT_TRUE(same(absent.D, {{0, inf}, {inf, 0}}));
  EXPECT_EQ(paths(2, {{a, b, std::numeric_limits<double>::quiet_NaN()}}).info, closure_nan);
}

TEST_P(SmallGraph, AnIntegerInfinityPlusANegativeWeightStaysInfinite) {
  int const none = Integers::zero();
  auto const result = paths<Integers>(3, {{a, b, -5}});
  EXPECT_EQ(result.info, 0);
  EXPECT_TRUE(same(result.D, {{0, -5, none}, {none, 0, none}, {none, none, 0}}));
}

TEST_P(SmallGraph, ATypeThatIsTooNarrowGivesAnError) {
  auto const wide = paths<min_plus<std::int64_t>>(3, {{a, b, 2'000'000'000}, {b, c, 2'000'000'000}});
  EXPECT_EQ(wide.info, 0);
  EXPECT_EQ(wide.D(a, c), 4'000'000'000);
  EXPECT_EQ(paths<Integers>(3, {{a, b, 1'000'000'000}, {b, c, 1'000'000'000}}).info, closure_overflow);
  EXPECT_EQ(paths<Integers>(3, {{a, b, -1'000'000'000}, {b, c, -1'000'000'000}}).info, closure_overflow);
  EXPECT_EQ(paths<min_plus<std::uint16_t>>(3, {{a, b, 20'000}, {b, c, 20'000}}).info, closure_overflow);
  EXPECT_EQ(paths<min_plus<float>>(3, {{a, b, 3e38F}, {b, c, 3e38F}}).info, closure_overflow);
}

TEST_P(SmallGraph, ANegativeCycleTouchesOnlyThePairsThatCanUseIt) {
  auto const result = paths(4, {{a, b, 1}, {c, d, -2}, {d, c, 1}});
  EXPECT_TRUE(result.info == info_for(c) || result.info == info_for(d)) << result.info;
  EXPECT_TRUE(
      same(result.D, {{0, 1, inf, inf}, {inf, 0, inf, inf}, {inf, inf, -inf, -inf}, {inf, inf, -inf, -inf}}));
}

TEST_P(SmallGraph, AnUndirectedNegativeEdgeIsANegativeCycle) {
  EXPECT_GT(paths(2, {{a, b, -1}, {b, a, -1}}).info, 0);
  EXPECT_GT(paths<Integers>(2, {{a, b, -1}, {b, a, -1}}).info, 0);
}

TEST_P(SmallGraph, ACycleOfLengthZeroIsHarmless) {
  auto const result = paths(4, {{1, 3, 1}, {3, 0, 0}, {0, 2, 0}, {2, 0, 0}});
  EXPECT_EQ(result.info, 0);
  EXPECT_EQ(result.D(1, 2), 1);
}

TEST(Closure, WithoutInfoRealsShowInfinitiesAndIntegersThrow) {
  Placed<double> reals({{inf, -2}, {1, inf}});
  closure<Reals>(Device(), reals.view());
  EXPECT_TRUE(same(reals.read(), Dense<double>(2, 2, -inf)));

  int const none = Integers::zero();
  Placed<int> cycle({{none, -2}, {1, none}});
  EXPECT_THROW(closure<Integers>(Device(), cycle.view()), no_closure);
  Placed<int> far({{none, none - 1, none}, {none, none, none - 1}, {none, none, none}});
  EXPECT_THROW(closure<Integers>(Device(), far.view()), no_closure);
}

TEST(Closure, NegativeCyclesAmongRandomArcsGiveTheTextbooksInfinities) {
  Random random(5);
  for (int const n : {9, 70, 300}) {
    auto A = tabulate(n, n, [&](int, int) { return random.chance(1.2 / n) ? random.integer(-20, 40) : inf; });
    A(n / 2, n - 1) = A(n - 1, n / 2) = -1;
    Dense<double> const expected = textbook::closure<Reals>(A);
    Placed<double> D(A);
    auto info = ints();
    closure<Reals>(Device(), D.view(), info.scalar());
    EXPECT_TRUE(same(D.read(), expected)) << "n = " << n;
    int const vertex = info.read()(0, 0) - 1;
    ASSERT_TRUE(vertex >= 0 && vertex < n) << vertex;
    EXPECT_EQ(expected(vertex, vertex), -inf);
  }
}

TEST(Closure, ASumThatSaturatesInsideTheFactorsIsReported) {
  int const none = Integers::zero();
  Dense<int> A(4, 4, none);
  A(b, a) = A(a, c) = 600'000'000;
  A(d, b) = -500'000'000;
  A(d, c) = 900'000'000;
  Placed<int> LU(A), from_d({{none, none, none, 0}});
  auto info = ints();
  factor<Integers>(Device(), LU.view(), info.scalar());
  substitute<Integers>(Device(), Side::right, LU.view(), from_d.view(), info.scalar());
  EXPECT_EQ(info.read()(0, 0), closure_overflow);
}

TEST(Closure, FactorReportsANegativeCycle) {
  Placed<double> A({{inf, 1, inf}, {inf, inf, -2}, {inf, 1, inf}});
  auto info = ints();
  factor<Reals>(Device(), A.view(), info.scalar());
  EXPECT_EQ(info.read()(0, 0), 3);
}

}  // namespace
}  // namespace semielim::test
