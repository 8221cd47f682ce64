// perf-lu [SIZE…] [CASE…] [LIBRARY…]
//
// Times getrf on uniform random matrices, beside cuSOLVER on a GPU, or beside the given LAPACK libraries on a
// host. The peers always get a column-major matrix.

#include <cmath>
#include <limits>

#include "lu_peers.hpp"

namespace perf {
namespace {

/// Solves A x = b with the factors, and tests ‖b − A x‖ / (n ‖A‖ ‖x‖ ε) in the maximum norm.
template <class View, class T = typename View::value_type>
bool factors_are_right(View const& LU, Kokkos::View<int*> const& ipiv) {
  using F = semielim::plus_times<T>;
  Index const n = LU.extent(0);
  Kokkos::View<T*> const solution("perf::x", n);
  Kokkos::deep_copy(solution, T(1));
  semielim::getrs(Exec(), semielim::Op::none, LU, ipiv, solution);
  auto const x = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), solution);
  double largest = 0;
  for (Index j = 0; j < n; ++j) largest = std::max<double>(largest, F::magnitude(x(j)));
  for (Index i = 0; i < n; i += 1 + n / 200) {
    T residual(1);
    for (Index j = 0; j < n; ++j) residual -= UniformEntries<T>{}(i, j) * x(j);
    double const epsilon = std::numeric_limits<semielim::detail::Real<T>>::epsilon();
    if (!(F::magnitude(residual) <= epsilon * largest * static_cast<double>(n * n))) return false;
  }
  return true;
}

template <class T, class Layout, class Factor>
double time_factoring(Index n, char const* name, Factor const& factor) {
  Kokkos::View<T**, Layout> const input("perf::input", n, n);
  Kokkos::View<T**, Layout> const A("perf::A", n, n);
  Kokkos::View<int*> const ipiv("perf::ipiv", n);
  Kokkos::View<int> const info("perf::info");
  generate(input, UniformEntries<T>{});
  double const seconds = median_seconds_from(input, A, [&] { factor(A, ipiv, info); });
  require(factors_are_right(A, ipiv), name);
  return seconds;
}

template <class T, class Layout = Kokkos::LayoutLeft>
void benchmark(Arguments const& arguments, char const* name) {
  if (!arguments.wants(name)) return;
  for (Index const n : arguments.sizes) {
    double const seconds = time_factoring<T, Layout>(
        n, name,
        [](auto const& A, auto const& ipiv, auto const& info) { semielim::getrf(Exec(), A, ipiv, info); });
    double const flops = (semielim::detail::Complex<T> ? 8 : 2) * std::pow(n, 3) / 3;
    std::printf("%-8s n = %5ld  %10.4f ms  %8.1f GF/s", name, n, seconds * 1e3, flops / seconds / 1e9);
    for (LuPeer<T> const& peer : lu_peers<T>(arguments, n, n)) {
      double const theirs = time_factoring<T, Kokkos::LayoutLeft>(
          n, peer.name.c_str(), [&](auto const& A, auto const& ipiv, auto const& info) {
            peer.getrf(n, n, A.data(), ipiv.data(), info.data());
          });
      std::printf("  %s %.4f ms = %.2fx", peer.name.c_str(), theirs * 1e3, theirs / seconds);
    }
    std::printf("\n");
  }
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  Session const arguments(argc, argv, {100, 256, 1000, 4096}, {1024, 4096, 16384});
  benchmark<double>(arguments, "f64");
  benchmark<double, Kokkos::LayoutRight>(arguments, "f64-rows");
  benchmark<float>(arguments, "f32");
  benchmark<c128>(arguments, "c128");
  benchmark<c64>(arguments, "c64");
}
