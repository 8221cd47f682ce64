#include "paths.hpp"

#include <semielim/paths/centrality.hpp>

#include "space.hpp"

namespace semielim::cli {

centralities find_centralities(Device const& device, graph<> const& given, Measure measure,
                               centrality_options const& options) {
  return on_space(device, [&](auto const& exec) { return centrality(exec, given, measure, options); });
}

}  // namespace semielim::cli
