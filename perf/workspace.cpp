// perf-workspace [SIZE] closure|getrf|invert
//
// Measures the memory that one f64 call takes beyond its matrix. Workspace is kept between calls, so each
// measurement needs a process of its own.

#include <sys/resource.h>

#include "harness.hpp"

namespace perf {
namespace {

struct Entries {
  KOKKOS_FUNCTION double operator()(Index i, Index j) const { return uniform(i, j); }
};

double bytes_in_use() {
  Kokkos::fence();
#ifdef KOKKOS_ENABLE_CUDA
  std::size_t free = 0;
  std::size_t total = 0;
  cudaMemGetInfo(&free, &total);
  return static_cast<double>(total - free);
#else
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
#endif
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  Session const arguments(argc, argv, {4096}, {16384});
  Index const n = arguments.sizes[0];
  Kokkos::View<double**, Kokkos::LayoutLeft> const A("perf::A", n, n);
  Kokkos::View<int*> const ipiv("perf::ipiv", n);
  Kokkos::View<int> const info("perf::info");
  generate(A, Entries{});

  double const before = bytes_in_use();
  if (arguments.has("getrf")) {
    semielim::getrf(Exec(), A, ipiv, info);
  } else if (arguments.has("invert")) {
    semielim::invert(Exec(), A, ipiv, info);
  } else {
    semielim::closure<semielim::min_plus<double>>(Exec(), A, info);
  }
  double const extra = bytes_in_use() - before;
  require(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), info)() == 0, "info");
  double const column = static_cast<double>(n) * sizeof(double);
  std::printf("n = %ld  workspace %.1f MB = %.0f columns = %.1f%% of the matrix\n", n, extra / 1e6,
              extra / column, 100 * extra / column / static_cast<double>(n));
}
