// mpirun -n RANKS --bind-to none perf-mpi [N…] [CASE…] [wide|tall] [BLAS SCALAPACK]
//
// The cases are lu, summa, ring, closure and solve. `memory` measures that of lu or closure instead. On a
// host each rank has one thread, and the closure on one process has OMP_NUM_THREADS.

#include <fstream>

#include "mpi_peer.hpp"

namespace perf {
namespace {

namespace mpi = semielim::mpi;
using Matrix = mpi::matrix<double>;
using Real = semielim::plus_times<double>;
using Paths = semielim::min_plus<double>;
#ifdef KOKKOS_ENABLE_SERIAL
using RankExec = std::conditional_t<on_host, Kokkos::Serial, Exec>;
#else
using RankExec = Exec;
#endif

constexpr std::array peer_blocks{48, 64, 96, 192};
auto const larger = [](double a, double b) { return a < b || std::isnan(b) ? b : a; };

struct Lengths {
  KOKKOS_FUNCTION double operator()(Index i, Index j) const {
    return static_cast<int>(1 + 1000 * uniform(i, j));
  }
};

template <class Entry = UniformEntries<double>>
Matrix filled(Matrix const& A, Entry const& entry = {}) {
  mpi::generate(RankExec(), A, entry);
  return A;
}

/// The slowest rank's time, each after filling A. The median of three.
template <class Entry = UniformEntries<double>, class Run>
double seconds_on(Matrix const& A, Run const& run) {
  std::array<double, 3> times{};
  for (double& time : times) {
    filled<Entry>(A);
    MPI_Barrier(MPI_COMM_WORLD);
    time = mpi::all_reduce(A.grid(), seconds_of(run), larger);
  }
  std::sort(times.begin(), times.end());
  return times[1];
}

/// A sum of all the entries under weights that depend on their places.
double checksum(Matrix const& A) {
  auto const add = [](double& sum, Index i, Index j, double entry) { sum += uniform(j, i) * entry; };
  return mpi::reduce_entries(RankExec(), A, 0.0, add, std::plus<>());
}

template <class... Values>
void print(mpi::grid const& ranks, char const* name, char const* format, Values... values) {
  if (ranks.rank() != 0) return;
  std::printf("%-22s %d x %d  ", name, ranks.rows(), ranks.columns());
  std::printf(format, values...);
}

void print_rate(char const* name, Matrix const& A, double cubes, double seconds) {
  print(A.grid(), name, "n %lld  block %4lld  %8.1f ms  %7.1f Gop/s\n", static_cast<long long>(A.rows()),
        static_cast<long long>(A.layout().row_block), 1e3 * seconds,
        cubes * std::pow(A.rows(), 3) / seconds / 1e9);
}

void time_lu(mpi::grid const& ranks, Index n, bool has_peer) {
  Matrix const A(ranks, n, n);
  if (ranks.rows() > 1) {
    print_rate("getrf, tournament", A, 2. / 3,
               seconds_on(A, [&] { getrf(RankExec(), A, mpi::Pivoting::tournament); }));
  }
  print_rate("getrf", A, 2. / 3, seconds_on(A, [&] { getrf(RankExec(), A); }));
  if (!has_peer) return;
  Scalapack const peer(ranks);
  for (int const block : peer_blocks) {
    Matrix const P(ranks, n, n, mpi::layout::block_cyclic(block));
    print_rate("pdgetrf", P, 2. / 3, seconds_on(P, [&] { peer.getrf(P); }));
    require(std::abs(checksum(P) / checksum(A) - 1) < 1e-7, "the factors differ from pdgetrf's");
  }
}

void time_product(mpi::grid const& ranks, Index n, bool ring, bool has_peer) {
  if (ring && std::min(ranks.rows(), ranks.columns()) > 1) return;
  Matrix const A(ranks, n, n), C(ranks, n, n);
  filled(A);
  auto const method = ring ? mpi::Product::ring : mpi::Product::summa;
  print_rate(ring ? "ring" : "SUMMA", C, 2,
             seconds_on(C, [&] { mpi::multiply_add<Real>(RankExec(), A, A, C, method); }));
  if (!has_peer || ring) return;
  double const expected = checksum(C);
  Scalapack const peer(ranks);
  print_rate("pdgemm", C, 2, seconds_on(C, [&] { peer.gemm(A, A, C); }));
  require(std::abs(checksum(C) / expected - 1) < 1e-9, "the product differs from pdgemm's");
}

/// The checksum of the closure that rank 0 computes by itself, while the others sleep.
double time_threaded_closure(mpi::grid const& ranks, Index n) {
  double sum = 0;
  if (ranks.rank() == 0) {
    Matrix const D(mpi::grid(MPI_COMM_SELF), n, n);
    double const seconds =
        median_seconds([&] { filled<Lengths>(D); }, [&] { semielim::closure<Paths>(Exec(), D.local()); });
    print_rate("closure, one process", D, 2, seconds);
    sum = checksum(D);
  }
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(&sum, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD, &request);
  for (int done = 0; done == 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return sum;
}

void time_closure(mpi::grid const& ranks, Index n, double expected) {
  Matrix const D(ranks, n, n);
  print_rate("closure", D, 2, seconds_on<Lengths>(D, [&] { mpi::closure<Paths>(RankExec(), D); }));
  require(std::abs(checksum(D) / expected - 1) < 1e-11, "the closure differs from that of one process");
}

void time_solve(mpi::grid const& ranks, Index n) {
  Matrix const A(ranks, n, n), b(ranks, n, 1);
  filled(b);
  print_rate("solve", A, 2. / 3,
             seconds_on(A, [&] { require(solve(RankExec(), A, b).backward_error < 1e-14, "solve"); }));
}

double status_bytes(std::string const& field) {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && word != field;) continue;
  status >> kilobytes;
  return 1024 * kilobytes;
}

/// The peak of resident memory, less what the process held once MPI had started.
void measure_memory(mpi::grid const& ranks, Index n, bool closes) {
  double const before = status_bytes("VmRSS:");
  Matrix const A(ranks, n, n);
  if (closes) {
    mpi::closure<Paths>(RankExec(), filled<Lengths>(A));
  } else {
    for (auto const pivoting : {mpi::Pivoting::partial, mpi::Pivoting::tournament})
      getrf(RankExec(), filled(A), pivoting);
  }
  double const share = static_cast<double>(n * n) * sizeof(double) / ranks.size();
  double const peak = mpi::all_reduce(ranks, status_bytes("VmHWM:") - before, larger);
  print(ranks, closes ? "memory of closure" : "memory of getrf", "%.1f MiB for a share of %.1f: %+.1f%%\n",
        peak / 0x1p20, share / 0x1p20, 100 * (peak / share - 1));
}

void time_case(std::string const& name, std::vector<mpi::grid> const& grids, Index n, bool has_peer) {
  double const expected = name == "closure" ? time_threaded_closure(grids.at(0), n) : 0;
  for (mpi::grid const& ranks : grids) {
    if (name == "lu") time_lu(ranks, n, has_peer);
    if (name == "summa" || name == "ring") time_product(ranks, n, name == "ring", has_peer);
    if (name == "closure") time_closure(ranks, n, expected);
    if (name == "solve") time_solve(ranks, n);
  }
}

void run(Arguments const& arguments) {
  mpi::grid const usual(MPI_COMM_WORLD);
  std::vector<mpi::grid> grids;
  if (!arguments.has("tall")) grids.push_back(usual);
  if (!arguments.has("wide") && usual.rows() != usual.columns())
    grids.emplace_back(MPI_COMM_WORLD, usual.columns(), usual.rows());
  bool const has_peer = on_host && !arguments.paths.empty();
  if (has_peer) Scalapack::load(arguments.paths);

  for (Index const n : arguments.sizes) {
    if (arguments.has("memory")) return measure_memory(grids.at(0), n, arguments.has("closure"));
    for (std::string const& name : arguments.among({"lu", "summa", "ring", "closure", "solve"}, 5)) {
      time_case(name, grids, n, has_peer);
    }
  }
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  Kokkos::initialize(argc, argv);
  int const status = semielim::mpi::run_guarded(MPI_COMM_WORLD, [&] { perf::run({argc, argv, {4096}}); });
  Kokkos::finalize();
  MPI_Finalize();
  return status;
}
