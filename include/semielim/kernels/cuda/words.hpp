#pragma once

// The register word of the CUDA product, and the instructions that make some algebras faster than their
// scalar definition. CUDA emulates the DPX intrinsics on GPUs older than Hopper.

#include <cstdint>

#include <semielim/algebra/tropical.hpp>

namespace semielim::detail::cuda {

/// 16-bit integers go two to a register.
template <class T>
inline constexpr int word_lanes = sizeof(T) == 2 && std::is_integral_v<T> ? 2 : 1;

/// A byte gets a whole word. Otherwise the compiler packs a tile's bytes, and unpacks them for every update.
template <class T>
using Word = std::conditional_t<sizeof(T) <= 2 && std::is_integral_v<T>, std::uint32_t, T>;

template <class T>
__device__ __forceinline__ T lane_of(Word<T> word, [[maybe_unused]] int lane) {
  if constexpr (word_lanes<T> == 2) {
    return static_cast<T>(word >> (16 * lane));
  } else {
    return static_cast<T>(word);
  }
}

/// The word whose lanes are value(0), value(1), ….
template <class T, class Function>
__device__ __forceinline__ Word<T> make_word(Function value) {
  if constexpr (word_lanes<T> == 2) {
    return __byte_perm(static_cast<std::uint16_t>(value(0)), static_cast<std::uint16_t>(value(1)), 0x5410);
  } else {
    return value(0);
  }
}

/// c ⊕ a0⊗b0 ⊕ a1⊗b1, lane by lane. All lanes of a b are equal.
template <class S>
struct TwoUpdates {
  using T = Value<S>;
  using W = Word<T>;
  __device__ __forceinline__ static W apply(W c, W a0, W b0, W a1, W b1) {
    return make_word<T>([&](int l) {
      return update<S>(update<S>(lane_of<T>(c, l), lane_of<T>(a0, l), lane_of<T>(b0, 0)), lane_of<T>(a1, l),
                       lane_of<T>(b1, 0));
    });
  }
};

/// Non-negative floats order like their bits, and integers have a three-way minimum.
template <>
struct TwoUpdates<MonotoneTropical<float, Least>> {
  __device__ __forceinline__ static float apply(float c, float a0, float b0, float a1, float b1) {
    return __int_as_float(__vimin3_s32(__float_as_int(c), __float_as_int(a0 + b0), __float_as_int(a1 + b1)));
  }
};

/// A shortcut brings negative lengths here too.
template <class T>
  requires(word_lanes<T> == 2)
struct TwoUpdates<MonotoneTropical<T, Least>> {
  using W = Word<T>;
  __device__ __forceinline__ static W apply(W c, W a0, W b0, W a1, W b1) {
    if (std::is_signed_v<T>) return __viaddmin_s16x2(a1, b1, __viaddmin_s16x2(a0, b0, c));
    return __viaddmin_u16x2(a1, b1, __viaddmin_u16x2(a0, b0, c));
  }
};

}  // namespace semielim::detail::cuda
