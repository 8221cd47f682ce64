#pragma once

// Vectors of a scalar algebra. A SIMD library cannot call a user's scalar `add`, but compilers turn a
// loop over the lanes of their own vector types into single instructions.
//
// Vectors travel by reference: by value, their calling convention would depend on the instruction set.

#include <array>
#include <cstdint>
#include <cstring>

#include <semielim/algebra/scalars.hpp>
#include <semielim/algebra/semiring.hpp>
#include <semielim/kernels/simd/isa.hpp>

// Clang vectorises the unrolled loop. GCC does that only for the simplest algebras, but is reliable on the
// loop as long as it does not unroll it first.
#ifdef __clang__
#define SEMIELIM_LANE_LOOP SEMIELIM_UNROLL
#else
#define SEMIELIM_LANE_LOOP SEMIELIM_PRAGMA(GCC unroll 1)
#endif

namespace semielim::detail::simd {

template <class T, int count>
struct VectorOf {
  using type = std::array<T, count>;
};
template <Number T, int count>
struct VectorOf<T, count> {
  typedef T type __attribute__((vector_size(count * sizeof(T))));  // NOLINT(modernize-use-using)
};

template <class T, int count>
using Vector = typename VectorOf<T, count>::type;

/// Complex numbers go through the leaves one at a time.
template <class T>
constexpr int leaf_lanes(Isa isa) {
  return Number<T> ? lanes_of<T>(isa) : 1;
}

template <class V>
SEMIELIM_INLINE void load(V& to, void const* from) {
  V value;
  std::memcpy(static_cast<void*>(&value), from, sizeof(V));
  to = value;
}

template <class V>
SEMIELIM_INLINE void store(void* to, V const& from) {
  V const value = from;
  std::memcpy(to, &value, sizeof(V));
}

/// A vector's lanes as an array, which a loop can index.
template <class V, class T = std::remove_cvref_t<decltype(std::declval<V>()[0])>>
struct Lanes {
  static constexpr int count = sizeof(V) / sizeof(T);
  T at[count];

  Lanes() = default;
  SEMIELIM_INLINE explicit Lanes(V const& vector) { store(at, vector); }
};

template <class V, class Function, class... In>
SEMIELIM_INLINE void map_arrays(V& to, Function function, In const&... in) {
  Lanes<V> result;
  SEMIELIM_LANE_LOOP
  for (int l = 0; l < Lanes<V>::count; ++l) result.at[l] = function(in.at[l]...);
  load(to, result.at);
}

/// to[l] = function(from[l]...) for each lane.
template <class V, class Function, class... From>
SEMIELIM_INLINE void map_lanes(V& to, Function function, From const&... from) {
  map_arrays(to, function, Lanes<From>(from)...);
}

template <class V, class T>
SEMIELIM_INLINE void broadcast(V& to, T value) {
  map_lanes(to, [value] { return value; });
}

/// to[l] = lane Pick::from(l) of a followed by b. The lists are written out because nvcc loses a pack
/// expansion here.
template <class Pick, class V, class From>
SEMIELIM_INLINE void shuffle(V& to, From const& a, From const& b) {
#define SEMIELIM_FOUR(l) Pick::from(l), Pick::from(l + 1), Pick::from(l + 2), Pick::from(l + 3)
  constexpr int count = Lanes<V>::count;
  if constexpr (count == 2) {
    to = __builtin_shufflevector(a, b, Pick::from(0), Pick::from(1));
  } else if constexpr (count == 4) {
    to = __builtin_shufflevector(a, b, SEMIELIM_FOUR(0));
  } else if constexpr (count == 8) {
    to = __builtin_shufflevector(a, b, SEMIELIM_FOUR(0), SEMIELIM_FOUR(4));
  } else {
    to = __builtin_shufflevector(a, b, SEMIELIM_FOUR(0), SEMIELIM_FOUR(4), SEMIELIM_FOUR(8),
                                 SEMIELIM_FOUR(12));
  }
#undef SEMIELIM_FOUR
}

/// c ← c ⊕ a⊗b
template <class S, class V, class T = Value<S>>
SEMIELIM_INLINE void update_lanes(V& c, V const& a, std::type_identity_t<T> b) {
  map_lanes(
      c, [b](T sum, T factor) { return update<S>(sum, factor, b); }, c, a);
}

/// A run of lanes, as a bit mask.
template <class V>
class LaneMask {
 public:
  /// The lanes first ≤ l < last.
  SEMIELIM_INLINE LaneMask(Index first, Index last) {
    constexpr auto lane_bytes = static_cast<Index>(sizeof(std::declval<V>()[0]));
    Bits before_first;
    load(before_first, edge.data() + half - first * lane_bytes);
    load(bits_, edge.data() + half - last * lane_bytes);
    bits_ &= ~before_first;
  }

  /// Copies these lanes, and leaves the others.
  SEMIELIM_INLINE void copy(V& to, V const& from) const {
    V result = to;
    Bits kept;
    Bits copied;
    load(kept, &result);
    store(&copied, from);
    store(&result, Bits((kept & ~bits_) | (copied & bits_)));
    to = result;
  }

 private:
  using Bits = Vector<std::uint64_t, sizeof(V) / sizeof(std::uint64_t)>;
  static constexpr Index half = 64;
  static constexpr auto edge = [] {
    std::array<std::uint8_t, 2 * half> bytes{};
    for (Index i = 0; i < half; ++i) bytes[i] = UINT8_MAX;
    return bytes;
  }();
  Bits bits_;
};

}  // namespace semielim::detail::simd
