#include "device.hpp"

#include <cstdlib>

#include <semielim/io/memory.hpp>
#include <semielim/kernels/simd/isa.hpp>

#include "space.hpp"

namespace semielim::cli {

Device::Device(Placement const& placement) : is_host_(!has_gpu_back_end || placement.device == "host") {
  if (is_host_ && placement.device == "gpu") {
    throw usage_error("--device gpu: this build has no GPU back end (build it with a Kokkos that has one)");
  }
#ifdef KOKKOS_ENABLE_CUDA
  // Kokkos would abort, even if the work is to run on the host.
  int count = 0;
  if (cudaError_t const error = cudaGetDeviceCount(&count); error != cudaSuccess) {
    throw std::runtime_error(std::string("this build needs a GPU, and cannot use one: ") +
                             cudaGetErrorString(error));
  }
#endif
  // Every version of Kokkos reads these variables, while the settings that it takes in code differ.
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  if (placement.threads > 0) setenv("KOKKOS_NUM_THREADS", std::to_string(placement.threads).c_str(), 1);
  Kokkos::initialize();
}

Device::~Device() { Kokkos::finalize(); }

Hardware Device::hardware() const {
  namespace simd = detail::simd;
  Hardware hardware;
  hardware.kokkos_version = std::to_string(KOKKOS_VERSION / 10000) + "." +
                            std::to_string(KOKKOS_VERSION / 100 % 100) + "." +
                            std::to_string(KOKKOS_VERSION % 100);
  hardware.host_back_end = Kokkos::DefaultHostExecutionSpace::name();
  hardware.threads = detail::available_threads(Kokkos::DefaultHostExecutionSpace());
  hardware.instruction_set = simd::name_of(simd::active_isa());
  hardware.vector_bits = 8 * simd::tile_of(simd::active_isa()).vector_bytes;
  if (has_gpu_back_end) hardware.gpu_back_end = Kokkos::DefaultExecutionSpace::name();
#ifdef KOKKOS_ENABLE_CUDA
  Kokkos::Cuda const gpu;
  hardware.gpu = gpu.cuda_device_prop().name;
  hardware.gpu_bytes = gpu.cuda_device_prop().totalGlobalMem;
#endif
  return hardware;
}

std::string Device::description() const {
  Hardware const offer = hardware();
  if (!is_host_) return offer.gpu_back_end + (offer.gpu.empty() ? "" : ", " + offer.gpu);
  return offer.host_back_end + ", " + std::to_string(offer.threads) +
         (offer.threads == 1 ? " thread" : " threads");
}

void Device::require_room(double bytes, double mirror_bytes, std::string_view purpose) const {
#ifdef KOKKOS_ENABLE_CUDA
  std::size_t free = 0;
  std::size_t total = 0;
  if (!is_host_ && cudaMemGetInfo(&free, &total) == cudaSuccess) {
    io::require_memory(bytes, purpose, static_cast<double>(free), "GPU memory");
  }
#endif
  io::require_memory(is_host_ ? bytes : mirror_bytes, purpose);
}

}  // namespace semielim::cli
