#pragma once

#include <memory>

#include "path_finder.hpp"

namespace semielim::cli {

/// For all the ranks. They take the sources in turns, and share the matrix if the method is a closure. The
/// device must outlive it.
std::unique_ptr<PathFinder> shared_finder(Device const& device);

}  // namespace semielim::cli
