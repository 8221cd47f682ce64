// perf-solve [SIZE…] [f64 f32 c128 c64] [ROUTINE…] [LIBRARY…]
//
// Times the routines around getrf on uniform random matrices, beside cuSOLVER on a GPU, or beside the given
// LAPACK libraries on a host. `solve`, with all its checks, stands beside their plain getrf and getrs,
// and as `solve-gesvx` beside their gesvx, which makes the same checks.

#include <cmath>

#include "lu_peers.hpp"

namespace perf {
namespace {

/// getrs has 1, 3, 16 or n right-hand sides, and getrs-t one for the transpose. `tall` factors a matrix of
/// 4n × 128, and `wide` one of 128 × 4n.
std::vector<std::string> const routines{"getrs",   "getrs-3",    "getrs-16",    "getrs-n",
                                        "getrs-t", "getri",      "tall",        "wide",
                                        "solve",   "solve-full", "solve-mixed", "solve-gesvx"};

template <class T>
using Matrix = Kokkos::View<T**, Kokkos::LayoutLeft>;

template <class T>
Matrix<T> random_matrix(Index rows, Index columns) {
  Matrix<T> A("perf::A", rows, columns);
  generate(A, UniformEntries<T>{});
  return A;
}

/// Times both on copies of `input`, and requires the last columns that they leave to agree.
template <class T, class Ours, class Theirs>
void compare(Arguments const& arguments, std::string const& name, int n, Matrix<T> const& input,
             Ours const& ours, Theirs const& theirs) {
  using F = semielim::plus_times<T>;
  Matrix<T> const X("perf::X", input.extent(0), input.extent(1));
  double const seconds = median_seconds_from(input, X, [&] { ours(X); });
  auto const found = last_column(X);
  std::printf("%c %-11s n = %5d  %10.4f ms", "sdcz"[precision<T>], name.c_str(), n, seconds * 1e3);
  for (LuPeer<T> const& peer :
       lu_peers<T>(arguments, std::max(n, input.extent_int(0)), std::max(n, input.extent_int(1)))) {
    if ((!peer.getri && name == "getri") || (!peer.gesvx && name == "solve-gesvx")) continue;
    double const time = median_seconds_from(input, X, [&] { theirs(peer, X); });
    auto const expected = last_column(X);
    double difference = 0;
    double size = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      difference = std::max<double>(F::magnitude(found(i) - expected(i)), difference);
      size = std::max<double>(size, F::magnitude(found(i)));
    }
    require(difference <= size * (precision<T> % 2 == 1 ? 1e-6 : 0.1), name.c_str());
    std::printf("  %s %.4f ms = %.2fx", peer.name.c_str(), time * 1e3, time / seconds);
  }
  std::printf("\n");
}

template <class T>
void benchmark(Arguments const& arguments, std::string const& name, int n) {
  using semielim::Op, semielim::Precision;
  using Peer = LuPeer<T>;
  Kokkos::View<int*> const ipiv("perf::ipiv", std::max(n, 128));
  Kokkos::View<int> const info("perf::info");

  if (name.starts_with("solve")) {
    Precision const precision = name == "solve-mixed"  ? Precision::mixed
                                : name == "solve-full" ? Precision::full
                                                       : Precision::automatic;
    // The last column is b.
    auto const A = [&](Matrix<T> const& X) { return Kokkos::subview(X, Kokkos::ALL, std::pair(0, n)); };
    auto const b = [&](Matrix<T> const& X) { return Kokkos::subview(X, Kokkos::ALL, n); };
    return compare(
        arguments, name, n, random_matrix<T>(n, n + 1),
        [&](Matrix<T> const& X) {
          using Vector = Kokkos::View<T*, Kokkos::LayoutLeft>;
          copy_span<Vector>(semielim::solve(Exec(), A(X), b(X), precision).x, Vector(b(X).data(), n));
        },
        [&](Peer const& peer, Matrix<T> const& X) {
          if (name == "solve-gesvx") return peer.gesvx(n, X.data(), ipiv.data(), b(X).data(), info.data());
          peer.getrf(n, n, X.data(), ipiv.data(), info.data());
          peer.getrs(false, n, 1, X.data(), ipiv.data(), b(X).data(), info.data());
        });
  }
  if (name == "tall" || name == "wide") {
    return compare(
        arguments, name, n, name == "tall" ? random_matrix<T>(4 * n, 128) : random_matrix<T>(128, 4 * n),
        [&](Matrix<T> const& X) { semielim::getrf(Exec(), X, ipiv, info); },
        [&](Peer const& peer, Matrix<T> const& X) {
          peer.getrf(X.extent_int(0), X.extent_int(1), X.data(), ipiv.data(), info.data());
        });
  }

  Matrix<T> const LU = random_matrix<T>(n, n);
  semielim::getrf(Exec(), LU, ipiv, info);
  if (name == "getri") {
    return compare(
        arguments, name, n, LU, [&](Matrix<T> const& X) { semielim::getri(Exec(), X, ipiv); },
        [&](Peer const& peer, Matrix<T> const& X) { peer.getri(n, X.data(), ipiv.data(), info.data()); });
  }
  bool const transposed = name == "getrs-t";
  int const sides = name == "getrs-n" ? n : name == "getrs-16" ? 16 : name == "getrs-3" ? 3 : 1;
  compare(
      arguments, name, n, random_matrix<T>(n, sides),
      [&](Matrix<T> const& B) {
        semielim::getrs(Exec(), transposed ? Op::transpose : Op::none, LU, ipiv, B);
      },
      [&](Peer const& peer, Matrix<T> const& B) {
        peer.getrs(transposed, n, sides, LU.data(), ipiv.data(), B.data(), info.data());
      });
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  using namespace perf;
  Session const arguments(argc, argv, {100, 1000, 4096}, {1024, 8192});
  for (std::string const& type : arguments.among(types, 1)) {
    for (std::string const& routine : arguments.among(routines, routines.size())) {
      for (Index const n : arguments.sizes)
        with_type(type,
                  [&](auto value) { benchmark<decltype(value)>(arguments, routine, static_cast<int>(n)); });
    }
  }
}
