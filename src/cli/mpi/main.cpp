#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <fmt/format.h>
#include <semielim/mpi/guard.hpp>

#include "apsp.hpp"
#include "distances.hpp"
#include "program.hpp"
#include "shares.hpp"
#include "solution.hpp"
#include "solve_report.hpp"

namespace semielim::cli {
namespace {

/// The ranks of a machine share its cores, unless the user has said how many threads each takes.
Placement shared(Placement placement) {
  if (placement.threads > 0 || std::getenv("OMP_NUM_THREADS") != nullptr)
    return placement;  // NOLINT(concurrency-mt-unsafe)
  cpu_set_t bound;
  int const cores = static_cast<int>(std::thread::hardware_concurrency());
  int const allowed = sched_getaffinity(0, sizeof bound, &bound) == 0 ? CPU_COUNT(&bound) : cores;
  placement.threads = std::max(1, std::min(allowed, cores / this_process.on_this_machine));
  return placement;
}

/// Each rank opens the inputs for itself.
void require_files(std::initializer_list<std::string> inputs) {
  for (std::string const& input : inputs) {
    std::error_code unknown;
    if (input == "-" || std::filesystem::is_fifo(input, unknown))
      throw usage_error(io::input_name(input) +
                        ": a stream reaches only one rank (save it to a file that all of them see)");
  }
}

MatrixFile peek(std::string const& name, io::MatrixOptions const& options) {
  return {name, io::read_matrix_header(name, options)};
}

}  // namespace

void run_apsp(ApspRequest const& request) {
  require_files({request.graph, request.sources, request.targets});
  Device const device(shared(request.placement));
  answer_apsp(request, device, shared_finder);
}

void run_solve(SolveRequest const& request) {
  require_files({request.matrix, request.right_hand_side});
  Report report(request.output, {request.matrix, request.right_hand_side});
  Device const device(shared(request.placement));
  auto const require_system = [&](io::MatrixHeader const& a, io::MatrixHeader const& b) {
    // A and its factors, with their workspace; b and x.
    double const columns = 2.25 * static_cast<double>(a.rows) + 2 * static_cast<double>(b.columns);
    require_shares(
        device,
        columns * static_cast<double>(a.rows) * (a.is_complex || b.is_complex ? 2 : 1) * sizeof(double),
        fmt::format("a system of {} equations", a.rows));
  };
  MatrixFile const a = peek(
      request.matrix, {.square = true, .on_header = [&](auto const& header) { require_system(header, {}); }});
  MatrixFile b{"", {a.header.rows, 1}};
  if (!request.right_hand_side.empty()) {
    auto const check = [&](io::MatrixHeader const& header) {
      require_fitting(a.header, header);
      require_system(a.header, header);
    };
    b = peek(request.right_hand_side, {.decimal_comma = a.header.decimal_comma, .on_header = check});
  }
  describe_system(report, request, a.header, b.header);

  double seconds = 0;
  Destination to{request.output.file, {}};
  Solution const solution =
      solve_or_explain(request, [&] { return solve_on_ranks(device, a, b, to, seconds); });
  describe_solution(report, solution, device.description(), seconds);
  if (to.written) report.add_written(*to.written);
  report.print();
}

}  // namespace semielim::cli

int main(int argc, char** argv) {
  namespace cli = semielim::cli;
  int provided = 0;
  int rank = 0;
  MPI_Comm machine = MPI_COMM_NULL;
  // That part of Open MPI 4 overflows a buffer on a long path, and only shared file pointers need it.
  setenv("OMPI_MCA_sharedfp", "^lockedfile", 0);
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &cli::this_process.in_all);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &cli::this_process.on_this_machine);
  MPI_Comm_free(&machine);
  cli::this_process.speaks = rank == 0;

  int status = 0;
  int const failure = semielim::mpi::run_guarded(
      MPI_COMM_WORLD, [&] { status = cli::run_program(cli::Subcommands::distributed, argc, argv); });
  // The launcher may kill this rank as soon as another has ended with a failure.
  std::fflush(stdout);
  MPI_Finalize();
  return failure != 0 ? failure : status;
}
