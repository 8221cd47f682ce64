#pragma once

#include <cstddef>
#include <vector>

#include "network.hpp"

namespace semielim::cli {

struct Cycle {
  /// In the order of travel, from the lowest.
  std::vector<std::size_t> vertices;
  double length = 0;
  /// The sum of the weights' magnitudes, which sets the scale of any rounding in them.
  double magnitude = 0;
};

/// A cycle of negative length, by Bellman–Ford. It has no vertices if there is none.
Cycle find_negative_cycle(Network const& network);

}  // namespace semielim::cli
