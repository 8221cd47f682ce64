// perf-solve [SIZE…] [solve solve-full solve-mixed getrs getrs-many getri tall] [LIBRARY…]
//
// Times the f64 routines around getrf on uniform random matrices, beside cuSOLVER on a GPU, or beside the
// given LAPACK libraries on a host. `solve`, with all its checks, stands beside their plain getrf and getrs.
// `getrs-many` has n right-hand sides, and `tall` factors a panel of 4n × 128.

#include <cmath>

#include "lu_peers.hpp"

namespace perf {
namespace {

using Matrix = Kokkos::View<double**, Kokkos::LayoutLeft>;
using Peer = LuPeer<double>;

Matrix random_matrix(Index rows, Index columns) {
  Matrix A("perf::A", rows, columns);
  generate(A, UniformEntries<double>{});
  return A;
}

/// Times both on copies of `input`, and requires the last columns that they leave to agree.
template <class Ours, class Theirs>
void compare(Arguments const& arguments, char const* name, int n, Matrix const& input, Ours const& ours,
             Theirs const& theirs) {
  if (!arguments.wants(name)) return;
  Matrix const X("perf::X", input.extent(0), input.extent(1));
  auto const last_column = [&] {
    Kokkos::View<double*, Kokkos::HostSpace> column("perf::column", X.extent(0));
    Kokkos::deep_copy(column, Kokkos::subview(X, Kokkos::ALL, X.extent(1) - 1));
    return column;
  };
  double const seconds = median_seconds_from(input, X, [&] { ours(X); });
  auto const found = last_column();
  std::printf("%-10s n = %5d  %10.4f ms", name, n, seconds * 1e3);
  for (Peer const& peer : lu_peers<double>(arguments, std::max(n, input.extent_int(0)), n)) {
    if (!peer.getri && std::string(name) == "getri") continue;
    double const time = median_seconds_from(input, X, [&] { theirs(peer, X); });
    auto const expected = last_column();
    for (std::size_t i = 0; i < found.size(); ++i)
      require(std::abs(found(i) - expected(i)) < 1e-5 * (1 + std::abs(found(i))), name);
    std::printf("  %s %.4f ms = %.2fx", peer.name.c_str(), time * 1e3, time / seconds);
  }
  std::printf("\n");
}

void benchmark(Arguments const& arguments, int n) {
  using semielim::Op;
  Matrix const A = random_matrix(n, n);
  Matrix const LU = random_matrix(n, n);
  Kokkos::View<int*> const ipiv("perf::ipiv", std::max(n, 128));
  Kokkos::View<int> const info("perf::info");
  semielim::getrf(Exec(), LU, ipiv, info);

  for (int const sides : {1, n}) {
    compare(
        arguments, sides == 1 ? "getrs" : "getrs-many", n, random_matrix(n, sides),
        [&](Matrix const& B) { semielim::getrs(Exec(), Op::none, LU, ipiv, B); },
        [&](Peer const& peer, Matrix const& B) {
          peer.getrs(n, B.extent_int(1), LU.data(), ipiv.data(), B.data(), info.data());
        });
  }
  compare(
      arguments, "getri", n, LU, [&](Matrix const& X) { semielim::getri(Exec(), X, ipiv); },
      [&](Peer const& peer, Matrix const& X) { peer.getri(n, X.data(), ipiv.data(), info.data()); });
  compare(
      arguments, "tall", n, random_matrix(4 * n, 128),
      [&](Matrix const& X) { semielim::getrf(Exec(), X, ipiv, info); },
      [&](Peer const& peer, Matrix const& X) { peer.getrf(4 * n, 128, X.data(), ipiv.data(), info.data()); });

  // The last column is b.
  auto const parts = [&](Matrix const& X) {
    return std::pair(Kokkos::subview(X, Kokkos::ALL, std::pair(0, n)), Kokkos::subview(X, Kokkos::ALL, n));
  };
  for (auto const precision :
       {semielim::Precision::automatic, semielim::Precision::full, semielim::Precision::mixed}) {
    compare(
        arguments, std::array{"solve", "solve-full", "solve-mixed"}[static_cast<int>(precision)], n,
        random_matrix(n, n + 1),
        [&](Matrix const& X) {
          Kokkos::deep_copy(parts(X).second,
                            semielim::solve(Exec(), parts(X).first, parts(X).second, precision).x);
        },
        [&](Peer const& peer, Matrix const& X) {
          peer.getrf(n, n, X.data(), ipiv.data(), info.data());
          peer.getrs(n, 1, X.data(), ipiv.data(), parts(X).second.data(), info.data());
        });
  }
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  Kokkos::ScopeGuard const kokkos(argc, argv);
  Arguments const arguments(argc, argv,
                            on_host ? std::vector<Index>{100, 1000, 4096} : std::vector<Index>{1024, 8192});
  for (Index const n : arguments.sizes) benchmark(arguments, static_cast<int>(n));
}
