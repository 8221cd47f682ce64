#pragma once

#include <semielim/io/graph.hpp>

#include "destination.hpp"

namespace semielim::cli {

/// A dense adjacency matrix that goes from its file into a matrix, without becoming a list of arcs.
struct AdjacencyFile {
  std::string name;
  std::size_t order;
  io::GraphOptions reading;
  Goal goal;
};

/// Rounding has made a cycle negative in the closure of a matrix. A search is not misled, but needs the list.
struct NeedsArcs {};

/// The computation of `apsp`, for one graph.
class PathFinder {
 public:
  virtual ~PathFinder() = default;

  /// The most arcs that a dense file of this order may have, to be read as a list. A request `suits_search`
  /// if that may take little longer than making the list.
  [[nodiscard]] virtual double most_listed(double order, bool suits_search) const = 0;

  /// Keeps the matrix for find(), and returns its graph. That has no arcs, except for the first one whose
  /// weight the goal does not allow.
  virtual io::Graph load(AdjacencyFile const& file) = 0;

  /// Throws NeedsArcs only after load().
  virtual Distances find(graph<> const& given, path_options options, selection const& chosen,
                         Destination& to) = 0;
};

}  // namespace semielim::cli
