#pragma once

#include "destination.hpp"
#include "graph_input.hpp"

namespace semielim::cli {

using FindDistances =
    std::function<Distances(graph<> const&, path_options const&, selection const&, Destination&)>;

/// Everything of `apsp` but the computation.
void answer_apsp(ApspRequest const& request, Device const& device, FindDistances const& find,
                 GraphReader const& reader = {});

}  // namespace semielim::cli
