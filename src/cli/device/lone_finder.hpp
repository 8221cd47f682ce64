#pragma once

#include <memory>

#include "path_finder.hpp"

namespace semielim::cli {

/// For one process. The device must outlive it.
std::unique_ptr<PathFinder> lone_finder(Device const& device);

}  // namespace semielim::cli
