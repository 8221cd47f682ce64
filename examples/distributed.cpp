// mpirun -n 4 example-distributed: the distances round a ring road of 1,000 towns, and a linear system.

#include <cstdio>

#include <semielim/mpi.hpp>

namespace mpi = semielim::mpi;

void compute() {
  using Paths = semielim::min_plus<double>;
  Kokkos::DefaultExecutionSpace const exec;
  mpi::grid const ranks(MPI_COMM_WORLD);
  int const n = 1000;

  mpi::matrix<double> const D(ranks, n, n);
  mpi::assemble<Paths>(exec, D, [&](auto const& put) {
    for (int town = 0; town < n; ++town) put(town, (town + 1) % n, 1.0);
  });
  mpi::closure<Paths>(exec, D);
  double const diameter = mpi::reduce_entries(
      exec, D, 0.0, [](double& most, auto /*from*/, auto /*to*/, double d) { most = std::max(most, d); },
      [](double a, double b) { return std::max(a, b); });

  mpi::matrix<double> const b(ranks, n, 1);
  mpi::generate(
      exec, b, KOKKOS_LAMBDA(std::int64_t i, std::int64_t) { return 1.0 * i; });
  auto const solution = mpi::solve(exec, D, b);

  if (ranks.rank() == 0) std::printf("diameter %g, backward error %.0e\n", diameter, solution.backward_error);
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
