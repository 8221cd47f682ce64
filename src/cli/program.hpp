#pragma once

#include <exception>

namespace semielim::cli {

enum class Subcommands { all, distributed };

/// Parses the arguments and runs a subcommand. Returns the exit status, or throws what report_failure takes.
int run_program(Subcommands offered, int argc, char** argv);

/// Prints the message, and returns the exit status.
int report_failure(std::exception_ptr const& failure);

}  // namespace semielim::cli
