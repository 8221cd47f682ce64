#pragma once

#include <memory>
#include <optional>
#include <type_traits>

#include <semielim/core/threads.hpp>

namespace semielim::detail::paths {

using Device = Kokkos::DefaultExecutionSpace;
inline constexpr bool has_device = !runs_on_host<Device>;

/// An execution space with its type erased, so that the path methods are compiled once.
class Place {
 public:
  template <class Exec>
  explicit Place(Exec const& exec) {
    static_assert(runs_on_host<Exec> || std::is_same_v<Exec, Device>,
                  "the path routines run on a host execution space or on the default one");
    if constexpr (runs_on_host<Exec>) {
      use_host(exec);
    } else {
      device_ = exec;
      use_host(Kokkos::DefaultHostExecutionSpace());
    }
  }

  Threads const& threads() const { return threads_; }
  std::optional<Device> const& device() const { return device_; }

  Place on_host() const {
    Place place = *this;
    place.device_.reset();
    return place;
  }

 private:
  template <class Exec>
  void use_host(Exec const& exec) {
    auto const kept = std::make_shared<Exec const>(exec);
    threads_ = Threads(*kept);
    host_ = kept;
  }

  std::shared_ptr<void const> host_;
  Threads threads_;
  std::optional<Device> device_;
};

}  // namespace semielim::detail::paths
