// Uses only kernels that the library holds compiled. docs/building.md gives this file's time to compile.

#include <cmath>

#include <semielim/semielim.hpp>

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  Kokkos::DefaultExecutionSpace const exec;
  int const n = 50;
  Kokkos::View<double**> const D("D", n, n), b("b", n, 1);

  // A one-way ring of unit arcs.
  using S = semielim::min_plus<double>;
  auto const host = Kokkos::create_mirror_view(D);
  Kokkos::deep_copy(host, S::zero());
  for (int i = 0; i < n; ++i) host(i, (i + 1) % n) = 1;
  Kokkos::deep_copy(D, host);
  semielim::closure<S>(exec, D);

  // Each row of distances holds 0 … n − 1, so D x = n (n − 1) / 2 has all ones for its solution.
  Kokkos::deep_copy(b, n * (n - 1) / 2.0);
  auto const x = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), semielim::solve(exec, D, b).x);
  for (int i = 0; i < n; ++i) {
    if (!(std::abs(x(i, 0) - 1) < 1e-10)) return 1;
  }
}
