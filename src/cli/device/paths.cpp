#include "paths.hpp"

#include <semielim/paths/centrality.hpp>

#include "block.hpp"
#include "space.hpp"

namespace semielim::cli {

Distances find_distances(Device const& device, graph<> const& given, path_options const& options,
                         selection const& chosen, RowVisitor const& visit) {
  return on_space(device, [&](auto const& exec) {
    path_solver const solver(exec, given, options);
    return Distances{solver.plan(), visit ? solver.for_each_block(chosen, std::bind_front(visit_block, visit))
                                          : solver.statistics(chosen)};
  });
}

centralities find_centralities(Device const& device, graph<> const& given, Measure measure,
                               centrality_options const& options) {
  return on_space(device, [&](auto const& exec) { return centrality(exec, given, measure, options); });
}

}  // namespace semielim::cli
