#pragma once

#include <span>

#include <semielim/paths/measures.hpp>
#include <semielim/sparse/graph.hpp>

#include "device.hpp"

namespace semielim::cli {

struct Distances {
  path_plan plan;
  path_statistics statistics;
};

/// Takes whole rows of the values, and of the second column if there is one.
using RowVisitor = std::function<void(std::span<double const> values, std::span<double const> second)>;

centralities find_centralities(Device const& device, graph<> const& given, Measure measure,
                               centrality_options const& options);

}  // namespace semielim::cli
