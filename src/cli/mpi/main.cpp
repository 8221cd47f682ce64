#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <variant>

#include <fmt/format.h>
#include <semielim/mpi/guard.hpp>

#include "apsp.hpp"
#include "distances.hpp"
#include "program.hpp"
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

void require_shares(Device const& device, double bytes, std::string const& purpose) {
  double const here = bytes / this_process.in_all * this_process.on_this_machine;
  device.require_room(device.is_host() ? here : bytes / this_process.in_all, here,
                      fmt::format("this machine's share of {}", purpose));
}

/// `check` is as MatrixOptions::on_header.
MatrixFile peek(std::string const& name, io::MatrixOptions options,
                std::function<void(io::MatrixHeader const&)> const& check) {
  struct Enough {};
  MatrixFile file{name, {}};
  options.on_header = [&](io::MatrixHeader const& header) {
    check(file.header = header);
    throw Enough{};
  };
  try {
    io::visit_matrix(name, options, [](auto /*entries*/) {});
  } catch (Enough const&) {  // NOLINT(bugprone-empty-catch)
  }
  return file;
}

/// An adjacency matrix can go from its file to the ranks if nothing has to be done to it first.
bool is_taken_as_it_is(ApspRequest const& request) {
  io::GraphOptions const& reading = request.reading;
  return request.goal == Goal::shortest && !request.predecessors && !reading.undirected &&
         !reading.unweighted && (reading.from + reading.to + reading.weight + reading.along).empty() &&
         (request.method == Method::automatic || request.method == Method::dense);
}

/// The graph with its arcs, unless it is a matrix to deal to the ranks.
std::variant<io::Graph, AdjacencyFile> open_graph(std::string const& name, io::GraphOptions const& reading) {
  // A smaller matrix takes little memory as a list of arcs, whose decimals are summed exactly.
  constexpr std::size_t least_streamed = 1000;
  if (auto const npy = NpyFile::open(name);
      npy && !npy->is_complex && npy->header.rows == npy->header.columns && npy->header.rows > 0)
    return AdjacencyFile{name, npy->header.rows, npy, reading};
  struct Large {
    std::size_t order;
  };
  io::GraphOptions stopping = reading;
  stopping.on_dense = [](io::Graph const& graph) -> io::DenseVisitor {
    if (graph.vertices >= least_streamed) throw Large{graph.vertices};
    return {};
  };
  try {
    return io::read_graph(name, stopping);
  } catch (Large const& matrix) {
    return AdjacencyFile{name, matrix.order, std::nullopt, reading};
  }
}

io::Graph deal(Device const& device, AdjacencyFile const& file, SharedDistances& distances) {
  auto const n = static_cast<double>(file.order);
  require_shares(device, 1.25 * n * n * sizeof(double),
                 fmt::format("the distance matrix of {} vertices", file.order));
  return distances.load(file, [&](double arcs) {
    return bytes_of_graph(n, arcs, device.hardware().threads) * this_process.on_this_machine <
           io::available_memory();
  });
}

}  // namespace

void run_apsp(ApspRequest const& request) {
  require_files({request.graph, request.sources, request.targets});
  Device const device(shared(request.placement));
  if (is_taken_as_it_is(request)) {
    SharedDistances distances(device);
    auto const load = [&](io::GraphOptions const& reading) {
      auto opened = open_graph(request.graph, reading);
      auto const* const file = std::get_if<AdjacencyFile>(&opened);
      return file != nullptr ? deal(device, *file, distances) : std::get<io::Graph>(std::move(opened));
    };
    try {
      return answer_apsp(request, device, std::bind_front(&SharedDistances::find, &distances), load);
    } catch (NeedsArcs const&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  SharedDistances distances(device);
  answer_apsp(request, device, std::bind_front(&SharedDistances::find, &distances));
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
  MatrixFile const a =
      peek(request.matrix, {.square = true}, [&](auto const& header) { require_system(header, {}); });
  MatrixFile b{"", {a.header.rows, 1}};
  if (!request.right_hand_side.empty()) {
    b = peek(request.right_hand_side, {.decimal_comma = a.header.decimal_comma}, [&](auto const& header) {
      require_fitting(a.header, header);
      require_system(a.header, header);
    });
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
  MPI_Finalize();
  return failure != 0 ? failure : status;
}
