// perf-batched [SIZE…] [f64 f32 c128 c64] [getrf gesv getri] [columns rows interleaved] [few] [alone] [PATH…]
//
// Times the batched routines on uniform random matrices: 2^27 entries on a GPU and 2^24 on a host, or with
// `few`, 1,000 matrices. Beside them it times one pass over the data and, unless `alone`, the peers, which
// always get contiguous column-major matrices. The ratio is to the fastest peer.

#include <cmath>
#include <limits>
#include <thread>

#include "batched_peers.hpp"
#include "harness.hpp"

namespace perf {
namespace {

template <class Data>
using Strided = Kokkos::View<Data, Kokkos::LayoutStride, Kokkos::MemoryUnmanaged>;

template <class T>
Strided<T***> laid_out(T* data, std::string const& layout, Index count, Index m, Index n) {
  if (layout == "interleaved")
    return Strided<T***>(data, Kokkos::LayoutStride(count, 1, m, count, n, count * m));
  bool const rows = layout == "rows";
  return Strided<T***>(data, Kokkos::LayoutStride(count, m * n, m, rows ? n : 1, n, rows ? 1 : m));
}

template <class T>
class Case {
 public:
  Case(std::string routine, Index n, Index count)
      : routine_(std::move(routine)),
        n_(n),
        count_(count),
        sides_(routine_ == "getri" ? n : 1),
        a_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "perf::A"), count * n * n),
        b_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "perf::B"), count * n * sides_),
        ipiv_("perf::ipiv", count * n),
        info_("perf::info", count) {}

  RawBatch raw() const {
    return {precision<T>, static_cast<int>(n_), static_cast<int>(count_),
            a_.data(),    ipiv_.data(),         info_.data(),
            b_.data()};
  }

  /// The time of `run`, or of the library if there is none.
  double seconds(std::string const& layout, std::function<void()> const& run = nullptr,
                 bool checks = true) const {
    namespace batched = semielim::batched;
    auto const A = laid_out(a_.data(), layout, count_, n_, n_);
    auto const B = laid_out(b_.data(), layout, count_, n_, sides_);
    auto const ipiv =
        Kokkos::subview(laid_out(ipiv_.data(), layout, count_, n_, 1), Kokkos::ALL, Kokkos::ALL, 0);
    auto const ours = [&] {
      if (routine_ == "getrf") batched::getrf(Exec(), A, ipiv, info_);
      if (routine_ == "gesv") batched::gesv(Exec(), A, ipiv, B, info_);
      if (routine_ == "getri") batched::getri(Exec(), A, ipiv, B);
    };
    auto const reset = [&] {
      fill();
      if (routine_ == "getri") batched::getrf(Exec(), A, ipiv, info_);
    };
    double const time = run ? median_seconds(reset, run, least) : median_seconds(reset, ours, least);
    if (!checks) return time;
    if (routine_ == "getrf") batched::getrs(Exec(), semielim::Op::none, A, ipiv, B);
    require(wrong_solutions(A, B) == 0, (routine_ + " " + layout).c_str());
    return time;
  }

  /// Reads and writes every entry once. On a GPU the time takes in one empty launch.
  double pass_seconds() const {
    auto const a = a_;
    Kokkos::View<T*> const copy(Kokkos::view_alloc(Kokkos::WithoutInitializing, "perf::copy"),
                                on_host ? 0 : a.size());
    Index const run = on_host ? 4096 : 1;
    auto const pass = KOKKOS_LAMBDA(Index part) {
      for (Index e = part * run; e < (part + 1) * run; ++e) a(e) = -a(e);
    };
    return median_seconds([] {},
                          [&] {
                            if (!on_host) Kokkos::deep_copy(Exec(), copy, a);
                            Kokkos::parallel_for("perf::pass", on_host ? a.size() / run : 1, pass);
                          },
                          least);
  }

  /// An entry depends on its place in memory, so that every layout is filled at full speed.
  void fill() const {
    auto const a = a_;
    auto const b = b_;
    Kokkos::parallel_for(
        "perf::fill", a.size(), KOKKOS_LAMBDA(Index e) {
          a(e) = UniformEntries<T>{}(0, e);
          if (e < static_cast<Index>(b.size())) b(e) = T(1);
        });
  }

  /// Tests the residual of the first solution of some matrices, the first and the last among them.
  int wrong_solutions(Strided<T***> const& A, Strided<T***> const& X) const {
    using F = semielim::plus_times<T>;
    Index const n = n_;
    Index const last = count_ - 1;
    bool const inverse = routine_ == "getri";
    double const tolerance = 30.0 * n * std::numeric_limits<semielim::detail::Real<T>>::epsilon();
    auto const info = info_;
    int wrong = 0;
    Kokkos::parallel_reduce(
        "perf::check", 200 * n,
        KOKKOS_LAMBDA(Index item, int& sum) {
          Index const b = item / n * last / 199;
          Index const i = item % n;
          T residual(!inverse || i == 0 ? 1 : 0);
          double scale = 0;
          for (Index j = 0; j < n; ++j) {
            residual -= UniformEntries<T>{}(0, &A(b, i, j) - A.data()) * X(b, j, 0);
            scale += F::magnitude(X(b, j, 0));
          }
          sum += info(b) == 0 && F::magnitude(residual) <= tolerance * scale ? 0 : 1;
        },
        wrong);
    return wrong;
  }

 private:
  static constexpr double least = on_host ? 0.1 : 0.003;

  std::string routine_;
  Index n_;
  Index count_;
  Index sides_;
  Kokkos::View<T*> a_;
  Kokkos::View<T*> b_;
  Kokkos::View<int*> ipiv_;
  Kokkos::View<int*> info_;
};

template <class T>
void benchmark(Arguments const& arguments, std::string const& type, std::string const& routine, Index n) {
  Index const count =
      arguments.has("few") ? 1000 : std::max<Index>(1, (Index{1} << (on_host ? 24 : 27)) / (n * n));
  Case<T> const test(routine, n, count);
  test.fill();
  std::printf("%-4s %s n = %3ld  ms: pass %.3g", type.c_str(), routine.c_str(), n, 1e3 * test.pass_seconds());
  double best = HUGE_VAL;
  if (!arguments.has("alone")) {
    for (BatchedPeer const& peer : batched_peers(routine, test.raw(), arguments.paths)) {
      double const seconds =
          peer.run ? test.seconds("columns", peer.run, peer.has_lapack_pivots) : peer.seconds;
      std::printf("  %s %.3g", peer.name.c_str(), 1e3 * seconds);
      best = std::min(best, seconds);
      if (on_host)
        std::this_thread::sleep_for(std::chrono::milliseconds(250));  // Its threads spin for a while.
    }
  }
  for (std::string const& layout : arguments.among({"columns", "rows", "interleaved"}, 3)) {
    double const seconds = test.seconds(layout);
    std::printf("  %s %.3g", layout.c_str(), 1e3 * seconds);
    if (best < HUGE_VAL) std::printf(" = %.1fx", best / seconds);
  }
  std::printf("\n");
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  std::vector<Index> usual{2, 3, 4, 5, 8, 9, 12, 16, 17, 24, 32, 33, 53, 64, 65, 100, 128};
  if (!on_host) usual.insert(usual.end(), {129, 200, 256, 257, 400, 512});
  Session const arguments(argc, argv, usual, usual);
  for (std::string const& routine : arguments.among({"getrf", "gesv", "getri"}, 1)) {
    for (std::string const& type : arguments.among(types, 2)) {
      for (Index const n : arguments.sizes)
        with_type(type, [&](auto value) { benchmark<decltype(value)>(arguments, type, routine, n); });
    }
  }
}
