// The routines that a user calls inside a kernel of their own.

#include <gtest/gtest.h>

#include "support/batch.hpp"

namespace semielim::test {

enum class Caller { team, team_in_scratch, thread };

/// gesv on X, and then an adjoint getrs on Y. A `fixed` order is known at compile time, and needs rows
/// stacked.
template <class T, int fixed, Caller caller>
struct UsersKernel {
  using Batch = decltype(std::declval<Stack<T>>().view());
  using Member = Kokkos::TeamPolicy<Device>::member_type;

  Batch A, X, Y;
  decltype(std::declval<Stack<int>>().first_columns()) ipiv;
  Kokkos::View<int*> info;

  KOKKOS_FUNCTION auto matrix(int b) const {
    if constexpr (fixed > 0) {
      return Kokkos::View<T[fixed][fixed], Kokkos::LayoutRight, Kokkos::MemoryUnmanaged>(&A(b, 0, 0));
    } else {
      return Kokkos::subview(A, b, Kokkos::ALL, Kokkos::ALL);
    }
  }

  KOKKOS_FUNCTION void operator()(Member const& member) const {
    int const b = member.league_rank();
    int const n = A.extent_int(1);
    auto const pivots = Kokkos::subview(ipiv, b, Kokkos::ALL);
    auto const x = Kokkos::subview(X, b, Kokkos::ALL, Kokkos::ALL);
    auto const y = Kokkos::subview(Y, b, Kokkos::ALL, 0);
    if constexpr (caller == Caller::thread) {
      Kokkos::single(Kokkos::PerTeam(member), [&] {
        info(b) = serial::gesv(matrix(b), pivots, x);
        serial::getrs(Op::adjoint, matrix(b), pivots, y);
      });
    } else {
      auto const work_on = [&](auto const& tile) {
        int const result = team::gesv(member, tile, pivots, x);
        // The last thread must know it too.
        if (member.team_rank() + 1 == member.team_size())
          Kokkos::single(Kokkos::PerThread(member), [&] { info(b) = result; });
        team::getrs(member, Op::adjoint, tile, pivots, y);
      };
      if constexpr (caller == Caller::team) {
        work_on(matrix(b));
      } else {
        auto const tile = team::scratch_tile<T>(member, n, n);
        Kokkos::parallel_for(Kokkos::TeamVectorRange(member, n * n),
                             [&](int e) { tile(e / n, e % n) = A(b, e / n, e % n); });
        work_on(tile);
        Kokkos::parallel_for(Kokkos::TeamVectorRange(member, n * n),
                             [&](int e) { A(b, e / n, e % n) = tile(e / n, e % n); });
      }
    }
  }
};

/// LU in two panels, with the swaps that the second owes the first left out.
struct TwoPanels {
  decltype(std::declval<Placed<double>>().view()) A;
  Kokkos::View<int*> ipiv;
  Kokkos::View<int> info;
  int steps;  ///< of the first

  KOKKOS_FUNCTION void operator()(Kokkos::TeamPolicy<Device>::member_type const& member) const {
    Kokkos::pair<int, int> const rest{steps, A.extent_int(0)};
    int const first = team::panel(member, A, ipiv, steps, 0);
    int const both = team::panel(member, Kokkos::subview(A, rest, rest), Kokkos::subview(ipiv, rest),
                                 rest.second - steps, steps, first);
    Kokkos::single(Kokkos::PerTeam(member), [&] { info() = both; });
  }
};

namespace {

/// Threads and vector lanes.
std::vector<std::array<int, 2>> team_shapes() {
  if (detail::runs_on_host<Device>) return {{1, 1}, {std::min(2, detail::available_threads(Device())), 4}};
  return {{1, 1}, {7, 1}, {3, 4}, {32, 1}, {1, 32}, {5, 8}, {100, 1}, {16, 16}};
}

template <class T, int fixed, Caller caller>
void check(int n = fixed) {
  Random random(n);
  auto const draw = [&](int columns) {
    return several(4, [&](int) { return random.matrix<T>(n, columns); });
  };
  auto A = draw(n);
  for (int i = 0; i < n; ++i) A[3](i, n - 1) = T(0);
  auto const B = draw(3), C = draw(1);
  int turn = 0;
  for (auto const [threads, lanes] : team_shapes()) {
    SCOPED_TRACE(testing::Message() << "order " << n << ", " << threads << " threads of " << lanes
                                    << " lanes");
    Stack<T> LU(A, fixed > 0 ? Stacking::rows : after(Stacking::rows, turn)),
        X(B, after(Stacking::columns, turn++)), Y(C, Stacking::rows);
    auto ipiv = pivots_for<Device>(A, Stacking::rows);
    auto info = ints(4);
    Kokkos::TeamPolicy<Device> policy(4, threads, lanes);
    if (caller == Caller::team_in_scratch)
      policy.set_scratch_size(0, Kokkos::PerTeam(team::scratch_bytes<T>(n, n)));
    Kokkos::parallel_for(policy, UsersKernel<T, fixed, caller>{LU.view(), X.view(), Y.view(),
                                                               ipiv.first_columns(), info.contiguous()});
    auto const factors = read_factors(LU, ipiv, info);
    auto const x = X.read(), y = Y.read();
    for (int b = 0; b < 4; ++b) {
      ASSERT_EQ(factors[b].info, b == 3 ? n : 0);
      ASSERT_TRUE(same(factors[b].ipiv, textbook::lu<plus_times<T>>(A[b]).ipiv));
      ASSERT_LT(factoring_error(A[b], factors[b]), 30);
      if (b == 3) continue;
      ASSERT_LT(solving_error(Op::none, A[b], x[b], B[b]), 30);
      ASSERT_LT(solving_error(Op::adjoint, A[b], y[b], C[b]), 30);
    }
    ASSERT_TRUE(same(x[3], B[3]));
  }
}

using Complex128 = Kokkos::complex<double>;

TEST(Team, WorksOnGlobalViewsAtAnyTeamShape) {
  for (int const n : {1, 2, 8, 9, 24, 33, 64, 70}) check<double, 0, Caller::team>(n);
  check<Complex128, 0, Caller::team>(11);
}

TEST(Team, WorksInScratchUpToTheLargestTile) {
  for (int const n : {1, 16, team::largest_tile<double>(Device())})
    check<double, 0, Caller::team_in_scratch>(n);
}

TEST(Team, WorksWithFixedExtents) {
  check<double, 5, Caller::team>();
  check<double, 32, Caller::team>();
  check<Complex128, 9, Caller::team>();
}

TEST(OneThread, WorksWithAndWithoutFixedExtents) {
  for (int const n : {1, 6, 20}) check<double, 0, Caller::thread>(n);
  check<double, 2, Caller::thread>();
  check<double, 8, Caller::thread>();
  check<Complex128, 3, Caller::thread>();
}

TEST(Team, PanelsCountFromTheTopAndKeepTheFirstFailure) {
  for (auto const [n, steps, singular] :
       {std::array{9, 3, 1}, {9, 3, 5}, {40, 8, 7}, {40, 11, 9}, {41, 16, 27}}) {
    auto A = Random(2).matrix<double>(n, n);
    for (int i = 0; i < n; ++i) A(i, singular) = A(i, n - 2) = 0;
    Placed<double> LU(A, after(Layout::left, steps));
    auto ipiv = ints(n), info = ints();
    Kokkos::parallel_for(Kokkos::TeamPolicy<Device>(1, Kokkos::AUTO),
                         TwoPanels{LU.view(), ipiv.contiguous(), info.scalar(), steps});
    EXPECT_EQ(info.read()(0, 0), singular + 1);
    EXPECT_TRUE(same(ipiv.read(), textbook::lu<plus_times<double>>(A).ipiv));
  }
}

TEST(OneThread, RunsOnTheHostWithoutPivoting) {
  Dense<double> A{{1, 2, 3}, {4, 5, 6}, {7, 8, 10}};
  Kokkos::View<double[3][3], Kokkos::LayoutRight, Kokkos::HostSpace> const view(&A(0, 0));
  EXPECT_EQ(serial::getrf(view, no_pivoting), 0);
  EXPECT_TRUE(within(1e-15, A, {{1, 2, 3}, {4, -3, -6}, {7, 2, 1}}));
}

}  // namespace
}  // namespace semielim::test
