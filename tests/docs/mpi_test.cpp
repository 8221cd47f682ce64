// The blocks of docs/mpi.md.

#include <gtest/gtest.h>

#include <functional>

#include <semielim/mpi.hpp>

namespace manual {

TEST(Mpi, ClosesARing) {
  Kokkos::DefaultExecutionSpace const exec;
  int const n = 40;
#include "blocks/mpi.many-machines.inc"
  auto const count = [](int& right, std::int64_t i, std::int64_t j, double distance) {
    right += distance == static_cast<double>((j - i + n) % n) ? 1 : 0;
  };
  EXPECT_EQ(mpi::reduce_entries(exec, D, 0, count, std::plus<>()), n * n);
}

TEST(Mpi, TheGuardGivesAStatus) {
  namespace mpi = semielim::mpi;
  auto const work = [] { throw semielim::no_answer("the manual's example has no answer"); };
#include "blocks/mpi.errors.inc"
  EXPECT_EQ(status, 3);
}

}  // namespace manual
