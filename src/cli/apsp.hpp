#pragma once

#include <memory>

#include "commands.hpp"
#include "path_finder.hpp"

namespace semielim::cli {

using MakeFinder = std::unique_ptr<PathFinder> (*)(Device const&);

/// Everything of `apsp` but the computation.
void answer_apsp(ApspRequest const& request, Device const& device, MakeFinder make_finder);

}  // namespace semielim::cli
