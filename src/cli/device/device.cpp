#include "device.hpp"

#include <cstdlib>
#include <stdexcept>

#include <Kokkos_Core.hpp>
#include <semielim/core/compat.hpp>
#include <semielim/io/memory.hpp>

namespace semielim::cli {

using Exec = Kokkos::DefaultExecutionSpace;

Device::Device() {
#ifdef KOKKOS_ENABLE_CUDA
  // Kokkos would abort.
  int count = 0;
  if (cudaError_t const error = cudaGetDeviceCount(&count); error != cudaSuccess) {
    throw std::runtime_error(std::string("this build runs on a GPU, and cannot use one: ") +
                             cudaGetErrorString(error));
  }
#endif
  // Every version of Kokkos reads this variable, and a value that the user has set stays.
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  Kokkos::initialize();
}

Device::~Device() { Kokkos::finalize(); }

std::string Device::description() const {
  std::string const back_end = Exec::name();
#ifdef KOKKOS_ENABLE_CUDA
  return back_end + ", " + Exec().cuda_device_prop().name;
#else
  int const threads = Exec().concurrency();
  return back_end + ", " + std::to_string(threads) + (threads == 1 ? " thread" : " threads");
#endif
}

void require_room(double bytes, double mirror_bytes, std::string_view purpose) {
#ifdef KOKKOS_ENABLE_CUDA
  std::size_t free = 0;
  std::size_t total = 0;
  if (cudaMemGetInfo(&free, &total) == cudaSuccess) {
    io::require_memory(bytes, purpose, static_cast<double>(free), "GPU memory");
  }
#endif
  io::require_memory(detail::runs_on_host<Exec> ? bytes : mirror_bytes, purpose);
}

}  // namespace semielim::cli
