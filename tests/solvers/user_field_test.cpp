// Fields in which every result is exact and zero pivots are common: GF(p), and a user's fractions.

#include <gtest/gtest.h>

#include <cfenv>
#include <numeric>

#include "support/lu.hpp"
#include "support/sizes.hpp"

namespace semielim::test {

/// Counts the triples of values on which the device's multiply_add is wrong.
template <std::uint32_t p>
struct CountWrongRemainders {
  decltype(std::declval<Placed<unsigned>>().view()) values;

  KOKKOS_FUNCTION void operator()(int e, int& wrong) const {
    int const n = values.extent_int(0);
    std::uint64_t const a = values(e % n, 0), b = values(e / n % n, 0), c = values(e / n / n, 0);
    wrong += prime_field<p>::multiply_add(c, a, b) == (c + a * b) % p ? 0 : 1;
  }
};

namespace {

using Gf13 = prime_field<13>;

Dense<unsigned> residues(Random& random, int m, int n) {
  return tabulate(m, n, [&](int, int) -> unsigned { return random.chance(0.5) ? random.integer(0, 12) : 0; });
}

template <std::uint32_t p>
void expect_remainders() {
  std::mt19937 random(p);
  std::vector<std::uint32_t> values{0, 1, p - 1, p, p + 1, INT32_MAX, UINT32_MAX - 1, UINT32_MAX};
  while (values.size() < 40) values.push_back(random());
  Placed<unsigned> placed(tabulate(40, 1, [&](int i, int) { return values[i]; }));
  int wrong = 0;
  Kokkos::parallel_reduce(40 * 40 * 40, CountWrongRemainders<p>{placed.view()}, wrong);
  EXPECT_EQ(wrong, 0) << p;
}

TEST(PrimeField, AnyValueStandsForItsRemainder) {
  expect_remainders<2>();
  expect_remainders<65'521>();
  expect_remainders<65'537>();
  expect_remainders<1'610'612'741>();
  expect_remainders<2'147'483'647>();
  expect_remainders<4'294'967'291>();
}

template <std::uint32_t p>
void expect_exact_lift() {
  using F = prime_field<p>;
  using Lift = typename F::lift;
  std::mt19937 random(p);
  std::vector<std::uint32_t> values{0, 1, p / 2, p / 2 + 1, p - 1, p, 0x3fff8000, 0x7ffe8000, UINT32_MAX};
  while (values.size() < 60) values.push_back(random());
  auto const steps = static_cast<std::uint32_t>(std::min<std::int64_t>(Lift::most_steps, 1'000'000));
  for (std::uint32_t const a : values) {
    for (std::uint32_t const b : values) {
      double step = 0, size = 0;
      for (int t = 0; t < Lift::terms; ++t) {
        step += Lift::left(a, t) * Lift::right(b, t);
        size += std::abs(Lift::left(a, t) * Lift::right(b, t));
      }
      ASSERT_LT(size * steps + UINT32_MAX + p, 0x1p53) << a << " times " << b;
      ASSERT_EQ(Lift::added(a, step * steps), F::multiply_add(a, F::mul(a, b), steps));
      ASSERT_EQ(Lift::added(b, -step), F::add(b, F::negate(F::mul(a, b))));
    }
  }
}

TEST(PrimeField, TheLongestSumsInDoublesAreExact) {
  expect_exact_lift<2>();
  expect_exact_lift<3>();
  expect_exact_lift<16'777'213>();
  expect_exact_lift<16'777'259>();
  expect_exact_lift<2'147'483'647>();
  expect_exact_lift<4'294'967'291>();
}

TEST(PrimeField, ProductsEqualTheTextbooksAcrossBlocksAndLayouts) {
  using F = prime_field<4'294'967'291>;
  Random random(61);
  int turn = 0;
  for (auto const [m, n, depth] : {std::array{3, 4, 500}, {301, 7, 130}, {9, 600, 3}, {40, 40, 64}}) {
    auto const draw = [&](int rows, int columns) {
      return tabulate(rows, columns, [&](int, int) { return 3U * random.integer(0, 1'431'655'765); });
    };
    auto const A = draw(m, depth), B = draw(depth, n), C = draw(m, n);
    Placed<unsigned> a(A, after(Layout::left, turn)), b(B, after(Layout::right, turn / 2)),
        c(C, after(Layout::left, turn + 1));
    ++turn;
    multiply_add<F>(Device(), a.view(), b.view(), c.view());
    EXPECT_TRUE(same(c.read(), textbook::multiply_add<F>(A, B, C))) << m << " x " << n;
  }
}

TEST(PrimeField, ProductsDoNotDependOnTheRoundingMode) {
  using F = prime_field<4'294'967'291>;
  Random random(73);
  auto const A = tabulate(16, 16, [&](int, int) { return 3U * random.integer(0, 1'431'655'765); });
  for (int const mode : {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO}) {
    Placed<unsigned> a(A), c(A);
    std::fesetround(mode);
    multiply_add<F>(Device(), a.view(), a.view(), c.view());
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(same(c.read(), textbook::multiply_add<F>(A, A, A))) << mode;
  }
}

TEST(UserField, FactorsEqualTheTextbooks) {
  Random random(13);
  for (auto const [m, n] : rectangles(400)) {
    auto const A = residues(random, m, n);
    auto const expected = textbook::lu<Gf13>(A);
    auto const actual = factored<unsigned, Gf13>(A, after(Layout::left, m));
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
    while (int const info = textbook::lu<Gf13>(A).info) {
      ASSERT_EQ((inverted<unsigned, Gf13>(A, layout).info), info) << "n = " << n;
      A = residues(random, n, n);
    }
    auto const inverse = inverted<unsigned, Gf13>(A, layout);
    ASSERT_EQ(inverse.info, 0);
    ASSERT_TRUE(same(textbook::product<Gf13>(A, inverse.X), identity<Gf13>(n))) << "n = " << n;

    auto const X = residues(random, n, side_count(n));
    for (Op const op : {Op::none, Op::transpose}) {
      auto const B = textbook::product<Gf13>(textbook::apply(op, A), X);
      ASSERT_TRUE(same(solved<unsigned, Gf13>(op, A, B, layout), X)) << "n = " << n;
    }
  }
}

TEST(PrimeField, SolvesInvertsAndFindsTheDeterminant) {
  Random random(17);
  auto const check = [&]<std::uint32_t p>(prime_field<p> field, int n) {
    using F = decltype(field);
    auto const draw = [&](int columns) {
      return tabulate(n, columns, [&](int, int) { return 3U * random.integer(0, 1'400'000'000); });
    };
    auto const A = draw(n), B = draw(2);
    auto const reduced = [&](Dense<unsigned> const& M) { return textbook::product<F>(identity<F>(n), M); };
    Placed<unsigned> a(A, Layout::right), b(B);
    auto const lu = factorize<F>(Device(), a.view());
    ASSERT_FALSE(lu.is_singular());
    EXPECT_TRUE(same(textbook::product<F>(A, dense(solve<F>(Device(), a.view(), b.view()))), reduced(B)));
    EXPECT_TRUE(same(textbook::product<F>(A, dense(lu.inverse())), identity<F>(n)));
    EXPECT_TRUE(
        same(textbook::product<F>(dense(lu.P()), A), textbook::product<F>(dense(lu.L()), dense(lu.U()))));
    EXPECT_EQ(F::mul(lu.determinant(), factorize<F>(Device(), lu.inverse()).determinant()), 1);
  };
  for (int const n : {1, 7, 150}) check(prime_field<4'294'967'291>{}, n);

  // The determinant is −14 over the integers, and the first pivot is not on the diagonal.
  Placed<unsigned> A({{0, 2}, {7, 1}}), singular({{2, 3}, {1, 8}});
  EXPECT_EQ(factorize<Gf13>(Device(), A.view()).determinant(), 12);
  EXPECT_EQ(factorize<Gf13>(Device(), singular.view()).determinant(), 0);
  EXPECT_THROW(solve<Gf13>(Device(), singular.view(), A.view()), singular_matrix);
}

}  // namespace

struct Fraction {
  std::int64_t above = 0;
  std::int64_t below = 1;

  friend bool operator==(Fraction const&, Fraction const&) = default;
};

struct Rationals {
  using value_type = Fraction;

  KOKKOS_FUNCTION static Fraction reduced(std::int64_t above, std::int64_t below) {
    std::int64_t common = below;
    for (std::int64_t rest = above; rest != 0;) {
      common %= rest;
      detail::exchange(common, rest);
    }
    if ((common < 0) != (below < 0)) common = -common;
    return {above / common, below / common};
  }
  KOKKOS_FUNCTION static Fraction zero() { return {0, 1}; }
  KOKKOS_FUNCTION static Fraction one() { return {1, 1}; }
  KOKKOS_FUNCTION static Fraction add(Fraction a, Fraction b) {
    return reduced(a.above * b.below + b.above * a.below, a.below * b.below);
  }
  KOKKOS_FUNCTION static Fraction mul(Fraction a, Fraction b) {
    return reduced(a.above * b.above, a.below * b.below);
  }
  KOKKOS_FUNCTION static Fraction negate(Fraction a) { return {-a.above, a.below}; }
  KOKKOS_FUNCTION static Fraction divide(Fraction a, Fraction b) {
    return reduced(a.above * b.below, a.below * b.above);
  }
  KOKKOS_FUNCTION static int magnitude(Fraction a) { return a.above == 0 ? 0 : 1; }
};

TEST(UserField, FractionsInvertTheHilbertMatrixExactly) {
  auto const hilbert = tabulate(5, 5, [](int i, int j) { return Fraction{1, i + j + 1}; });
  Placed<Fraction, Host> A(hilbert);
  auto const lu = factorize<Rationals>(Host(), A.view());
  EXPECT_EQ(lu.determinant(), (Fraction{1, 266'716'800'000}));
  auto const inverse = lu.inverse();
  EXPECT_EQ(inverse(4, 4), (Fraction{44'100, 1}));
  EXPECT_TRUE(
      same(textbook::product<Rationals>(hilbert, tabulate(5, 5, [&](int i, int j) { return inverse(i, j); })),
           identity<Rationals>(5)));
}

}  // namespace semielim::test
