#pragma once

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "program.hpp"

namespace semielim::cli {

/// Each runs its command once its options have been parsed.
void add_subcommands(CLI::App& program, Subcommands offered);

}  // namespace semielim::cli
