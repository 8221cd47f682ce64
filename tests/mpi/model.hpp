#pragma once

// Bounds on what the busiest rank of an s × s grid sends or receives, for order n and panels of b columns,
// whose pivot rows go in `pieces` on each side of the panel. The tests hold the library to them, and the
// projection in perf/ is made from them. The roots of the broadcasts take turns, so the words have no factor
// log s.

#include <cmath>

namespace semielim::model {

struct Cost {
  double messages;
  double words;
};

/// Of a binomial tree.
inline double rounds(double ranks) { return std::ceil(std::log2(ranks)); }

/// Each panel broadcasts its tile, itself, and its pivot rows: for the next panel, on the right and on the
/// left.
inline Cost closure(double n, double b, double s, double pieces) {
  return {n / b * (3 + 2 * pieces) * rounds(s), 2 * n * n / s + n * b};
}

/// With tournament pivoting. Each panel has an election, and broadcasts itself and its pivot rows. Its swaps
/// take s − 1 messages: in itself, in the next panel, on the right, and at the end on the left.
inline Cost lu(double n, double b, double s, double pieces) {
  return {n / b * ((3 + pieces) * rounds(s) + (2 + 2 * pieces) * (s - 1)),
          (1 + 2 / s) * n * n / s + rounds(s) * n * b};
}

}  // namespace semielim::model
