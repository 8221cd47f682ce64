// The manual's blocks of C++. They stand outside namespace semielim, as a user's code does. An algebra whose
// kernels are compiled here runs on the host, where that takes the least time.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include <semielim/io/graph.hpp>
#include <semielim/paths.hpp>

#if __has_include(<KokkosBatched_Getrf.hpp>)
#include <KokkosBatched_Getrf.hpp>
#include <KokkosBatched_Getrs.hpp>
#endif

extern "C" void dgesv_(int const* n, int const* sides, double* a, int const* lda, int* pivots, double* b,
                       int const* ldb, int* status);

namespace manual {

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;
using testing::ElementsAre;

constexpr double inf = HUGE_VAL;

/// Its entries are given row by row.
template <class Data, class Exec = Device, class T = typename Kokkos::View<Data>::value_type>
auto view(std::type_identity_t<std::vector<T>> const& entries, auto... extents) {
  Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace> const given("given", extents...);
  std::copy(entries.begin(), entries.end(), given.data());
  return Kokkos::create_mirror_view_and_copy(typename Exec::memory_space(), given);
}

/// In the order of their memory.
template <class View>
std::vector<typename View::value_type> entries(View const& view) {
  Kokkos::fence();
  auto const copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  return {copy.data(), copy.data() + copy.size()};
}

auto near(std::vector<double> const& expected) {
  return testing::Pointwise(testing::DoubleNear(1e-13), expected);
}

// A x = b, for which partial pivoting takes the last row three times.
std::vector<double> const matrix{1, 2, 3, 4, 5, 6, 7, 8, 10};
std::vector<double> const side{4, 13, 22};
std::vector<double> const solution{2, 1, 0};

// A one-way ring.
std::vector<double> const arcs{inf, 1, inf, inf, inf, 2, 4, inf, inf};
std::vector<double> const distances{0, 1, 3, 6, 0, 2, 4, 5, 0};

TEST(Api, DistancesFromOneVertex) {
  Device const exec;
  auto const A = view<double**>(arcs, 3, 3);
  auto const d = view<double*>({}, 3);
  int const source = 1;
#include "blocks/api.over-a-semiring.inc"
  EXPECT_THAT(entries(d), ElementsAre(6, 0, 2));
}

#include "blocks/semirings.your-own.inc"

TEST(Semirings, YourOwn) {
  auto const D = view<float**, Host>({arcs.begin(), arcs.end()}, 3, 3);
  semielim::closure<shortest>(Host(), D);
  EXPECT_THAT(entries(D), testing::ElementsAreArray(distances));
}

TEST(Solves, OneCall) {
  Device const exec;
  auto const A = view<double**>(matrix, 3, 3);
  auto const B = view<double*>(side, 3);
#include "blocks/solves.one-call.inc"
  EXPECT_THAT(entries(result.x), near(solution));
  EXPECT_LT(result.error_bound, 1e-12);
  EXPECT_EQ(entries(A), matrix);
}

TEST(Solves, FactorOnce) {
  Device const exec;
  auto const A = view<double**>(matrix, 3, 3);
  auto const B = view<double*>({6, 9, 12}, 3);
#include "blocks/solves.factor-once-use-many-times.inc"
  EXPECT_THAT(entries(result.x), near(solution));
}

TEST(Solves, ExactFields) {
  Host const exec;
  auto const A = view<std::uint32_t**, Host>({matrix.begin(), matrix.end()}, 3, 3);
  auto const B = view<std::uint32_t*, Host>({side.begin(), side.end()}, 3);
#include "blocks/solves.exact-fields.inc"
  EXPECT_THAT(entries(x), ElementsAre(2, 1, 0));
  EXPECT_EQ(determinant, 1'000'000'007 - 3);
}

// Matrix b of the batches is [0 b + 1; b + 1 0].
constexpr int count = 2;
constexpr int n = 2;

KOKKOS_INLINE_FUNCTION double jacobian(int b, int i, int j) { return i == j ? 0 : b + 1; }

TEST(Batches, AWholeBatch) {
  Device const exec;
  auto const A = view<double***>({0, 1, 1, 0, 0, 2, 2, 0}, count, n, n);
  auto const x = view<double**>({1, 2, 6, 8}, count, n);
#include "blocks/batches.a-whole-batch.inc"
  EXPECT_THAT(entries(x), ElementsAre(2, 1, 4, 3));
  EXPECT_THAT(entries(A), ElementsAre(1, 0, 0, 1, 2, 0, 0, 2));
  EXPECT_THAT(entries(info), ElementsAre(0, 0));
}

/// nvcc allows no kernel in the body of a test.
void solve_in_teams(Kokkos::View<int**> const& ipiv, Kokkos::View<double**, Kokkos::LayoutRight> const& x) {
#include "blocks/batches.inside-your-own-kernel.inc"
}

TEST(Batches, InsideYourOwnKernel) {
  auto const x = view<double**>({1, 2, 6, 8}, count, n);
  solve_in_teams(Kokkos::View<int**>("ipiv", count, n), x);
  EXPECT_THAT(entries(x), ElementsAre(2, 1, 4, 3));
}

TEST(Gpu, MemorySpaces) {
  auto const on_host = view<double**, Host>(arcs, 3, 3);
#include "blocks/gpu.memory-spaces.inc"
  EXPECT_EQ(verdict, 0);
  EXPECT_EQ(entries(on_host), distances);
}

/// The arguments of dgesv, with a row of padding.
struct Lapack : testing::Test {
  void TearDown() override {
    EXPECT_EQ(status, 0);
    EXPECT_THAT(pivots, ElementsAre(3, 3, 3));
    EXPECT_THAT(b, near(solution));
  }

  int n = 3, sides = 1, lda = 4, ldb = 3, status = -1;
  double a[12] = {1, 4, 7, NAN, 2, 5, 8, NAN, 3, 6, 10, NAN};
  double b[3] = {4, 13, 22};
  int pivots[3] = {};
};

TEST_F(Lapack, Before) {
#include "blocks/migrating.from-lapack.inc"
}

TEST_F(Lapack, After) {
#include "blocks/migrating.from-lapack.2.inc"
}

TEST(SciPy, Linalg) {
  Device const exec;
  auto const A = view<double**>(matrix, 3, 3);
  auto const b = view<double*>(side, 3);
  auto const ipiv = view<int*>({}, 3);
  auto const info = view<int>({});
#include "blocks/migrating.scipylinalg.inc"
  EXPECT_THAT(entries(x), near(solution));
  EXPECT_THAT(entries(ipiv), ElementsAre(3, 3, 3));
}

#if __has_include(<KokkosBatched_Getrf.hpp>)
TEST(KokkosKernels, Before) {
  auto const A = view<double**, Host>(matrix, 3, 3);
  auto const x = view<double*, Host>(side, 3);
  auto const ipiv = view<int*, Host>({}, 3);
#include "blocks/migrating.from-kokkos-kernels.inc"
  EXPECT_THAT(entries(x), near(solution));
  EXPECT_THAT(entries(ipiv), ElementsAre(2, 2, 2));
}
#endif

TEST(KokkosKernels, After) {
  auto const A = view<double**, Host>(matrix, 3, 3);
  auto const x = view<double*, Host>(side, 3);
  auto const ipiv = view<int*, Host>({}, 3);
#include "blocks/migrating.from-kokkos-kernels.2.inc"
  EXPECT_EQ(info, 0);
  EXPECT_THAT(entries(x), near(solution));
  EXPECT_THAT(entries(ipiv), ElementsAre(3, 3, 3));
}

#ifdef SEMIELIM_HAS_PATHS
TEST(SciPy, Csgraph) {
  Host const exec;
#include "blocks/migrating.scipysparsecsgraph.inc"
  EXPECT_EQ(d(0, 3), 8);
  EXPECT_EQ(before(0, 1), 2);
  EXPECT_EQ(before(0, 0), -1);
}

TEST(Paths, AllPairs) {
  Host const exec;
#include "blocks/paths.paths-in-graphs.inc"
  EXPECT_EQ(table.values(0, 3), 2.8);
}

TEST(Paths, SparseFactor) {
  using S = shortest;
  using Exec = Host;
  Exec const exec;
  semielim::graph<float> const graph{3, {{0, 1, 1}, {1, 2, 2}, {2, 0, 4}}};
  std::vector const sources{1};
  std::vector<float> const weights{1, 3, S::zero()};
  auto const X = view<float**, Host>({}, 1, 3);
#include "blocks/paths.a-sparse-factor-over-any-semiring.inc"
  EXPECT_THAT(entries(X), ElementsAre(6, 0, 2));
  factors.solve(sources, X);
  EXPECT_THAT(entries(X), ElementsAre(inf, 0, 3));
}
#endif

#ifdef SEMIELIM_HAS_IO
TEST(Formats, TheReaders) {
  testing::internal::CaptureStdout();
#include "blocks/formats.the-readers-as-a-library.inc"
  EXPECT_THAT(testing::internal::GetCapturedStdout(), testing::StartsWith("Aldermoor 12.5\n"));
  EXPECT_FALSE(graph.directed);
}
#endif

}  // namespace manual
