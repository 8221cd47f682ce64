#pragma once

#include <memory>

#include "adjacency_file.hpp"
#include "destination.hpp"

namespace semielim::cli {

/// A matrix has negative entries, and is small enough to be read as a list of arcs, from which its cycles can
/// be judged exactly.
struct NeedsArcs {};

/// The paths of one graph, on all the ranks. They take the sources in turns, and share the matrix if the
/// method is a closure.
class SharedDistances {
 public:
  explicit SharedDistances(Device const& device);
  ~SharedDistances();

  /// Deals an adjacency matrix to the ranks. Returns its graph, without the arcs, which find() then expects.
  /// `fits` tells whether this rank could hold them all.
  io::Graph load(AdjacencyFile const& file, std::function<bool(double arcs)> const& fits);

  Distances find(graph<> const& given, path_options options, selection const& chosen, Destination& to);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace semielim::cli
