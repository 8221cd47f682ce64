#pragma once

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <semielim/core/compat.hpp>

namespace semielim::detail::cuda {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(std::string("semielim: CUDA: ") + cudaGetErrorString(status));
}

/// Two streams that run beside an instance's own, the first of them with priority.
class SideStreams {
 public:
  static constexpr int count = 2;

  explicit SideStreams(Kokkos::Cuda const& main) : main_(main.cuda_stream()), event_(make_event()) {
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
  void fork() const {
    check(cudaEventRecord(event_.get(), main_));
    for (auto const& stream : streams_) check(cudaStreamWaitEvent(stream.get(), event_.get()));
  }

  /// Later work on the main stream waits for what the side streams hold now.
  void join() const {
    for (auto const& stream : streams_) {
      check(cudaEventRecord(event_.get(), stream.get()));
      check(cudaStreamWaitEvent(main_, event_.get()));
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

  cudaStream_t main_;
  std::unique_ptr<CUevent_st, Destroy> event_;
  std::array<std::unique_ptr<CUstream_st, Destroy>, count> streams_;
  std::vector<Kokkos::Cuda> instances_;  ///< after the streams, which must outlive them
};

}  // namespace semielim::detail::cuda
