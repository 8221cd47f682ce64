// Prints the load balance of each layout, and a projection to many GPUs. It times nothing: the tables follow
// from the layouts, from the counts that tests/mpi checks, and from the constants below.

#include <algorithm>
#include <cstdio>

#include <semielim/mpi/layout.hpp>
#include <semielim/mpi/tuning.hpp>

#include "../tests/mpi/model.hpp"

namespace {

namespace model = semielim::model;
namespace tuning = semielim::detail::tuning;
using semielim::mpi::axis;
using Index = std::int64_t;

// From the H100's figures in docs/performance.md.
constexpr double lu_rate = 2. / 3 * 32768 * 32768 * 32768 / 0.625;
constexpr double seconds_per_pivot = 0.0247 / 8192;
constexpr double closure_rate = 12.8e12;

// Assumed: a network of 25 GB/s, with a copy at 50 GB/s between host and device at each end.
constexpr double alpha = 20e-6;
constexpr double beta = sizeof(double) * (1 / 25e9 + 2 / 50e9);

/// The most indices from `first` on that one part has.
double most(axis const& dealt, Index first) {
  Index count = 0;
  for (int part = 0; part < dealt.parts; ++part)
    count = std::max(count, dealt.count(part) - dealt.before(first, part));
  return static_cast<double>(count);
}

/// The mean work of a rank over that of the busiest, summed over the steps of an elimination.
double balance(axis const& rows, axis const& columns, bool jordan) {
  double mean = 0;
  double busiest = 0;
  for (Index k = 1; k < rows.extent; ++k) {
    Index const first = jordan ? 0 : k;
    mean += std::pow(rows.extent - first, 2) / (rows.parts * columns.parts);
    busiest += most(rows, first) * most(columns, first);
  }
  return mean / busiest;
}

void print_balance() {
  constexpr Index n = 20'000;
  Index const block = tuning::mpi_block(n, 16, true);
  auto const print = [](char const* name, int height, int width, Index row_block, Index column_block) {
    axis const rows{n, row_block, height};
    axis const columns{n, column_block, width};
    std::printf("| %s | %d × %d | %.0f%% | %.0f%% |\n", name, height, width,
                100 * balance(rows, columns, true), 100 * balance(rows, columns, false));
  };
  std::printf("| layout | grid | closure and products | LU |\n|---|---|---|---|\n");
  print("1D blocked", 1, 16, n, n / 16);
  print("1D cyclic", 1, 16, n, 1);
  print("1D block-cyclic", 1, 16, n, block);
  print("2D blocked", 4, 4, n / 4, n / 4);
  print("2D block-cyclic", 4, 4, block, block);
}

void print_projection(Index n, int s) {
  Index const b = tuning::mpi_block(n, s, false);
  axis const dealt{n, b, s};
  auto const order = static_cast<double>(n);
  // Without overlap a rank waits for every round of each tree. With it, only its own messages take its time.
  auto const print = [&](double operations, double rate, bool jordan, model::Cost cost, double panels) {
    double const ideal = operations / rate / (s * s);
    double const updates = ideal / balance(dealt, dealt, jordan);
    double const latency = alpha * cost.messages;
    std::printf(" %.0f to %.0f%% |",
                100 * ideal / (panels + latency + updates + model::rounds(s) * beta * cost.words),
                100 * ideal / (panels + latency + std::max(updates, beta * cost.words)));
  };
  std::printf("| %lld | %d |", static_cast<long long>(n), s * s);
  // A tournament is a local LU, one for each round, and one of the winners.
  print(2. / 3 * std::pow(order, 3), lu_rate, false, model::lu(order, b, s, tuning::mpi_pieces),
        order * (model::rounds(s) + 2) * seconds_per_pivot);
  print(2 * std::pow(order, 3), closure_rate, true, model::closure(order, b, s, tuning::mpi_pieces),
        order * seconds_per_pivot);
  std::printf("\n");
}

}  // namespace

int main() {
  print_balance();
  std::printf("\n| n | GPUs | LU | closure |\n|---|---|---|---|\n");
  for (int s = 4; s <= 32; s *= 2) print_projection(200'000, s);
  for (int s = 4; s <= 32; s *= 2) print_projection(Index{81'920} * s, s);
}
