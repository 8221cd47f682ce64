#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include <CLI/CLI.hpp>
#include <semielim/core/errors.hpp>
#include <semielim/io/table.hpp>

#include "commands.hpp"
#include "version.hpp"

namespace semielim::cli {
namespace {

enum ExitStatus { answered = 0, failed = 1, bad_input = 2, has_no_answer = 3 };

void add_json(CLI::App& command, Output& output) {
  command.add_flag("--json", output.json, "Print the summary as JSON");
}

CLI::Option* add_output(CLI::App& command, Output& output, std::string const& what) {
  add_json(command, output);
  return command
      .add_option("-o,--output", output.file,
                  "Write " + what + " to .npy, .csv or .mtx, or a heat map to .png")
      ->type_name("FILE");
}

void add_placement(CLI::App& command, Placement& placement) {
  // The most that Kokkos 3.4 takes.
  constexpr int most_threads = 512;
  command
      .add_option("--threads", placement.threads, "Threads on the host; by default OMP_NUM_THREADS, or all")
      ->type_name("N")
      ->check(CLI::Range(1, most_threads));
  command
      .add_option("--device", placement.device,
                  "Where the work runs; auto is the GPU in a build that has one")
      ->type_name("NAME")
      ->check(CLI::IsMember({"auto", "host", "gpu"}));
}

void add_graph(CLI::App& command, std::string& file, io::GraphOptions& options) {
  command
      .add_option("GRAPH", file,
                  "An edge list (CSV, TSV, SNAP, KONECT), Matrix Market, DIMACS .gr, TNTP, or a matrix as "
                  ".npy or CSV; gzipped or not; - for standard input")
      ->required()
      ->type_name("FILE");
  command.add_flag("--undirected", options.undirected, "Every arc can be crossed both ways");
  auto* const unweighted = command.add_flag("--unweighted", options.unweighted, "Every arc weighs 1");
  command.add_option("--weight", options.weight, "Column of the weights: a heading, or a position from 1")
      ->type_name("COL")
      ->excludes(unweighted);
  command.add_option("--from", options.from, "Column where the arcs start")->type_name("COL");
  command.add_option("--to", options.to, "Column where the arcs end")->type_name("COL");
  command.add_flag("--matrix", options.matrix,
                   "The table is an adjacency matrix, though it could be an edge list");
}

void add_apsp(CLI::App& program, ApspRequest& request) {
  auto& command = *program.add_subcommand("apsp", "Shortest distances between all pairs of vertices");
  add_graph(command, request.graph, request.reading);
  command.add_option("--method", "dense: Floyd-Warshall on the whole matrix, which is what auto picks")
      ->type_name("NAME")
      ->check(CLI::IsMember({"auto", "dense"}));
  auto* const output = add_output(command, request.output, "the distances");
  command
      .add_flag("--pairs", request.output.pairs,
                "Write the CSV as from,to,distance rows, and not as a matrix")
      ->needs(output);
  add_placement(command, request.placement);
  command.footer(
      "Examples:\n"
      "  semielim apsp towns.txt --undirected -o minutes.csv\n"
      "  semielim apsp tube.csv --weight time --pairs -o journeys.csv\n"
      "  semielim apsp Anaheim_net.tntp -o times.png\n"
      "  xzcat roads.gr.xz | semielim apsp - --json");
  command.callback([&] { run_apsp(request); });
}

void add_solve(CLI::App& program, SolveRequest& request) {
  auto& command = *program.add_subcommand("solve", "Solve A x = b, and say how good x is");
  command
      .add_option(
          "MATRIX", request.matrix,
          "A: square, real or complex, as Matrix Market, .npy or CSV; gzipped or not; - for standard input")
      ->required()
      ->type_name("FILE");
  command
      .add_option("RHS", request.right_hand_side, "b, one or more columns; without it, b is A times all ones")
      ->type_name("FILE");
  add_output(command, request.output, "x");
  add_placement(command, request.placement);
  command.footer(
      "Examples:\n"
      "  semielim solve A.mtx b.mtx -o x.npy\n"
      "  semielim solve A.csv b.csv -o x.csv\n"
      "  semielim solve A.mtx.gz --threads 4 --json");
  command.callback([&] { run_solve(request); });
}

void add_info(CLI::App& program, InfoRequest& request) {
  auto& command =
      *program.add_subcommand("info", "The back ends, threads, vectors and GPU that this build uses");
  add_json(command, request.output);
  add_placement(command, request.placement);
  command.footer("Examples:\n  semielim info\n  semielim info --threads 4 --json");
  command.callback([&] { run_info(request); });
}

ExitStatus run(int argc, char** argv) {
  CLI::App program("Shortest paths and linear systems by elimination", "semielim");
  program.set_version_flag("--version", "semielim " SEMIELIM_VERSION);
  program.require_subcommand(0, 1);
  program.footer(
      "`semielim SUBCOMMAND --help` has its options, and examples.\nExit status: 0 an answer, 2 bad input or "
      "usage, 3 no answer exists.");
  ApspRequest apsp;
  SolveRequest solve;
  InfoRequest info;
  add_apsp(program, apsp);
  add_solve(program, solve);
  add_info(program, info);

  try {
    program.parse(argc, argv);
  } catch (CLI::ParseError const& error) {
    return program.exit(error) == 0 ? answered : bad_input;
  }
  if (!program.get_subcommands().empty()) return answered;
  std::fputs(program.help().c_str(), stderr);
  return bad_input;
}

void end_tidily(int signal) {
  io::remove_drafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_signals() {
  // A limit on file size then shows as a failed write, with a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  for (int const signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, end_tidily);
  }
}

ExitStatus complain(char const* message, ExitStatus status) {
  std::fprintf(stderr, "%s\n", message);
  return status;
}

}  // namespace
}  // namespace semielim::cli

int main(int argc, char** argv) {
  namespace cli = semielim::cli;
  cli::handle_signals();
  try {
    auto const status = cli::run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    return cli::complain("standard output cannot be written", cli::bad_input);
  } catch (semielim::no_answer const& error) {
    return cli::complain(error.what(), cli::has_no_answer);
  } catch (semielim::io::file_error const& error) {
    return cli::complain(error.what(), cli::bad_input);
  } catch (semielim::io::memory_error const& error) {
    return cli::complain(error.what(), cli::bad_input);
  } catch (cli::usage_error const& error) {
    return cli::complain(error.what(), cli::bad_input);
  } catch (std::bad_alloc const&) {
    return cli::complain("memory ran out (take a part of the problem, or a machine with more)",
                         cli::bad_input);
  } catch (std::exception const& error) {
    return cli::complain(error.what(), cli::failed);
  }
}
