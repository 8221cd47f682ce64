// A user's own field, in which every result is exact and zero pivots are common.

#include <gtest/gtest.h>

#include "support/lu.hpp"
#include "support/sizes.hpp"

namespace semielim::test {

struct Modulo13 {
  using value_type = unsigned;
  KOKKOS_FUNCTION static unsigned zero() { return 0; }
  KOKKOS_FUNCTION static unsigned one() { return 1; }
  KOKKOS_FUNCTION static unsigned add(unsigned a, unsigned b) { return (a + b) % 13; }
  KOKKOS_FUNCTION static unsigned mul(unsigned a, unsigned b) { return a * b % 13; }
  KOKKOS_FUNCTION static unsigned negate(unsigned a) { return (13 - a) % 13; }
  KOKKOS_FUNCTION static int magnitude(unsigned a) { return a == 0 ? 0 : 1; }

  /// b⁻¹ = b¹¹, by Fermat's little theorem.
  KOKKOS_FUNCTION static unsigned divide(unsigned a, unsigned b) {
    for (int power = 0; power < 11; ++power) a = mul(a, b);
    return a;
  }
};

namespace {

Dense<unsigned> residues(Random& random, int m, int n) {
  return tabulate(m, n, [&](int, int) -> unsigned { return random.chance(0.5) ? random.integer(0, 12) : 0; });
}

TEST(UserField, FactorsEqualTheTextbooks) {
  Random random(13);
  for (auto const [m, n] : rectangles(400)) {
    auto const A = residues(random, m, n);
    auto const expected = textbook::lu<Modulo13>(A);
    auto const actual = factored<unsigned, Modulo13>(A, after(Layout::left, m));
    ASSERT_EQ(actual.info, expected.info) << m << " x " << n;
    ASSERT_TRUE(same(actual.ipiv, expected.ipiv)) << m << " x " << n;
    ASSERT_TRUE(same(actual.LU, expected.LU)) << m << " x " << n;
  }
}

TEST(UserField, SolvesAndInvertsExactly) {
  Random random(17);
  for (int const n : orders(400)) {
    Layout const layout = after(Layout::left, n);
    auto A = residues(random, n, n);
    while (int const info = textbook::lu<Modulo13>(A).info) {
      ASSERT_EQ((inverted<unsigned, Modulo13>(A, layout).info), info) << "n = " << n;
      A = residues(random, n, n);
    }
    auto const inverse = inverted<unsigned, Modulo13>(A, layout);
    ASSERT_EQ(inverse.info, 0);
    ASSERT_TRUE(same(textbook::product<Modulo13>(A, inverse.X), identity<Modulo13>(n))) << "n = " << n;

    auto const X = residues(random, n, side_count(n));
    for (Op const op : {Op::none, Op::transpose}) {
      auto const B = textbook::product<Modulo13>(textbook::apply(op, A), X);
      ASSERT_TRUE(same(solved<unsigned, Modulo13>(op, A, B, layout), X)) << "n = " << n;
    }
  }
}

}  // namespace
}  // namespace semielim::test
