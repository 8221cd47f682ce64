#include <semielim/semielim.hpp>

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  Kokkos::View<double**> const A("A", 1, 1);
  Kokkos::deep_copy(A, 4.0);
  return semielim::solve(Kokkos::DefaultExecutionSpace(), A, A).rcond == 1 ? 0 : 1;
}
