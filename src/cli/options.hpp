#pragma once

#include <CLI/CLI.hpp>

#include "commands.hpp"

namespace semielim::cli {

/// Each runs its command once its options have been parsed.
void add_subcommands(CLI::App& program);

}  // namespace semielim::cli
