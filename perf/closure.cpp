// perf-closure [SIZE…] [CASE…] [PYTHON]
//
// Times whole min-plus closures of random dense graphs, beside the hardware's ceiling. Given the path of a
// Python that has SciPy, it also runs SciPy's and Boost's Floyd–Warshall on the f64 input.

#include <cmath>
#include <limits>

#include "floyd_warshall_peers.hpp"
#include "harness.hpp"
#include "host_ceiling.hpp"

namespace perf {
namespace {

/// What a user would write: the built-in's scalar operations, and no hints.
struct UserMinPlus {
  using value_type = float;
  KOKKOS_FUNCTION static float zero() { return HUGE_VALF; }
  [[maybe_unused]] KOKKOS_FUNCTION static float one() { return 0; }
  KOKKOS_FUNCTION static float add(float a, float b) { return semielim::min_of(a, b); }
  KOKKOS_FUNCTION static float mul(float a, float b) { return a + b; }
  KOKKOS_FUNCTION static float star(float a) { return a < 0 ? -HUGE_VALF : 0; }
};

/// Weights from 1 to 10,000. Vertex potentials make many of them negative, and leave every cycle as it was.
template <class T>
struct Weights {
  bool negative;

  KOKKOS_FUNCTION double potential(Index i) const {
    return negative ? static_cast<int>(uniform(i, -1) * 10'000) : 0;
  }
  KOKKOS_FUNCTION T operator()(Index i, Index j) const {
    return static_cast<T>(1 + uniform(i, j) * 9'999 + potential(i) - potential(j));
  }
};

/// Compares one row of the closure with Dijkstra's algorithm, on weights made non-negative by the potentials.
template <class View, class T>
bool row_is_right(View const& D, Weights<T> weights, Index source) {
  Index const n = D.extent(0);
  Kokkos::View<T*> const row("perf::row", n);
  Kokkos::deep_copy(row, Kokkos::subview(D, source, Kokkos::ALL));
  auto const found = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), row);
  std::vector<double> distance(n, HUGE_VAL);
  std::vector<char> settled(n);
  std::vector<double> potential(n);
  for (Index j = 0; j < n; ++j) potential[j] = weights.potential(j);
  distance[source] = 0;
  for (Index next = source; next >= 0;) {
    Index const i = std::exchange(next, -1);
    settled[i] = 1;
    for (Index j = 0; j < n; ++j) {
      if (settled[j] != 0) continue;
      distance[j] = std::min(distance[j], distance[i] + weights(i, j));
      if (next < 0 || distance[j] + potential[j] < distance[next] + potential[next]) next = j;
    }
  }
  for (Index j = 0; j < n; ++j) {
    double const scale = weights.negative ? 10'000 : distance[j];
    if (!(std::abs(found(j) - distance[j]) <= 50 * std::numeric_limits<T>::epsilon() * scale)) return false;
  }
  return true;
}

/// A call that launches no Kokkos kernel stays on the calling thread.
template <class Run>
int threads_used_by(Run const& run) {
  static bool launched = false;
  launched = false;
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback(
      [](char const*, std::uint32_t, std::uint64_t*) { launched = true; });
  run();
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback(nullptr);
  return launched ? semielim::detail::available_threads(Exec()) : 1;
}

/// On a GPU, the rate at which it can issue one addition and one minimum for each word.
template <class T>
double ceiling([[maybe_unused]] int threads) {
#ifdef KOKKOS_ENABLE_CUDA
  int kilohertz = 0;
  cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, Exec().cuda_device());
  return Exec().cuda_device_prop().multiProcessorCount * 1e3 * kilohertz * 512 / sizeof(T);
#else
  return host_ceiling<T>(threads);
#endif
}

template <class View>
void compare_with_peers(View const& D, double seconds, std::string const& python) {
  std::size_t const n = D.extent(0);
  auto const ours = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), D);
  auto const compare = [&](char const* name, auto const& peer) {
    std::vector<double> theirs(n * n);
    for (std::size_t e = 0; e < n * n; ++e) theirs[e] = Weights<double>{false}(e / n, e % n);
    double const peer_seconds = peer(theirs);
    for (std::size_t e = 0; e < n * n; ++e) require(std::abs(theirs[e] - ours(e / n, e % n)) < 1e-9, name);
    std::printf("  %s %.3g s = %.0fx", name, peer_seconds, peer_seconds / seconds);
  };
  compare("Boost", [&](auto& matrix) { return boost_floyd_warshall(matrix, n); });
  compare("SciPy", [&](auto& matrix) { return scipy_floyd_warshall(matrix, n, python); });
}

template <class S>
void benchmark(Arguments const& arguments, char const* name, bool negative = false) {
  using T = typename S::value_type;
  if (!arguments.wants(name)) return;
  for (Index const n : arguments.sizes) {
    Weights<T> const weights{negative};
    Kokkos::View<T**> const input("perf::input", n, n);
    Kokkos::View<T**> const D("perf::D", n, n);
    generate(input, weights);
    auto const run = [&] { semielim::closure<S>(Exec(), D); };
    double const seconds = median_seconds([&] { Kokkos::deep_copy(D, input); }, run);
    require(row_is_right(D, weights, n / 3), name);
    int const threads = on_host ? threads_used_by(run) : 0;
    double const limit = ceiling<T>(threads);
    double const rate = 2 * std::pow(n, 3) / seconds;
    std::printf("%-12s n = %5ld  %10.4f ms  %8.1f Gop/s  ceiling %8.1f = %3.0f%%", name, n, seconds * 1e3,
                rate / 1e9, limit / 1e9, 100 * rate / limit);
    if (on_host) std::printf(" on %d thread(s)", threads);
    if constexpr (on_host && std::is_same_v<T, double>) {
      if (!arguments.paths.empty() && !negative) compare_with_peers(D, seconds, arguments.paths[0]);
    }
    std::printf("\n");
  }
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  using semielim::min_plus;
  Session const arguments(argc, argv, {100, 500, 2048, 4001}, {4096, 16384});
  benchmark<min_plus<double>>(arguments, "f64");
  benchmark<min_plus<float>>(arguments, "f32");
  benchmark<min_plus<std::int32_t>>(arguments, "i32");
  benchmark<min_plus<std::uint16_t>>(arguments, "u16");
  benchmark<UserMinPlus>(arguments, "user-f32");
  benchmark<min_plus<double>>(arguments, "negative-f64", true);
  benchmark<min_plus<float>>(arguments, "negative-f32", true);
  benchmark<min_plus<std::int32_t>>(arguments, "negative-i32", true);
}
