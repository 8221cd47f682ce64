// The README's program: all shortest distances round a one-way ring of five towns.

#include <cstdio>

#include <semielim/semielim.hpp>

int main() {
  Kokkos::ScopeGuard const kokkos;
  using S = semielim::min_plus<double>;
  Kokkos::View<double**, Kokkos::HostSpace> const D("D", 5, 5);
  Kokkos::deep_copy(D, S::zero());
  for (int i = 0; i < 5; ++i) D(i, (i + 1) % 5) = i + 1;
  semielim::closure<S>(Kokkos::DefaultHostExecutionSpace(), D);
  std::printf("from 3 to 1: %g\n", D(3, 1));
}
