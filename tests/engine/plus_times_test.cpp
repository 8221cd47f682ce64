// ⊕ is not idempotent here, so a path that is counted twice shows.

#include <cstdint>
#include <limits>

#include "engine/semiring_suite.hpp"
#include "support/graphs.hpp"

namespace semielim::test {

/// Arcs only go up through twelve layers that are scattered over the vertices, so sums are finite and small.
template <class T>
struct Acyclic : Case<plus_times<T>> {
  static T weight(Random& random) { return random.integer(1, 3); }
  static T arc(T weight, int i, int j) { return i * 5 % 12 < j * 5 % 12 ? weight : 0; }
};

using Counting = testing::Types<Acyclic<double>, Acyclic<std::int64_t>>;
INSTANTIATE_TYPED_TEST_SUITE_P(PlusTimes, SemiringSuite, Counting);

using Counts = plus_times<std::int64_t>;
using Reals = plus_times<double>;

TEST(Product, AFactorMayRepeatOneColumn) {
  Placed<double> column(tabulate(19, 1, [](int i, int) -> double { return i; })), B(Dense<double>(30, 4, 1)),
      C(Dense<double>(19, 4));
  Kokkos::View<double**, Kokkos::LayoutStride> const A(column.view().data(),
                                                       Kokkos::LayoutStride(19, 1, 30, 0));
  multiply_add<Reals>(Device(), A, B.view(), C.view());
  EXPECT_TRUE(same(C.read(), tabulate(19, 4, [](int i, int) { return 30.0 * i; })));
}

TEST(PathSums, AChainHasOnePathWhicheverBlocksItCrosses) {
  for (int const spread : spreads) {
    auto const chain = closure_of<Counts>(4, {{2, 0, 1}, {0, 1, 1}, {1, 3, 1}}, spread);
    EXPECT_TRUE(same(chain.D, {{1, 1, 0, 1}, {0, 1, 0, 1}, {1, 1, 1, 1}, {0, 0, 0, 1}})) << spread;
  }
}

TEST(PathSums, CyclesThatConvergeGiveTheInverseOfIMinusA) {
  Random random(3);
  int const n = 300;
  auto const A = tabulate(n, n, [&](int, int) { return random.uniform<double>() / n; });
  Placed<double> D(A);
  closure<Reals>(Device(), D.view());
  auto const star = D.read();
  EXPECT_TRUE(within(1e-13, textbook::multiply_add<Reals>(A, star, identity<Reals>(n)), star));
}

TEST(PathSums, ACycleThatDivergesIsInfiniteAndNotNegative) {
  double const inf = std::numeric_limits<double>::infinity();
  for (int const spread : spreads) {
    auto const loop = closure_of<Reals>(3, {{0, 1, 1}, {1, 1, 2}}, spread);
    EXPECT_EQ(loop.info, spread + 1);
    EXPECT_TRUE(same(loop.D, {{1, inf, 0}, {0, inf, 0}, {0, 0, 1}})) << spread;
  }
}

TEST(PathSums, CountsThatDivergeOrOverflowAreReported) {
  EXPECT_GT(closure_of<Counts>(2, {{0, 1, 1}, {1, 0, 1}}).info, 0);
  std::int64_t const many = std::int64_t(1) << 32;
  for (int const spread : spreads) {
    EXPECT_EQ(closure_of<Counts>(3, {{0, 1, many}, {1, 2, many}}, spread).info, closure_overflow) << spread;
  }
  Placed<std::int64_t> loop({{1}});
  EXPECT_THROW(closure<Counts>(Device(), loop.view()), no_closure);
}

}  // namespace semielim::test
