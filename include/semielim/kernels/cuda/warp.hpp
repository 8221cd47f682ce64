#pragma once

// Exchanges within a warp, for any trivially copyable value.

#include <cstdint>
#include <cstring>

#include <semielim/core/compat.hpp>

namespace semielim::detail::cuda {

inline constexpr int warp_size = 32;
inline constexpr unsigned whole_warp = 0xffffffff;

template <class T>
__device__ __forceinline__ T from_lane(T value, int lane) {
  std::uint32_t words[(sizeof(T) + 3) / 4] = {};
  memcpy(words, &value, sizeof(T));
  SEMIELIM_UNROLL
  for (std::uint32_t& word : words) word = __shfl_sync(whole_warp, word, lane);
  memcpy(&value, words, sizeof(T));
  return value;
}

__device__ __forceinline__ std::uint32_t warp_max(std::uint32_t value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(whole_warp, value);
#else
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value = max(value, __shfl_xor_sync(whole_warp, value, distance));
  }
  return value;
#endif
}

/// Uninitialised storage, since shared memory cannot hold a type with a constructor.
template <class T, int count>
struct SharedArray {
  alignas(16) unsigned char bytes[count * sizeof(T)];
  __device__ T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
};

}  // namespace semielim::detail::cuda
