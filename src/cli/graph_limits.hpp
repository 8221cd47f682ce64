#pragma once

#include <algorithm>

#include <semielim/sparse/tuning.hpp>

namespace semielim::cli {

/// What the path routines keep at their peak, before any method has been picked.
inline double bytes_of_graph(double vertices, double arcs, int threads) {
  constexpr double bytes_per_vertex = 150;
  constexpr double bytes_per_arc = 110;
  double const batches = threads * static_cast<double>(detail::tuning::source_bytes);
  return vertices * (bytes_per_vertex + batches) + arcs * bytes_per_arc;
}

/// The arcs that are so few for this many vertices that any process may list them.
inline double always_listed(double order) {
  return std::max(detail::tuning::listed_arcs, detail::tuning::listed_degree * order);
}

inline bool is_reliability(double weight) { return weight >= 0 && weight <= 1; }

}  // namespace semielim::cli
