#pragma once

#include "device/solution.hpp"

namespace semielim::cli {

/// A matrix's file, and what its start says.
struct MatrixFile {
  std::string name;  ///< empty for A times all ones
  io::MatrixHeader header;
};

/// Reads the system in parts, and solves it on all the ranks. If `output` is a .npy, they write x there. For
/// any other, the first rank gets the entries of x. `seconds` gets the time between the reading and the
/// writing.
Solution solve_on_ranks(Device const& device, MatrixFile const& a, MatrixFile const& b,
                        std::string const& output, double& seconds);

}  // namespace semielim::cli
