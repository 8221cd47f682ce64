// LU and the solves, against the textbook's loops and the routines for one process.

#include <gmock/gmock.h>

#include "support.hpp"
#include "support/lu.hpp"
#include "support/residuals.hpp"

namespace semielim::test {

/// Integers modulo 7, as a user writes a field.
struct Sevens {
  struct value_type {
    int residue;
    friend bool operator==(value_type, value_type) = default;
  };
  using T = value_type;
  KOKKOS_FUNCTION static T zero() { return {0}; }
  KOKKOS_FUNCTION static T one() { return {1}; }
  KOKKOS_FUNCTION static T add(T a, T b) { return {(a.residue + b.residue) % 7}; }
  KOKKOS_FUNCTION static T mul(T a, T b) { return {a.residue * b.residue % 7}; }
  KOKKOS_FUNCTION static T negate(T a) { return mul(a, {6}); }
  KOKKOS_FUNCTION static T divide(T a, T b) { return mul(mul(a, b), mul(mul(b, b), mul(b, b))); }
  KOKKOS_FUNCTION static int magnitude(T a) { return a.residue == 0 ? 0 : 1; }
};

namespace {

using testing::HasSubstr;
using Complex128 = Kokkos::complex<double>;
constexpr std::array pivotings{mpi::Pivoting::partial, mpi::Pivoting::tournament};

template <class T>
void check_factors(Dense<T> const& a, mpi::grid const& ranks, mpi::layout layout) {
  auto const expected = textbook::lu<plus_times<T>>(a);
  for (mpi::Pivoting const pivoting : pivotings) {
    Wrapped<T> A(a, ranks, layout, layout.row_block == 7 ? Layout::padded_right : Layout::padded_left);
    auto const [ipiv, info] = mpi::getrf(Device(), A.matrix, pivoting);
    EXPECT_EQ(info, expected.info);
    EXPECT_LT(factoring_error(
                  a, {A.whole(),
                      tabulate(std::ssize(ipiv), 1, [&swaps = ipiv](int k, int) { return swaps[k]; }), 0}),
              30)
        << a.rows << " x " << a.columns;
    if (pivoting == mpi::Pivoting::tournament) continue;
    EXPECT_EQ(ipiv, std::vector(std::begin(expected.ipiv.entries), std::end(expected.ipiv.entries)));
  }
}

TEST(Getrf, FactorsEveryShape) {
  on_each_layout([](mpi::grid const& ranks, mpi::layout layout) {
    Random random(1);
    for (auto const [m, n] : {std::array{45, 45}, {38, 17}, {17, 38}, {2, 2}, {0, 4}}) {
      check_factors(random.matrix<double>(m, n), ranks, layout);
    }
  });
}

TEST(Getrf, FactorsComplexAndWideBlocks) {
  on_each_grid([](mpi::grid const& ranks) {
    Random random(2);
    check_factors(random.matrix<Complex128>(29, 29), ranks, mpi::layout::block_cyclic(6));
    check_factors(random.matrix<double>(190, 190), ranks, mpi::layout::block_cyclic(150));
  });
}

TEST(Getrf, SendsLongRowsInPieces) {
  check_factors(Random(9).matrix<double>(70, 9000), mpi::grid(MPI_COMM_WORLD, world_size(), 1),
                mpi::layout::block_cyclic(32));
}

TEST(Getrf, BreaksTiesAndGoesOnAfterAZeroPivot) {
  on_each_grid([](mpi::grid const& ranks) {
    Random random(3);
    Dense<double> holed = random.matrix<double>(20, 20);
    for (int i = 0; i < 20; ++i) holed(i, 9) = holed(i, 14) = 0;
    for (auto const& a : {holed, Dense<double>(11, 11, 1), wilkinson<double>(12),
                          Dense<double>{{1e-310, 1}, {5e-311, 3}}, Dense<double>{{0, 2}, {-3, 0}}}) {
      for (int const block : {1, 4}) check_factors(a, ranks, mpi::layout::block_cyclic(block));
    }
  });
}

TEST(Getrf, KeepsPivotsInRangeAfterANan) {
  Dense<double> a = Random(4).matrix<double>(20, 20);
  a(3, 3) = a(11, 0) = NAN;
  on_each_grid([&](mpi::grid const& ranks) {
    for (mpi::Pivoting const pivoting : pivotings) {
      Wrapped<double> A(a, ranks, mpi::layout::block_cyclic(3));
      auto const ipiv = mpi::getrf(Device(), A.matrix, pivoting).ipiv;
      for (int k = 0; k < 20; ++k) EXPECT_TRUE(k < ipiv[k] && ipiv[k] <= 20);
    }
  });
}

TEST(Getrs, IsExactOverAUsersField) {
  Random random(10);
  auto const residues = [&](int, int) { return Sevens::T{random.integer(0, 6)}; };
  auto const a = tabulate(33, 33, residues), x = tabulate(33, 2, residues);
  EXPECT_EQ(textbook::lu<Sevens>(a).info, 0);
  on_each_grid([&](mpi::grid const& ranks) {
    for (mpi::Pivoting const pivoting : pivotings) {
      Wrapped<Sevens::T> A(a, ranks, {4, 4}), B(textbook::product<Sevens>(a, x), ranks, {});
      mpi::getrs<Sevens>(Device(), Op::none, A.matrix, mpi::getrf<Sevens>(Device(), A.matrix, pivoting),
                         B.matrix);
      EXPECT_TRUE(same(B.whole(), x));
    }
  });
}

TEST(Getrs, SolvesWithEachOp) {
  Random random(5);
  auto const a = random.matrix<Complex128>(27, 27);
  mpi::grid const other(MPI_COMM_WORLD);
  on_each_layout([&](mpi::grid const& ranks, mpi::layout layout) {
    Wrapped<Complex128> LU(a, ranks, layout);
    mpi::pivots pivots = mpi::getrf(Device(), LU.matrix);
    for (Op const op : {Op::none, Op::transpose, Op::adjoint}) {
      auto const x = random.matrix<Complex128>(27, op == Op::none ? 131 : 1);
      Wrapped<Complex128> B(textbook::product<plus_times<Complex128>>(textbook::apply(op, a), x), other,
                            {4, 9});
      mpi::getrs(Device(), op, LU.matrix, pivots, B.matrix);
      EXPECT_TRUE(within(1e-11, B.whole(), x));
    }
    pivots.ipiv[3] = 28;
    EXPECT_THROW(mpi::getrs(Device(), Op::none, LU.matrix, pivots, LU.matrix), std::invalid_argument);
  });
}

template <class T>
std::pair<Dense<T>, accuracy> solved_on(mpi::grid const& ranks, Dense<T> const& a, Dense<T> const& b,
                                        mpi::Pivoting pivoting = mpi::Pivoting::partial) {
  Wrapped<T> A(a, ranks, {7, 7}), B(b, ranks, {5, 2}), X(Dense<T>(b.rows, b.columns), ranks, {});
  auto const result = mpi::solve(Device(), A.matrix, B.matrix, pivoting);
  EXPECT_TRUE(same(A.whole(), a));
  EXPECT_TRUE(same(B.whole(), b));
  mpi::redistribute(Device(), result.x, X.matrix);
  return {X.whole(), result};
}

template <class T>
void expect_as_on_one_process(Dense<T> const& a, Dense<T> const& x, double tolerance) {
  auto const b = textbook::product<plus_times<T>>(a, x);
  Placed<T> A(a), B(b);
  accuracy const alone = solve(Device(), A.view(), B.view(), Precision::full);
  on_each_grid([&](mpi::grid const& ranks) {
    for (mpi::Pivoting const pivoting : pivotings) {
      auto const [found, result] = solved_on(ranks, a, b, pivoting);
      EXPECT_TRUE(within(tolerance, found, x));
      EXPECT_LT(result.backward_error, 1e-15);
      // One process has the norms of a small inverse exactly, and an estimate is never above them.
      bool const estimates = a.rows > detail::tuning::host_inverted_order && detail::runs_on_host<Device>;
      EXPECT_GT(result.rcond / alone.rcond, 1 - 1e-6);
      EXPECT_LT(result.rcond / alone.rcond, estimates ? 1 + 1e-6 : 1.5);
      EXPECT_NEAR(result.error_bound / alone.error_bound, estimates ? 1 : 0.8, 0.3);
      if (pivoting == mpi::Pivoting::tournament) continue;
      EXPECT_NEAR(result.pivot_growth / alone.pivot_growth, 1, 1e-6);
    }
  });
}

TEST(Solve, AgreesWithOneProcess) {
  Random random(6);
  expect_as_on_one_process(random.matrix<double>(41, 41), random.matrix<double>(41, 130), 1e-11);
  expect_as_on_one_process(random.matrix<double>(83, 83), random.matrix<double>(83, 1), 1e-10);
  expect_as_on_one_process(random.matrix<Complex128>(17, 17), random.matrix<Complex128>(17, 1), 1e-12);
}

TEST(Solve, Equilibrates) {
  Random random(7);
  auto const a =
      tabulate(23, 23, [&](int i, int j) { return std::ldexp(random.uniform<double>(), 40 * i - j / 2); });
  expect_as_on_one_process(a, random.matrix<double>(23, 2), 1e-9);
}

TEST(Solve, CuresPivotGrowth) {
  auto const a = wilkinson<double>(100);
  auto const x = Random(8).matrix<double>(100, 1);
  auto const [found, result] =
      solved_on(mpi::grid(MPI_COMM_WORLD), a, textbook::product<plus_times<double>>(a, x));
  EXPECT_TRUE(within(1e-12, found, x));
  EXPECT_GT(result.pivot_growth, 1e-3);
}

TEST(Solve, ThrowsAsOnOneProcess) {
  on_each_grid([](mpi::grid const& ranks) {
    auto const error_of = [&](Dense<double> const& a, Dense<double> const& b) {
      Wrapped<double> A(a, ranks, mpi::layout::cyclic()), B(b, ranks, {});
      return thrown<std::exception>([&] { mpi::solve(Device(), A.matrix, B.matrix); });
    };
    Dense<double> const b{{1}, {2}};
    EXPECT_THAT(error_of({{1, 2}, {2, 4}}, b), HasSubstr("singular: column 2 has no pivot"));
    EXPECT_THAT(error_of({{1, 2}, {0, 0}}, b), HasSubstr("singular: row 2 is zero"));
    EXPECT_THAT(error_of({{1, 1}, {1, 1 + 0x1p-52}}, b), HasSubstr("singular to working precision"));
    EXPECT_THAT(error_of({{1, 2}, {3, INFINITY}}, b), HasSubstr("row 2 of A holds a NaN or an infinity"));
    EXPECT_THAT(error_of({{1, 2}, {3, 4}}, {{1, 1}, {2, NAN}}), HasSubstr("column 2 of B holds a NaN"));
    EXPECT_THAT(error_of({{1e-300, 0}, {0, 1}}, {{1e300}, {1}}), HasSubstr("found no accurate solution"));
    EXPECT_THAT(error_of({{1, 2}}, b), HasSubstr("A is 1 x 2"));
    EXPECT_EQ(error_of(Dense<double>(0, 0), Dense<double>(0, 1)), "nothing was thrown");
  });
}

}  // namespace
}  // namespace semielim::test
