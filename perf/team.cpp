// perf-team
//
// Times team::getrf and serial::getrf on f64 matrices in global memory, from a kernel such as a user would
// write, with the order known at compile time and without.

#include "harness.hpp"

namespace perf {
namespace {

/// A team takes contiguous rows, and single threads take the layout that is the back end's default.
template <class Data, bool by_team>
struct Factor {
  using Layout = std::conditional_t<by_team, Kokkos::LayoutRight, Exec::array_layout>;
  Kokkos::View<Data, Layout> A;
  Kokkos::View<int**, Layout> ipiv;

  KOKKOS_FUNCTION void operator()(int b) const {
    semielim::serial::getrf(Kokkos::subview(A, b, Kokkos::ALL, Kokkos::ALL),
                            Kokkos::subview(ipiv, b, Kokkos::ALL));
  }

  KOKKOS_FUNCTION void operator()(Kokkos::TeamPolicy<Exec>::member_type const& member) const {
    int const b = member.league_rank();
    semielim::team::getrf(member, Kokkos::subview(A, b, Kokkos::ALL, Kokkos::ALL),
                          Kokkos::subview(ipiv, b, Kokkos::ALL));
  }
};

template <class Data, bool by_team>
double milliseconds(int n) {
  using Kernel = Factor<Data, by_team>;
  int const count = (1 << (on_host ? 22 : 27)) / (n * n);
  typename Kernel::Layout const layout(count, n, n);
  Kernel const kernel{decltype(Kernel::A)("perf::A", layout), decltype(Kernel::ipiv)("perf::ipiv", count, n)};
  Kokkos::View<double**, Kokkos::MemoryUnmanaged> const entries(kernel.A.data(), kernel.A.size(), 1);
  auto const reset = [&] { generate(entries, UniformEntries<double>{}); };
  auto const run = [&] {
    if constexpr (by_team) {
      Kokkos::parallel_for(Kokkos::TeamPolicy<Exec>(count, on_host ? 1 : 32), kernel);
    } else {
      Kokkos::parallel_for(count, kernel);
    }
  };
  double const seconds = median_seconds(reset, run, 0.02);

  auto const last = [&] {
    Kokkos::View<int*> const pivots("perf::pivots", n);
    Kokkos::deep_copy(pivots, Kokkos::subview(kernel.ipiv, count - 1, Kokkos::ALL));
    auto const host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), pivots);
    return std::vector<int>(host.data(), host.data() + n);
  };
  auto const found = last();
  reset();
  semielim::batched::getrf(Exec(), kernel.A, kernel.ipiv, Kokkos::View<int*>("perf::info", count));
  require(found == last(), "the pivots of batched::getrf");
  return 1e3 * seconds;
}

template <int n, bool by_team>
void benchmark() {
  double const dynamic = milliseconds<double***, by_team>(n);
  std::printf("%-6s n = %2d  %.3g ms  with a fixed order %.3g ms\n", by_team ? "team" : "serial", n, dynamic,
              milliseconds<double* [n][n], by_team>(n));
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  Kokkos::ScopeGuard const kokkos(argc, argv);
  benchmark<3, false>();
  benchmark<8, false>();
  benchmark<16, false>();
  benchmark<16, true>();
  benchmark<32, true>();
  benchmark<53, true>();
  benchmark<100, true>();
}
