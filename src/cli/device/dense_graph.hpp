#pragma once

// For the sources that see Kokkos only.

#include <semielim/paths/solver.hpp>

#include "npy_file.hpp"
#include "path_finder.hpp"
#include "paths/dense_network.hpp"

namespace semielim::cli {

/// This process's share of an adjacency matrix, from its file to its closure. Every call is collective.
class DenseGraph {
 public:
  /// The peers must outlive it.
  DenseGraph(Device const& device, AdjacencyFile file, detail::paths::Peers const& peers);

  /// Fills the share, row by row, with the entries of a real array. It may decline, and return false.
  using NpyReader = std::function<bool(NpyFile const&, std::span<double> share)>;

  /// Returns as PathFinder::load. Unless `in_parts` takes the file, every process goes through all of it.
  io::Graph read(NpyReader const& in_parts);

  [[nodiscard]] std::span<double> share() const { return matrix_.share(); }

  /// Hands `visit`, unless it is empty, the rows of predecessors. It must come before close().
  void trace(selection const& chosen, RowVisitor const& visit,
             std::function<void(std::int64_t done, std::int64_t total)> const& progress);

  /// Closes the matrix where it lies. Throws NeedsArcs.
  detail::paths::Solver close(path_options const& options,
                              detail::paths::Cooperation const* others = nullptr);

 private:
  [[nodiscard]] bool is_refused(double entry) const;
  io::Graph read_whole();
  detail::paths::DenseNetwork const& coded();

  AdjacencyFile file_;
  detail::paths::Place place_;
  detail::paths::WeightMatrix matrix_;
  detail::paths::Meaning meaning_;
  std::optional<detail::paths::DenseNetwork> coded_;
};

}  // namespace semielim::cli
