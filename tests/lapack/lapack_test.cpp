// libsemielim_lapack.so, linked into a program that runs a Kokkos of its own and has no other LAPACK.

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <array>
#include <complex>
#include <cstdlib>
#include <random>
#include <thread>
#include <vector>

extern "C" {
void dgesv_(int const* n, int const* sides, double* A, int const* lda, int* ipiv, double* B, int const* ldb,
            int* info);
void zgesv_(int const* n, int const* sides, void* A, int const* lda, int* ipiv, void* B, int const* ldb,
            int* info);
}

namespace {

/// The largest error in a solution that should be all ones.
double error_of_solve(int n, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> A(n * n);
  std::vector<double> b(n);
  std::vector<int> ipiv(n);
  for (int e = 0; e < n * n; ++e) b[e % n] += A[e] = std::uniform_real_distribution(-1.0, 1.0)(random);
  int const one = 1;
  int info = -1;
  dgesv_(&n, &one, A.data(), &n, ipiv.data(), b.data(), &n, &info);
  double error = info == 0 ? 0 : HUGE_VAL;
  for (double const x : b) error = std::abs(x - 1) <= error ? error : std::abs(x - 1);
  return error;
}

TEST(Lapack, IsSafeFromSeveralThreads) {
  std::array<double, 6> errors{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(errors.size());
    for (int t = 0; t < std::ssize(errors); ++t) {
      threads.emplace_back([&errors, t] {
        for (int turn = 0; turn < 5; ++turn) errors[t] += error_of_solve(3 + 90 * t, turn);
      });
    }
  }
  for (double const error : errors) EXPECT_LT(error, 1e-8);
}

TEST(Lapack, WorksInsideTheProgramsOwnKernel) {
  double total = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 8),
      [](int i, double& sum) { sum += error_of_solve(300, i); }, total);
  EXPECT_LT(total, 1e-8);
}

TEST(LapackDeathTest, WorksInAForkedChildAndAtItsExit) {
  auto const child = [] {
    std::atexit([] { std::_Exit(error_of_solve(400, 1) < 1e-8 ? 7 : 1); });
    std::exit(error_of_solve(400, 2) < 1e-8 ? 2 : 1);  // NOLINT(concurrency-mt-unsafe)
  };
  EXPECT_LT(error_of_solve(400, 3), 1e-8);
  EXPECT_EXIT(child(), testing::ExitedWithCode(7), "");
}

TEST(Lapack, TakesComplexArraysThatAreAlignedOnlyAsTheirParts) {
  int const n = 40;
  alignas(16) static std::array<double, 2 * n*(n + 1) + 1> memory{};
  auto* const A = reinterpret_cast<std::complex<double>*>(&memory[1]);
  auto* const b = A + n * n;
  for (int i = 0; i < n; ++i) b[i] = A[i + (n - 1 - i) * n] = {1.0 + i, 2.0};
  std::array<int, n> ipiv{};
  int const one = 1;
  int info = -1;
  zgesv_(&n, &one, A, &n, ipiv.data(), b, &n, &info);
  EXPECT_EQ(info, 0);
  for (int i = 0; i < n; ++i) EXPECT_LT(std::abs(b[i] - 1.0), 1e-15);
}

TEST(Lapack, NamesABadArgumentWhereThereIsNoXerbla) {
  int const two = 2;
  int const one = 1;
  int info = 0;
  testing::internal::CaptureStderr();
  dgesv_(&two, &one, nullptr, &one, nullptr, nullptr, &two, &info);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("argument 4 of DGESV"), std::string::npos);
  EXPECT_EQ(info, -4);
}

}  // namespace
