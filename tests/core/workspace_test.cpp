#include <gtest/gtest.h>

#include <cstdint>

#include "support/allocations.hpp"
#include "support/lu.hpp"

namespace semielim::test {
namespace {

template <class Call>
int count_allocations(Call const& call) {
  allocations = 0;
  Kokkos::Tools::Experimental::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle, char const*, void const*, std::uint64_t) { ++allocations; });
  call();
  Kokkos::Tools::Experimental::set_allocate_data_callback(nullptr);
  return allocations;
}

TEST(Workspace, NothingIsAllocatedOnceItIsWarm) {
  ASSERT_GT(count_allocations([] { Kokkos::View<int>("seen"); }), 0);

  // Threads share out work as they come, so which of them is warm after one round is not certain.
  using Exec = std::conditional_t<detail::runs_on_host<Device>, OneThread, Device>;
  int const n = 700;
  Random random(47);
  Placed<double, Exec> A(random.matrix<double>(n, n)), B(random.matrix<double>(n, 9)),
      D(Dense<double>(n, n, 1));
  Placed<double, Exec> C(Dense<double>(n, 9));
  auto ipiv = ints<Exec>(n);
  auto info = ints<Exec>();
  Exec const exec;
  auto const everything = [&] {
    closure<min_plus<double>>(exec, D.view(), info.scalar());
    closure<min_plus<double>>(exec, D.view());
    factor<min_plus<double>>(exec, D.view());
    substitute<min_plus<double>>(exec, Side::left, D.view(), C.view());
    multiply_add<plus_times<double>>(exec, A.view(), B.view(), C.view());
    invert(exec, A.view(), ipiv.contiguous(), info.scalar());
    getrf(exec, A.view(), ipiv.contiguous(), info.scalar());
    getrs(exec, Op::transpose, A.view(), ipiv.contiguous(), B.view());
    exec.fence();
  };
  everything();
  EXPECT_EQ(count_allocations(everything), 0);
}

TEST(Workspace, ARepeatedSolveAllocatesOnlyItsResult) {
  Random random(53);
  Placed<double> A(random.matrix<double>(40, 40)), B(random.matrix<double>(40, 1));
  auto const call = [&] { solve(Device(), A.view(), B.view()); };
  call();
  EXPECT_EQ(count_allocations(call), 1);
}

TEST(Workspace, AViewIsLentToOneHolderAtATime) {
  using Vector = Kokkos::View<int*, Device::memory_space>;
  detail::Workspace<Device> workspace{Device()};
  auto first = workspace.lend<Vector>(12345);
  auto const second = workspace.lend<Vector>(12345);
  int const* const place = first.data();
  EXPECT_NE(place, second.data());
  first = Vector();
  EXPECT_NE(workspace.lend<Vector>(12344).data(), place);
  EXPECT_EQ(workspace.lend<Vector>(12345).data(), place);
}

#ifdef KOKKOS_ENABLE_CUDA
TEST(Workspace, AUsersStreamMayEndWithItsInstance) {
  auto const A = Random(67).matrix<double>(300, 300);
  auto const expected = factored(A).LU;
  for (int round = 0; round < 40; ++round) {
    Placed<double> LU(A);
    auto ipiv = ints(A.rows);
    auto info = ints();
    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
    getrf(Kokkos::Cuda(stream), LU.view(), ipiv.contiguous(), info.scalar());
    ASSERT_EQ(cudaStreamDestroy(stream), cudaSuccess);
    ASSERT_TRUE(same(LU.read(), expected)) << round;
  }
}
#endif

}  // namespace
}  // namespace semielim::test
