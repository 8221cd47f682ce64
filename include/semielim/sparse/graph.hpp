#pragma once

#include <vector>

namespace semielim {

/// Vertices count from 0.
template <class T = double>
struct arc {
  int from;
  int to;
  T weight;
};

/// A list of arcs. Loops and parallel arcs are allowed, and combine by the semiring's ⊕.
template <class T = double>
struct graph {
  int vertices = 0;
  std::vector<arc<T>> arcs{};
  /// When false, each arc can be crossed both ways.
  bool directed = true;
  /// Vertices at which a path may start or end, but which it may not cross.
  std::vector<int> uncrossable{};
  /// Nothing, or a number for each arc that is summed along the best paths.
  std::vector<double> second{};
};

}  // namespace semielim
