#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include <CLI/CLI.hpp>
#include <semielim/core/errors.hpp>
#include <semielim/io/table.hpp>

#include "options.hpp"
#include "version.hpp"

namespace semielim::cli {
namespace {

enum ExitStatus { answered = 0, failed = 1, bad_input = 2, has_no_answer = 3 };

ExitStatus run(int argc, char** argv) {
  CLI::App program("Shortest paths and linear systems by elimination", "semielim");
  program.set_version_flag("--version", "semielim " SEMIELIM_VERSION);
  program.require_subcommand(0, 1);
  program.footer(
      "`semielim SUBCOMMAND --help` has its options, and examples.\nExit status: 0 an answer, 2 bad input or "
      "usage, 3 no answer exists.");
  add_subcommands(program);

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
