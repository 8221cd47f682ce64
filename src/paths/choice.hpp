#pragma once

#include <memory>

#include <semielim/sparse/structure.hpp>

#include "network.hpp"

namespace semielim::detail::paths {

enum class Algorithm { closure, elimination, flood, spread, relaxation, dijkstra };

struct Resources {
  int threads;
  double memory;
  double device_memory;  ///< 0 without a device
  int ranks = 1;         ///< that have as much each, and share a closure
};

struct Choice {
  Algorithm algorithm;
  bool on_device = false;
  double sources = 0;
  double device_memory = 0;
  std::shared_ptr<sparse::Structure const> structure{};

  void describe(path_plan& plan) const;
};

/// The algorithm with the least estimated time, among those of the method. `known` is the structure of this
/// pattern, if an earlier choice has one. Throws std::length_error if none fits in memory.
Choice choose(Network const& network, Method method, double sources, Resources const& resources,
              std::shared_ptr<sparse::Structure const> known);

}  // namespace semielim::detail::paths
