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
Potentials find_potentials(Arcs const& arcs, Components const& components, bool rounds);

/// Of an arc, given the potentials of its ends.
inline double reduced_cost(double weight, long double from, long double to) {
  return std::max(0.0, static_cast<double>(weight + (from - to)));
}

}  // namespace semielim::detail::paths
