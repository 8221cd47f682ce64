#pragma once

// Centralities as NetworkX defines them by default, with the weights as lengths.

#include <semielim/paths/options.hpp>

namespace semielim {

enum class Measure {
  closeness,     ///< r² / ((n − 1) · the sum of the distances from the r other vertices that reach it), or 0
  harmonic,      ///< the sum of 1 / distance over the vertices that reach it at a distance other than 0
  eccentricity,  ///< the largest distance to a vertex that it reaches, itself included
  betweenness,   ///< the shares of the shortest paths that cross it, over (n − 1)(n − 2)
  arc_betweenness  ///< the shares that use an arc, over n (n − 1); lightest parallel arcs share equally
};

struct centrality_options {
  /// For the measures that need distances. The goal must be `shortest`.
  path_options paths{};
  /// When false, a betweenness is the plain sum of the shares, over unordered pairs if the graph is
  /// undirected.
  bool normalised = true;
};

struct centralities {
  /// One for each vertex, or for each of the graph's arcs.
  std::vector<double> values;
  path_plan plan;
};

}  // namespace semielim
