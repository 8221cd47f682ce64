#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include <CLI/CLI.hpp>
#include <semielim/core/errors.hpp>

#include "commands.hpp"
#include "version.hpp"

namespace semielim::cli {
namespace {

enum ExitStatus { answered = 0, failed = 1, bad_input = 2, has_no_answer = 3 };

void add_output(CLI::App& command, Output& output, std::string const& what) {
  command.add_option("-o,--output", output.file, "Write " + what + " to a .npy, .csv or .mtx file")
      ->type_name("FILE");
  command.add_flag("--json", output.json, "Print the summary as JSON");
}

void add_graph(CLI::App& command, std::string& file, io::GraphOptions& options) {
  command.add_option("GRAPH", file, "Matrix Market, DIMACS .gr, or an edge list")
      ->required()
      ->type_name("FILE");
  command.add_flag("--undirected", options.undirected, "Every arc can be crossed both ways");
  auto* const unweighted = command.add_flag("--unweighted", options.unweighted, "Every arc weighs 1");
  command.add_option("--weight", options.weight, "Column of the weights: a heading, or a position from 1")
      ->type_name("COL")
      ->excludes(unweighted);
  command.add_option("--from", options.from, "Column where the arcs start")->type_name("COL");
  command.add_option("--to", options.to, "Column where the arcs end")->type_name("COL");
}

void add_apsp(CLI::App& program, ApspRequest& request) {
  auto& command = *program.add_subcommand("apsp", "Shortest distances between all pairs of vertices");
  add_graph(command, request.graph, request.reading);
  command.add_option("--method", "dense: Floyd-Warshall on the whole matrix, which is what auto picks")
      ->type_name("NAME")
      ->check(CLI::IsMember({"auto", "dense"}));
  add_output(command, request.output, "the distances");
  command.footer(
      "Examples:\n"
      "  semielim apsp towns.txt --undirected -o minutes.csv\n"
      "  semielim apsp roads.gr --json");
  command.callback([&] { run_apsp(request); });
}

void add_solve(CLI::App& program, SolveRequest& request) {
  auto& command = *program.add_subcommand("solve", "Solve A x = b, and say how good x is");
  command.add_option("MATRIX", request.matrix, "A, in Matrix Market: square, real or complex")
      ->required()
      ->type_name("FILE");
  command
      .add_option("RHS", request.right_hand_side, "b, one or more columns; without it, b is A times all ones")
      ->type_name("FILE");
  add_output(command, request.output, "x");
  command.footer(
      "Examples:\n"
      "  semielim solve A.mtx b.mtx -o x.npy\n"
      "  semielim solve A.mtx --json");
  command.callback([&] { run_solve(request); });
}

ExitStatus run(int argc, char** argv) {
  CLI::App program("Shortest paths and linear systems by elimination", "semielim");
  program.set_version_flag("--version", "semielim " SEMIELIM_VERSION);
  program.require_subcommand(0, 1);
  program.footer("Exit status: 0 an answer, 2 bad input or usage, 3 no answer exists.");
  ApspRequest apsp;
  SolveRequest solve;
  add_apsp(program, apsp);
  add_solve(program, solve);

  try {
    program.parse(argc, argv);
  } catch (CLI::ParseError const& error) {
    return program.exit(error) == 0 ? answered : bad_input;
  }
  if (!program.get_subcommands().empty()) return answered;
  std::fputs(program.help().c_str(), stderr);
  return bad_input;
}

ExitStatus complain(char const* message, ExitStatus status) {
  std::fprintf(stderr, "%s\n", message);
  return status;
}

}  // namespace
}  // namespace semielim::cli

int main(int argc, char** argv) {
  namespace cli = semielim::cli;
  // A limit on file size then shows as a failed write, with a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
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
  } catch (std::bad_alloc const&) {
    return cli::complain("memory ran out (take a part of the problem, or a machine with more)",
                         cli::bad_input);
  } catch (std::exception const& error) {
    return cli::complain(error.what(), cli::failed);
  }
}
