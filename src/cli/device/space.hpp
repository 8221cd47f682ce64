#pragma once

// For the sources of this folder only.

#include <Kokkos_Core.hpp>
#include <semielim/core/compat.hpp>

#include "device.hpp"

namespace semielim::cli {

inline constexpr bool has_gpu_back_end = !detail::runs_on_host<Kokkos::DefaultExecutionSpace>;

/// Calls visit with the execution space where the work runs.
template <class Visit>
auto on_space(Device const& device, Visit visit) {
  if constexpr (has_gpu_back_end) {
    if (device.is_host()) return visit(Kokkos::DefaultHostExecutionSpace());
  }
  return visit(Kokkos::DefaultExecutionSpace());
}

}  // namespace semielim::cli
