#pragma once

#include <semielim/io/graph.hpp>

#include "npy_file.hpp"

namespace semielim::cli {

/// A dense adjacency matrix that goes from its file to the ranks without becoming a list of arcs.
struct AdjacencyFile {
  std::string name;
  std::size_t order;
  /// If it can be read in parts. Otherwise every rank reads all of it, and keeps its own entries.
  std::optional<NpyFile> npy;
  io::GraphOptions reading;
};

}  // namespace semielim::cli
