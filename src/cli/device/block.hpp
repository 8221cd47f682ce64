#pragma once

#include <semielim/paths/solver.hpp>

#include "paths.hpp"
#include "space.hpp"

namespace semielim::cli {

inline detail::paths::Place place_of(Device const& device) {
  return on_space(device, [](auto const& exec) { return detail::paths::Place(exec); });
}

/// Predecessors take the place of the values, and count from 1 as a file's vertices do.
inline void visit_block(RowVisitor const& visit, path_block const& block) {
  std::span<double const> const second(block.second.data(), block.second.size());
  if (block.predecessors.empty()) return visit({block.values.data(), block.values.size()}, second);
  std::vector<double> positions(block.predecessors.begin(), block.predecessors.end());
  for (double& position : positions) ++position;
  visit(positions, second);
}

}  // namespace semielim::cli
