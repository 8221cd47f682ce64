#include "paths.hpp"

#include <semielim/paths/centrality.hpp>
#include <semielim/paths/solver.hpp>

#include "space.hpp"

namespace semielim::cli {

Distances find_distances(Device const& device, graph<> const& given, path_options const& options,
                         selection const& chosen, RowVisitor const& visit) {
  auto const visit_block = [&](path_block const& block) {
    visit({block.values.data(), block.values.size()}, {block.second.data(), block.second.size()});
  };
  return on_space(device, [&](auto const& exec) {
    path_solver const solver(exec, given, options);
    return Distances{solver.plan(),
                     visit ? solver.for_each_block(chosen, visit_block) : solver.statistics(chosen)};
  });
}

centralities find_centralities(Device const& device, graph<> const& given, Measure measure,
                               centrality_options const& options) {
  return on_space(device, [&](auto const& exec) { return centrality(exec, given, measure, options); });
}

}  // namespace semielim::cli
