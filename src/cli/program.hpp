#pragma once

namespace semielim::cli {

enum class Subcommands { all, distributed };

/// Parses the arguments and runs a subcommand. Returns the exit status, or throws for io::report_error.
int run_program(Subcommands offered, int argc, char** argv);

}  // namespace semielim::cli
