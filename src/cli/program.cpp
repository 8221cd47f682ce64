#include "program.hpp"

#include <csignal>
#include <cstdio>
#include <exception>
#include <iostream>
#include <new>

#include <CLI/CLI.hpp>
#include <semielim/core/errors.hpp>
#include <semielim/io/table.hpp>

#include "options.hpp"
#include "version.hpp"

namespace semielim::cli {
namespace {

enum ExitStatus { answered = 0, failed = 1, bad_input = 2, has_no_answer = 3 };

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
      return bad_input;
    }
  } catch (CLI::ParseError const& error) {
    if (program.exit(error, this_process.speaks ? std::cout : silent, err) != 0) return bad_input;
  }
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return answered;
  return complain("standard output cannot be written", bad_input);
}

int report_failure(std::exception_ptr const& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (no_answer const& error) {
    return complain(error.what(), has_no_answer);
  } catch (io::file_error const& error) {
    return complain(error.what(), bad_input);
  } catch (io::memory_error const& error) {
    return complain(error.what(), bad_input);
  } catch (usage_error const& error) {
    return complain(error.what(), bad_input);
  } catch (std::bad_alloc const&) {
    return complain("memory ran out (take a part of the problem, or a machine with more)", bad_input);
  } catch (std::exception const& error) {
    return complain(error.what(), failed);
  }
}

}  // namespace semielim::cli
