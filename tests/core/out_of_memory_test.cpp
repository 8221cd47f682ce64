// A call that runs out of memory throws, and the next one is right.

#include <gtest/gtest.h>

#include <new>
#include <thread>
#include <vector>

#include "support/allocations.hpp"
#include "support/lu.hpp"

namespace semielim::test {
namespace {

TEST(OutOfMemory, AtAnyOfAThreadsBuffers) {
  int const n = 90;
  Random random(61);
  auto const A = random.matrix<double>(n, n);
  auto const invert_copy = [&] {
    Placed<double, OneThread> X(A, Layout::right);
    auto ipiv = ints<OneThread>(n);
    auto info = ints<OneThread>();
    invert(OneThread(), X.view(), ipiv.contiguous(), info.scalar());
    return X.read();
  };
  auto const expected = invert_copy();
  int failures = 0;
  for (bool failed = true; failed; failures += failed ? 1 : 0) {
    // A new thread has no buffers yet.
    std::thread([&] {
      refused_allocation = allocations + failures + 1;
      try {
        invert_copy();
        failed = false;
      } catch (std::bad_alloc const&) {
        EXPECT_TRUE(same(invert_copy(), expected)) << "after allocation " << failures;
      }
      refused_allocation = -1;
    }).join();
  }
  EXPECT_GE(failures, 3);
}

/// Lengths in a struct, whose sums fail as those of strings would.
struct Failing {
  struct value_type {
    int length;
    friend bool operator==(value_type, value_type) = default;
  };
  using T = value_type;
  static inline std::atomic<int> sums_left = 0;

  static T zero() { return {1000}; }
  static T one() { return {0}; }
  static T star(T /*a*/) { return one(); }
  static T add(T a, T b) { return {std::min(a.length, b.length)}; }
  static T mul(T a, T b) {
    if (--sums_left == 0) throw std::bad_alloc();
    return add(zero(), {a.length + b.length});
  }
};

TEST(OutOfMemory, InAUsersArithmeticOnAnyThread) {
  auto const A = tabulate(40, 40, [](int i, int j) { return Failing::T{1 + (i * 7 + j * 13) % 31}; });
  auto const expected = textbook::closure<Failing>(A);
  for (int const sums : {1, 5000, 30'000, 60'000}) {
    Placed<Failing::T, Host> lost(A), D(A);
    Failing::sums_left = sums;
    EXPECT_THROW(closure<Failing>(Host(), lost.view()), std::bad_alloc) << sums;
    closure<Failing>(Host(), D.view());
    EXPECT_TRUE(same(D.read(), expected)) << sums;
  }
}

TEST(OutOfMemory, ForAResult) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the address sanitizer ends the program instead";
#endif
  Placed<double> A({{2, 0}, {0, 4}}), b({{2}, {2}});
  Kokkos::View<double**, Kokkos::LayoutStride> const endless(
      b.view().data(), Kokkos::LayoutStride(2, 1, std::size_t{1} << 55U, 0));
  EXPECT_THROW(solve(Device(), A.view(), endless), std::exception);
  EXPECT_TRUE(same(dense(solve(Device(), A.view(), b.view()).x), {{1}, {0.5}}));
}

#ifdef KOKKOS_ENABLE_CUDA
/// Takes all the device memory that is free, but for pieces of less than a megabyte.
std::vector<Kokkos::View<char*>> all_free_memory() {
  std::vector<Kokkos::View<char*>> taken;
  for (std::size_t bytes = std::size_t{1} << 36U; bytes >= 1 << 20;) {
    try {
      taken.emplace_back(Kokkos::view_alloc(Kokkos::WithoutInitializing, "taken"), bytes);
    } catch (std::exception const&) {
      bytes /= 2;
    }
  }
  return taken;
}

TEST(OutOfMemory, OnADevice) {
  using S = min_plus<float>;
  int const n = 3000;
  auto const ring = tabulate(n, n, [](int i, int j) { return j == (i + 1) % n ? 1 : S::zero(); });
  Placed<float> lost(ring), D(ring);
  Device const exec =
      Kokkos::Experimental::partition_space(Device(), std::vector{1})[0];  // without workspace
  {
    auto const taken = all_free_memory();
    EXPECT_THROW(closure<S>(exec, lost.view()), std::exception);
  }
  closure<S>(exec, D.view());
  EXPECT_TRUE(same(D.read(), tabulate(n, n, [](int i, int j) -> float { return (j - i + n) % n; })));
}
#endif

}  // namespace
}  // namespace semielim::test
