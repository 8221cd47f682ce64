// perf-batched-closure [SIZE…]
//
// Times batched::closure over min_plus<float> on complete graphs, 2^27 entries on a GPU and 2^24 on a host,
// in each layout. Beside it stands one copy of the data.

#include "harness.hpp"

namespace perf {
namespace {

using Paths = semielim::min_plus<float>;

struct Lengths {
  KOKKOS_FUNCTION float operator()(Index i, Index j) const {
    return static_cast<float>(1 + static_cast<int>(100 * uniform(i, j)));
  }
};

void benchmark(Index n) {
  Index const count = std::max<Index>(1, (Index{1} << (on_host ? 24 : 27)) / (n * n));
  Kokkos::View<float**> const input("perf::input", count * n * n, 1);
  Kokkos::View<float**> const entries("perf::entries", count * n * n, 1);
  Kokkos::View<float**, Kokkos::LayoutLeft> const alone("perf::alone", n, n);
  Kokkos::View<int*> const info("perf::info", count);
  generate(input, Lengths{});
  std::printf("n = %3ld  ms: copy %.3g", n,
              1e3 * median_seconds([] {}, [&] { Kokkos::deep_copy(entries, input); }, 0.01));
  for (auto const& [name, layout] :
       {std::pair("rows", Kokkos::LayoutStride(count, n * n, n, n, n, 1)),
        std::pair("interleaved", Kokkos::LayoutStride(count, 1, n, count, n, count * n))}) {
    Kokkos::View<float***, Kokkos::LayoutStride> const D(entries.data(), layout);
    auto const last = Kokkos::subview(D, count - 1, Kokkos::ALL, Kokkos::ALL);
    copy_span(input, entries);
    Kokkos::deep_copy(alone, last);
    semielim::closure<Paths>(Exec(), alone);
    double const seconds =
        median_seconds_from(input, entries, [&] { semielim::batched::closure<Paths>(Exec(), D, info); });
    auto const found = last_column(last);
    require(std::equal(found.data(), found.data() + n, last_column(alone).data()), name);
    std::printf("  %s %.3g = %.0f Gop/s", name, 1e3 * seconds,
                2e-9 * static_cast<double>(count * n * n * n) / seconds);
  }
  std::printf("\n");
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  std::vector<perf::Index> const usual{3, 8, 13, 16, 24, 32, 33, 64, 100, 128, 200, 400};
  perf::Session const arguments(argc, argv, usual, usual);
  for (perf::Index const n : arguments.sizes) perf::benchmark(n);
}
