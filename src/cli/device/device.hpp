#pragma once

// The headers of this folder are free of Kokkos, and its sources are the only ones in the program that use
// it.

#include <string>
#include <string_view>

namespace semielim::cli {

/// Keeps Kokkos running. Everything else in this folder needs one, and its results must not outlive it.
class Device {
 public:
  Device();
  Device(Device const&) = delete;
  Device& operator=(Device const&) = delete;
  ~Device();

  /// Where the work runs: the back end, and its threads or its GPU.
  [[nodiscard]] std::string description() const;
};

/// Throws io::memory_error unless `bytes` fit where the work runs and, if that is not the host,
/// `mirror_bytes` fit on the host.
void require_room(double bytes, double mirror_bytes, std::string_view purpose);

}  // namespace semielim::cli
