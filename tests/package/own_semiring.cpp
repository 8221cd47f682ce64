// Compiles the tuned kernels in the user's own file, with the user's own flags.

#include <semielim/semielim.hpp>

struct widest {
  using value_type = float;
  KOKKOS_FUNCTION static float zero() { return 0; }
  KOKKOS_FUNCTION static float one() { return HUGE_VALF; }
  KOKKOS_FUNCTION static float add(float a, float b) { return a > b ? a : b; }
  KOKKOS_FUNCTION static float mul(float a, float b) { return a < b ? a : b; }
};

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  int const n = 50;
  Kokkos::View<float**, Kokkos::HostSpace> const A("A", n, n), B("B", n, n), C("C", n, n);
  Kokkos::deep_copy(A, 3.0F);
  B(7, 9) = 5;
  semielim::multiply_add<widest>(Kokkos::DefaultHostExecutionSpace(), A, B, C);
  return C(20, 9) == 3 && C(20, 8) == 0 ? 0 : 1;
}
