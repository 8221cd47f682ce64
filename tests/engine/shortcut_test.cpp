// Products on both sides of the sizes up to which a semiring takes its shortcut.

#include <cstdint>

#include "engine/semiring_suite.hpp"

namespace semielim::test {
namespace {

TEST(Shortcut, SignedLengthsOfEverySize) {
  using S = min_plus<std::int32_t>;
  Random random(59);
  for (int const most : {1000, S::zero() / 4 - 1, S::zero() / 4 + 1, S::zero() / 2 + 1, S::zero() - 1}) {
    auto const lengths = [&](int rows, int columns) {
      return tabulate(rows, columns, [&](int, int) {
        int const size = most - random.integer(0, 1);
        return random.chance(0.8) ? S::zero() : random.chance(0.1) ? -size : size;
      });
    };
    auto const A = lengths(150, 21), B = lengths(21, 70), C = lengths(150, 70);
    Placed<int> a(A), b(B), c(C);
    multiply_add<S>(Device(), a.view(), b.view(), c.view());
    EXPECT_TRUE(same(c.read(), textbook::multiply_add<S>(A, B, C))) << most;
  }
}

TEST(Shortcut, NegativeLengthsOfSixteenBits) {
  using S = min_plus<std::int16_t>;
  Placed<std::int16_t> A(Dense<std::int16_t>(40, 40, -1)), B(Dense<std::int16_t>(40, 40, 0)),
      C(Dense<std::int16_t>(40, 40, S::zero()));
  multiply_add<S>(Device(), A.view(), B.view(), C.view());
  EXPECT_TRUE(same(C.read(), Dense<std::int16_t>(40, 40, -1)));
}

TEST(Shortcut, PathCountsUpToTheirOverflow) {
  using S = plus_times<std::int64_t>;
  // There are 2^(j − i − 1) paths from i to j, if every arc from i to j > i exists.
  for (int const n : {40, 64, 65, 200}) {
    Placed<std::int64_t> D(tabulate(n, n, [](int i, int j) -> std::int64_t { return i < j ? 1 : 0; }));
    auto info = ints();
    closure<S>(Device(), D.view(), info.scalar());
    auto const expected = tabulate(n, n, [](int i, int j) -> std::int64_t {
      return j <= i ? i == j : j - i > 63 ? INT64_MAX : std::int64_t{1} << (j - i - 1);
    });
    EXPECT_TRUE(same(D.read(), expected)) << "n = " << n;
    EXPECT_EQ(info.read()(0, 0), n > 64 ? closure_overflow : 0) << "n = " << n;
  }
}

}  // namespace
}  // namespace semielim::test
