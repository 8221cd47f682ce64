#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(std::string("semielim: CUDA: ") + cudaGetErrorString(status));
}

/// The dynamic shared memory that a block can have.
inline int shared_limit(Kokkos::Cuda const& exec) {
  return static_cast<int>(exec.cuda_device_prop().sharedMemPerBlockOptin) - tuning::cuda_static_shared;
}

/// Whether the device, and the code that was compiled for it, have clusters and early launches.
template <class Kernel>
bool is_hopper(Kernel kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel));
  return attributes.ptxVersion >= 90;
}

struct Launch {
  dim3 blocks;
  Index threads;
  int shared = 0;          ///< bytes of dynamic shared memory
  bool early = false;      ///< while the kernel before it still runs; see follow_previous_kernel
  bool clustered = false;  ///< all the blocks as one cluster
  bool resident = false;   ///< all the blocks at once
};

inline cudaLaunchConfig_t configure(Launch launch, cudaStream_t stream,
                                    cudaLaunchAttribute (&attributes)[2]) {
  unsigned count = 0;
  auto const add = [&](cudaLaunchAttributeID id) -> cudaLaunchAttributeValue& {
    attributes[count].id = id;
    return attributes[count++].val;
  };
  if (launch.early)
    add(cudaLaunchAttributeProgrammaticStreamSerialization).programmaticStreamSerializationAllowed = 1;
  if (launch.clustered) add(cudaLaunchAttributeClusterDimension).clusterDim = {launch.blocks.x, 1, 1};
  if (launch.resident) add(cudaLaunchAttributeCooperative).cooperative = 1;
  return {launch.blocks, dim3(launch.threads), static_cast<std::size_t>(launch.shared),
          stream,        attributes,           count};
}

/// The most blocks of `threads` that the kernel can have in a cluster.
template <class Kernel>
int largest_cluster(Kernel kernel, int threads) {
  if (!is_hopper(kernel)) return 1;
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  cudaLaunchAttribute attributes[2];
  auto const configuration = configure({tuning::cuda_cluster_blocks, threads}, nullptr, attributes);
  int blocks = 0;
  check(cudaOccupancyMaxPotentialClusterSize(&blocks, kernel, &configuration));
  return std::min(blocks, tuning::cuda_cluster_blocks);
}

template <class... Parameters>
void launch_kernel(Kokkos::Cuda const& exec, void (*kernel)(Parameters...), Launch launch,
                   std::type_identity_t<Parameters>... arguments) {
  // More than 48 KB must be asked for. The limit is the kernel's, so it is set to one value for all callers.
  if (launch.shared + tuning::cuda_static_shared > 48 << 10) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_limit(exec)));
  }
  cudaLaunchAttribute attributes[2];
  auto const configuration = configure(launch, exec.cuda_stream(), attributes);
  void* addresses[] = {&arguments...};
  check(cudaLaunchKernelExC(&configuration, reinterpret_cast<void const*>(kernel), addresses));
}

/// Two streams that run beside an instance's own, the first of them with priority.
class SideStreams {
 public:
  static constexpr int count = 2;

  SideStreams() : event_(make_event()) {
    int least = 0;
    int greatest = 0;
    check(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    for (int side = 0; side < count; ++side) {
      cudaStream_t stream = nullptr;
      check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, side == 0 ? greatest : least));
      streams_.at(side).reset(stream);
      instances_.emplace_back(stream);
    }
  }

  Kokkos::Cuda const& operator[](int side) const { return instances_.at(side); }

  /// Later work on the side streams waits for what the main one holds now.
  void fork(Kokkos::Cuda const& main) const {
    check(cudaEventRecord(event_.get(), main.cuda_stream()));
    for (auto const& stream : streams_) check(cudaStreamWaitEvent(stream.get(), event_.get()));
  }

  /// Later work on the main stream waits for what the side streams hold now.
  void join(Kokkos::Cuda const& main) const {
    for (auto const& stream : streams_) {
      check(cudaEventRecord(event_.get(), stream.get()));
      check(cudaStreamWaitEvent(main.cuda_stream(), event_.get()));
    }
  }

 private:
  struct Destroy {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
  };

  static cudaEvent_t make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    return event;
  }

  std::unique_ptr<CUevent_st, Destroy> event_;
  std::array<std::unique_ptr<CUstream_st, Destroy>, count> streams_;
  std::vector<Kokkos::Cuda> instances_;  ///< after the streams, which must outlive them
};

}  // namespace semielim::detail::cuda
