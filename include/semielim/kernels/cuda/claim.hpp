#pragma once

// The pivot search within a warp.

#include <cstdint>
#include <type_traits>

#include <semielim/algebra/plus_times.hpp>
#include <semielim/kernels/cuda/warp.hpp>

namespace semielim::detail::cuda {

/// A row's claim to be the pivot. The greater wins, word by word, and all zeros is no claim. The bits of a
/// magnitude order like the magnitude itself, with a NaN above all others.
template <class Magnitude>
struct alignas(16) Claim {
  std::uint32_t high;
  std::uint32_t low;
  std::uint32_t rank;  ///< the position, reversed so that the first of equals wins, and then the sender

  static constexpr bool narrow = std::is_same_v<Magnitude, float>;
  static constexpr int sender_bits = 5;
  static constexpr int no_position = (1 << (32 - sender_bits)) - 1;

  __device__ static Claim of(Magnitude magnitude, int position, int sender) {
    std::uint32_t const rank = static_cast<std::uint32_t>(no_position - position) << sender_bits | sender;
    if constexpr (narrow) {
      return {__float_as_uint(magnitude), 0, rank};
    } else {
      auto const wide = static_cast<double>(magnitude);
      return {static_cast<std::uint32_t>(__double2hiint(wide)),
              static_cast<std::uint32_t>(__double2loint(wide)), rank};
    }
  }

  /// The first 32 bits of a value's magnitude, but for the sign, which a key masks anyway.
  template <class S>
  __device__ static std::uint32_t leading_bits(Value<S> const& a) {
    if constexpr (std::is_floating_point_v<Value<S>> && std::is_same_v<S, plus_times<Value<S>>>) {
      return of(a, 0, 0).high;
    } else {
      return of(S::magnitude(a), 0, 0).high;
    }
  }

  __device__ int position() const { return no_position - static_cast<int>(rank >> sender_bits); }
  __device__ int sender() const { return static_cast<int>(rank % (1 << sender_bits)); }

  __device__ bool beats(Claim other) const {
    auto const pair = [](std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; };
    if constexpr (narrow) return pair(high, rank) > pair(other.high, other.rank);
    return (high > other.high) | ((high == other.high) & (pair(low, rank) > pair(other.low, other.rank)));
  }

  /// The best claim among the lanes over which `largest` takes a maximum.
  template <class Largest>
  __device__ __forceinline__ Claim best_by(Largest const& largest) const {
    Claim top{largest(high), 0, 0};
    if constexpr (!narrow) top.low = largest(high == top.high ? low : 0);
    top.rank = largest(high == top.high && (narrow || low == top.low) ? rank : 0);
    return top;
  }

  /// The best claim in each run of `lanes` lanes.
  template <int lanes = warp_size>
  __device__ __forceinline__ Claim best() const {
    return best_by([](std::uint32_t word) { return lanes_max<lanes>(word); });
  }
};

}  // namespace semielim::detail::cuda
