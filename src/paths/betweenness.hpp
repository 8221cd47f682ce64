#pragma once

#include <semielim/paths/centrality.hpp>

namespace semielim::detail::paths {

centralities betweenness(Place const& place, graph<> const& given, bool of_arcs,
                         centrality_options const& options);

}  // namespace semielim::detail::paths
