#pragma once

#include "network.hpp"
#include "potentials.hpp"
#include "weight_matrix.hpp"

namespace semielim::detail::paths {

/// What the entries of an adjacency matrix stand for.
struct Meaning {
  bool directed = true;
  bool zeros_are_arcs = false;  ///< off the diagonal
  bool unweighted = false;
};

/// A Network whose arcs stay in a matrix, where they are recoded. Every call is collective.
struct DenseNetwork {
  /// The entries must be ∞ or finite, and allowed by the goal. Throws as Network does.
  DenseNetwork(WeightMatrix const& weights, Goal goal, Meaning meaning);

  /// What a search pays for an arc.
  [[nodiscard]] double cost(int u, int v, double weight) const {
    return is_signed() && weight != infinity ? reduced_cost(weight, potentials[u], potentials[v]) : weight;
  }
  [[nodiscard]] bool is_signed() const { return !potentials.empty(); }

  WeightMatrix const& matrix;
  Network network;  ///< with no arcs in its lists
  /// If some of the coded weights are negative.
  std::vector<long double> potentials;
};

/// No cheapest path costs more.
double bound_on_paths(DenseNetwork const& dense, bool symmetric);

/// Calls visit(before) for one source after another, where before[v] is as in path_solver::predecessors.
void trace_dense(DenseNetwork const& dense, std::span<int const> sources,
                 std::function<void(std::span<int const> before)> const& visit);

}  // namespace semielim::detail::paths
