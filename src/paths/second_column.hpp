#pragma once

#include <semielim/paths/solver.hpp>

#include "engine.hpp"

namespace semielim::detail::paths {

/// Sums the second column along the best paths. Where both columns are small whole numbers, one weight holds
/// the first in its high bits and the second in its low ones, so that the fastest method serves. Otherwise
/// each source takes a search.
class SecondColumn {
 public:
  SecondColumn(Place const& place, Network const& network, path_options const& options);

  /// query.values is on the host.
  void run(Query const& query) const;

  [[nodiscard]] bool searches() const { return !packed_; }

 private:
  Place place_;
  Network const& network_;
  double radix_ = 1;
  std::optional<Solver> packed_;
};

}  // namespace semielim::detail::paths
