#pragma once

// Exchanges within a warp, for any trivially copyable value.

#include <bit>
#include <cstdint>
#include <cstring>

#include <semielim/core/compat.hpp>

namespace semielim::detail::cuda {

inline constexpr int warp_size = 32;
inline constexpr unsigned whole_warp = 0xffffffff;

template <class T>
inline constexpr bool fits_registers =
    std::has_single_bit(sizeof(T)) && sizeof(T) <= 16 && std::is_trivially_copyable_v<T>;

template <class T>
__device__ __forceinline__ T from_lane(T value, int lane) {
  if constexpr (std::is_arithmetic_v<T> && sizeof(T) >= 4) {
    return __shfl_sync(whole_warp, value, lane);
  } else {
    constexpr int count = (sizeof(T) + 3) / 4;
    std::uint32_t words[count] = {};
    memcpy(words, &value, sizeof(T));
    SEMIELIM_UNROLL
    for (int w = 0; w < count; ++w) words[w] = __shfl_sync(whole_warp, words[w], lane);
    memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }
}

/// The largest value in each run of `lanes` lanes, by a butterfly, which newer GPUs have as one instruction.
template <int lanes = warp_size>
__device__ __forceinline__ std::uint32_t lanes_max(std::uint32_t value) {
  int spread = lanes;
#if __CUDA_ARCH__ >= 800
  if (spread == warp_size) return __reduce_max_sync(whole_warp, value);
#endif
  SEMIELIM_UNROLL
  for (int distance = spread / 2; distance > 0; distance /= 2) {
    value = max(value, __shfl_xor_sync(whole_warp, value, distance));
  }
  return value;
}

/// The same in a warp that has only its first `lanes` lanes.
__device__ __forceinline__ std::uint32_t first_lanes_max(std::uint32_t value, int lanes) {
  unsigned const present = whole_warp >> (warp_size - lanes);
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(present, value);
#else
  int const lane = (threadIdx.y * blockDim.x + threadIdx.x) % warp_size;
  for (int distance = 1; distance < lanes; distance *= 2) {
    value = max(value, __shfl_sync(present, value, (lane + distance) % lanes));
  }
  return value;
#endif
}

/// A kernel that was launched early calls this before it touches global memory. It waits for the kernel
/// before it, and lets the one after it start to launch.
__device__ __forceinline__ void follow_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait; griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

/// Uninitialised storage, since shared memory cannot hold a type with a constructor.
template <class T, int count>
struct SharedArray {
  alignas(16) unsigned char bytes[count * sizeof(T)];
  __device__ T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
};

}  // namespace semielim::detail::cuda
