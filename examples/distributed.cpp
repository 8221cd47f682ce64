// mpirun -n 4 example-distributed: the distances round a ring road of 1,000 towns, and a linear system.

#include <cmath>
#include <cstdio>

#include <semielim/mpi.hpp>

#include "require.hpp"

namespace mpi = semielim::mpi;

constexpr int n = 1000;

KOKKOS_INLINE_FUNCTION double ahead(std::int64_t from, std::int64_t to) { return (to - from + n) % n; }

/// The largest measure(i, j, A(i,j)) on any rank.
template <class Measure>
double largest(mpi::matrix<double> const& A, Measure const& measure) {
  return mpi::reduce_entries(
      Kokkos::DefaultExecutionSpace(), A, 0.0,
      [&](double& most, auto i, auto j, double entry) { most = std::max(most, measure(i, j, entry)); },
      [](double a, double b) { return std::max(a, b); });
}

void compute() {
  using Paths = semielim::min_plus<double>;
  Kokkos::DefaultExecutionSpace const exec;
  mpi::grid const ranks(MPI_COMM_WORLD);

  mpi::matrix<double> const D(ranks, n, n);
  mpi::assemble<Paths>(exec, D, [&](auto const& put) {
    for (int town = 0; town < n; ++town) put(town, (town + 1) % n, 1.0);
  });
  mpi::closure<Paths>(exec, D);
  double const diameter = largest(D, [](auto /*from*/, auto /*to*/, double d) { return d; });
  require(largest(D, [](auto from, auto to, double d) { return std::abs(d - ahead(from, to)); }) == 0,
          "the distances go round the ring");

  // Town j has j parcels, and b(i) is the sum of their distances from town i. Find the parcels from b.
  mpi::matrix<double> const b(ranks, n, 1);
  mpi::generate(
      exec, b, KOKKOS_LAMBDA(std::int64_t i, std::int64_t) {
        double sum = 0;
        for (int j = 0; j < n; ++j) sum += ahead(i, j) * j;
        return sum;
      });
  auto const solution = mpi::solve(exec, D, b);
  double const error = largest(solution.x, [](auto j, auto /*column*/, double x) { return std::abs(x - j); });
  require(error <= solution.error_bound * (n - 1) && error < 1e-6, "the parcels are found, within the bound");

  double const most = largest(solution.x, [](auto /*j*/, auto /*column*/, double x) { return x; });
  if (ranks.rank() == 0) std::printf("diameter %g; the fullest town has %.3f parcels\n", diameter, most);
}

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  Kokkos::initialize(argc, argv);
  int const status = mpi::run_guarded(MPI_COMM_WORLD, compute);
  Kokkos::finalize();
  MPI_Finalize();
  return status;
}
