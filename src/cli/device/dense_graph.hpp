#pragma once

// For the sources that see Kokkos only.

#include <semielim/paths/solver.hpp>

#include "graph_limits.hpp"
#include "path_finder.hpp"
#include "paths/dense_network.hpp"

namespace semielim::cli {

/// Whether no arc may have this weight.
inline bool is_refused(Goal goal, double weight) {
  return goal == Goal::reliable && weight != HUGE_VAL && !is_reliability(weight);
}

/// This process's share of an adjacency matrix, from its file to its closure. Every call is collective.
class DenseGraph {
 public:
  /// The peers must outlive it.
  DenseGraph(Device const& device, AdjacencyFile file, detail::paths::Peers const& peers);

  /// Goes through the whole file, and keeps the entries of the share. Returns as PathFinder::load.
  io::Graph read();
  /// In the place of that, once the caller has filled the share with the entries of this graph.
  void take_as(io::Graph const& graph);

  [[nodiscard]] detail::paths::WeightMatrix const& matrix() const { return matrix_; }

  /// Hands `visit`, unless it is empty, the rows of predecessors. It must come before close().
  void trace(selection const& chosen, RowVisitor const& visit,
             std::function<void(std::int64_t done, std::int64_t total)> const& progress);

  /// Closes the matrix where it lies. Throws NeedsArcs.
  detail::paths::Solver close(path_options const& options,
                              detail::paths::Cooperation const* others = nullptr);

 private:
  detail::paths::DenseNetwork const& coded();

  AdjacencyFile file_;
  detail::paths::Place place_;
  detail::paths::WeightMatrix matrix_;
  detail::paths::Meaning meaning_;
  std::optional<detail::paths::DenseNetwork> coded_;
};

}  // namespace semielim::cli
