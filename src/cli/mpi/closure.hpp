#pragma once

#include "device/device.hpp"
#include "grid_peers.hpp"
#include "paths/engine.hpp"

namespace semielim::cli {

/// The closure of a matrix of coded weights that is dealt to the ranks. Every call is collective.
class SharedClosure {
 public:
  virtual ~SharedClosure() = default;

  /// Closes the network's arcs, or else a `share` of coded weights where it lies. Throws no_closure.
  static std::unique_ptr<SharedClosure> of(Device const& device, GridPeers const& peers,
                                           detail::paths::Network const& network,
                                           std::optional<std::span<double>> share);

  /// It answers for the sources of the last fetch().
  virtual std::unique_ptr<detail::paths::Engine> engine(detail::Threads const& threads) = 0;

  /// Brings the rows of sources[r] to rank r.
  virtual void fetch(std::vector<std::span<int const>> const& sources) = 0;
};

}  // namespace semielim::cli
