// Messages and words against the α–β models, for p = s² ranks. A model's cost is that of the busiest rank, in
// the busier direction.

#include "model.hpp"
#include "support.hpp"

namespace {
std::int64_t sends_seen_by_mpi = 0;
}

// MPI's profiling interface, as a check on the library's own count.
extern "C" int MPI_Isend(void const* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
                         MPI_Request* request) {
  ++sends_seen_by_mpi;
  return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

namespace semielim::test {
namespace {

using model::Cost;

template <class Work>
Cost cost_of(mpi::grid const& ranks, Work const& work) {
  ranks.reset_traffic();
  sends_seen_by_mpi = 0;
  work();
  mpi::traffic const own = ranks.traffic();
  EXPECT_EQ(own.messages_sent, sends_seen_by_mpi);
  EXPECT_EQ(mpi::all_reduce(ranks, own.bytes_sent - own.bytes_received, std::plus<>()), 0);
  Cost const busier{static_cast<double>(std::max(own.messages_sent, own.messages_received)),
                    static_cast<double>(std::max(own.bytes_sent, own.bytes_received)) / sizeof(double)};
  return mpi::all_reduce(ranks, busier, [](Cost a, Cost b) {
    return Cost{std::max(a.messages, b.messages), std::max(a.words, b.words)};
  });
}

Cost cost_of_product(mpi::grid const& ranks, int n, mpi::layout layout, mpi::Product method) {
  mpi::matrix<double> const A(ranks, n, n, layout), B(ranks, n, n, layout), C(ranks, n, n, layout);
  return cost_of(ranks, [&] { mpi::multiply_add<plus_times<double>>(Device(), A, B, C, method); });
}

Cost cost_of_lu(mpi::grid const& ranks, int rows, int columns, int block, mpi::Pivoting pivoting) {
  Wrapped<double> A(Random(1).matrix<double>(rows, columns), ranks, mpi::layout::block_cyclic(block));
  return cost_of(ranks, [&] { mpi::getrf(Device(), A.matrix, pivoting); });
}

constexpr int n = 288;
constexpr double entries = n * n;

TEST(Traffic, OfTheRing) {
  int const p = world_size();
  for (int const rows : {1, p}) {
    Cost const cost = cost_of_product(mpi::grid(MPI_COMM_WORLD, rows, p / rows), n, mpi::layout::blocked(),
                                      mpi::Product::ring);
    EXPECT_EQ(cost.messages, p - 1);
    EXPECT_DOUBLE_EQ(cost.words, (1 - 1.0 / p) * entries);
  }
}

class SquareGrid : public testing::Test {
 protected:
  void SetUp() override {
    if (ranks.rows() != ranks.columns() || s == 1) GTEST_SKIP() << "it runs on 4 or 9 ranks";
  }

  mpi::grid ranks{MPI_COMM_WORLD};
  int s = ranks.rows();
  double log_s = model::rounds(s);
};

TEST_F(SquareGrid, Summa) {
  for (mpi::layout const layout : {mpi::layout::blocked(), mpi::layout::cyclic()}) {
    Cost const cost = cost_of_product(ranks, n, layout, mpi::Product::summa);
    EXPECT_LE(cost.messages, 2 * log_s * s);
    EXPECT_LE(cost.words, 2 * log_s * entries / s);
    // Each rank must get the other s − 1 blocks of its row of A and its column of B.
    EXPECT_GE(cost.words, 2 * (s - 1) * entries / (s * s));
  }
}

TEST_F(SquareGrid, Cannon) {
  // The skew is one message for each factor, so that is half of the 4(αs + βn²/s) of a skew by single steps.
  Cost const cost = cost_of_product(ranks, n, mpi::layout::blocked(), mpi::Product::cannon);
  EXPECT_EQ(cost.messages, 2 * s);
  EXPECT_EQ(cost.words, 2 * entries / s);
}

TEST_F(SquareGrid, MatrixVector) {
  mpi::matrix<double> const A(ranks, n, n), x(ranks, n, 1), y(ranks, n, 1);
  Cost const cost = cost_of(ranks, [&] { mpi::multiply_vector<plus_times<double>>(Device(), A, x, y); });
  EXPECT_LE(cost.messages, 2 * log_s + 1);
  EXPECT_LE(cost.words, (2 * log_s + 1) * n / s);
}

TEST_F(SquareGrid, Closure) {
  constexpr int b = 16;
  mpi::matrix<double> const D(ranks, n, n, mpi::layout::block_cyclic(b));
  Cost const cost = cost_of(ranks, [&] { mpi::closure<min_plus<double>>(Device(), D); });
  Cost const bound = model::closure(n, b, s, 1);
  EXPECT_LE(cost.messages, bound.messages);
  EXPECT_LE(cost.words, bound.words);
  EXPECT_GE(cost.words, bound.words / 3);
}

TEST_F(SquareGrid, Lu) {
  for (int const b : {16, 48}) {
    Cost const partial = cost_of_lu(ranks, n, n, b, mpi::Pivoting::partial);
    Cost const tournament = cost_of_lu(ranks, n, n, b, mpi::Pivoting::tournament);
    Cost const bound = model::lu(n, b, s, 1);
    EXPECT_LE(tournament.messages, bound.messages);
    EXPECT_GE(partial.messages, n / s);
    EXPECT_LE(partial.messages, n * log_s / s + bound.messages);
    for (Cost const cost : {partial, tournament}) {
      EXPECT_LE(cost.words, bound.words);
      EXPECT_GE(cost.words, bound.words / 3);
    }
  }
}

TEST(Traffic, OfOnePanelFallsByTheBlockSize) {
  if (world_size() == 1) GTEST_SKIP() << "one rank sends nothing";
  int const p = world_size();
  mpi::grid const ranks(MPI_COMM_WORLD, p, 1);
  double const log_p = model::rounds(p);
  for (int const b : {16, 64}) {
    EXPECT_NEAR(cost_of_lu(ranks, 9 * b, b, b, mpi::Pivoting::partial).messages, b * log_p, log_p);
    // One election in the place of b, and the winners' swaps.
    EXPECT_LE(cost_of_lu(ranks, 9 * b, b, b, mpi::Pivoting::tournament).messages, log_p + p - 1);
  }
}

}  // namespace
}  // namespace semielim::test
