#include "program.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <system_error>

#include <CLI/CLI.hpp>
#include <semielim/io/failure.hpp>
#include <semielim/io/table.hpp>

#include "options.hpp"
#include "version.hpp"

namespace semielim::cli {
namespace {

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

}  // namespace

int run_program(Subcommands offered, int argc, char** argv) {
  char const* const name = offered == Subcommands::all ? "semielim" : "semielim-mpi";
  handle_signals();
  CLI::App program("Shortest paths and linear systems by elimination", name);
  program.set_version_flag("--version", "semielim " SEMIELIM_VERSION);
  program.require_subcommand(0, 1);
  program.footer(
      "`" + std::string(name) +
      " SUBCOMMAND --help` has its options, and examples.\nExit status: 0 an answer, 2 bad input or "
      "usage, 3 no answer exists.");
  add_subcommands(program, offered);

  std::ostream silent(nullptr);
  std::ostream& err = this_process.speaks ? std::cerr : silent;
  try {
    program.parse(argc, argv);
    if (program.get_subcommands().empty()) {
      err << program.help();
      return io::bad_input;
    }
  } catch (CLI::ParseError const& error) {
    if (program.exit(error, this_process.speaks ? std::cout : silent, err) != 0) return io::bad_input;
  }
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return io::answered;
  throw io::file_error("standard output", "cannot be written: " + std::generic_category().message(errno));
}

}  // namespace semielim::cli
