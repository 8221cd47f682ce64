#pragma once

#include "destination.hpp"
#include "device/solution.hpp"

namespace semielim::cli {

/// A matrix's file, and what its start says.
struct MatrixFile {
  std::string name;  ///< empty for A times all ones
  io::MatrixHeader header;
};

/// Reads the system in parts, solves it on all the ranks, and writes x if `to` names a file. The result has
/// no entries. `seconds` gets the time between the reading and the writing.
Solution solve_on_ranks(Device const& device, MatrixFile const& a, MatrixFile const& b, Destination& to,
                        double& seconds);

}  // namespace semielim::cli
