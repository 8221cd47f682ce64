#pragma once

#include "components.hpp"

namespace semielim::detail::paths {

struct Cycle {
  std::vector<int> vertices;  ///< in order, from the lowest
  double length = 0;
  double magnitude = 0;  ///< the sum of the weights' magnitudes
};

struct Potentials {
  /// weight + of[from] − of[to] is nowhere negative. Sums of 53-bit weights need the wider significand.
  std::vector<long double> of;
  /// If it has vertices, no such potentials exist.
  Cycle negative_cycle;
};

/// Bellman–Ford, one component after another. `rounds` says that the weights are not whole numbers.
Potentials find_potentials(Pattern const& pattern, Components const& components,
                           std::span<double const> weights, bool rounds);

}  // namespace semielim::detail::paths
