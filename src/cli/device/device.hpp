#pragma once

// The headers of this folder, but for block.hpp, dense_graph.hpp and space.hpp, are free of Kokkos, and its
// sources are the only ones in the program that use it.

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace semielim::cli {

/// Where the user wants the work to run.
struct Placement {
  /// 0 leaves it to Kokkos, which reads OMP_NUM_THREADS.
  int threads = 0;
  /// `auto`, `host` or `gpu`.
  std::string device = "auto";
};

/// A request that this build cannot meet.
class usage_error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// What this build and this machine offer.
struct Hardware {
  std::string kokkos_version;
  std::string host_back_end;
  int threads = 0;
  std::string instruction_set;
  int vector_bits = 0;
  /// Empty in a build for the host alone.
  std::string gpu_back_end;
  std::string gpu;
  std::size_t gpu_bytes = 0;
};

/// Keeps Kokkos running. Everything else in this folder needs one, and its results must not outlive it.
class Device {
 public:
  explicit Device(Placement const& placement);
  Device(Device const&) = delete;
  Device& operator=(Device const&) = delete;
  ~Device();

  [[nodiscard]] bool is_host() const { return is_host_; }
  [[nodiscard]] Hardware hardware() const;
  /// Where the work runs: the back end, and its threads or its GPU.
  [[nodiscard]] std::string description(bool may_use_gpu = true) const;

  /// Throws io::memory_error unless `bytes` fit where the work runs and, if that is not the host,
  /// `mirror_bytes` fit on the host.
  void require_room(double bytes, double mirror_bytes, std::string_view purpose) const;

 private:
  bool is_host_;
};

}  // namespace semielim::cli
