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
struct VectorOf;
template <Number T, int count>
struct VectorOf<T, count> {
  typedef T type __attribute__((vector_size(count * sizeof(T))));  // NOLINT(modernize-use-using)
};

template <class T, int count>
using Vector = typename VectorOf<T, count>::type;

/// Real and imaginary parts in alternate lanes.
template <class T, int count>
struct ComplexVector {
  Vector<Real<T>, 2 * count> parts;

  // GCC copies a struct in pieces of 16 bytes, through memory.
  ComplexVector() = default;
  SEMIELIM_INLINE ComplexVector(ComplexVector const& other) : parts(other.parts) {}
  SEMIELIM_INLINE ComplexVector& operator=(
      ComplexVector const& other) {  // NOLINT(*-self-assignment,*-use-equals-default)
    parts = other.parts;
    return *this;
  }

  SEMIELIM_INLINE T operator[](int l) const { return T(parts[2 * l], parts[2 * l + 1]); }
};
template <Complex T, int count>
struct VectorOf<T, count> {
  using type = ComplexVector<T, count>;
};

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

template <class T, int count>
SEMIELIM_INLINE void load(ComplexVector<T, count>& to, void const* from) {
  load(to.parts, from);
}

template <class T, int count>
SEMIELIM_INLINE void store(void* to, ComplexVector<T, count> const& from) {
  store(to, from.parts);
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

/// Each lane of a complex vector takes its pair's real part, its imaginary part, or the other one.
template <int keep, int flip>
struct Part {
  static constexpr int from(int l) { return (l & keep) ^ flip; }
};
using RealPart = Part<~1, 0>;
using ImaginaryPart = Part<~1, 1>;
using OtherPart = Part<~0, 1>;

/// to ← i · a
template <class T, int count>
SEMIELIM_INLINE void turn(ComplexVector<T, count>& to, ComplexVector<T, count> const& a) {
  static constexpr Real<T> signs[16] = {-1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1};
  decltype(to.parts) sign;
  load(sign, signs);
  shuffle<OtherPart>(to.parts, a.parts, a.parts);
  to.parts *= sign;
}

// Compilers do not vectorise complex arithmetic lane by lane, so each of the following spells it out. The
// only complex algebra here is the ordinary one.

/// c ← c ⊕ a⊗b, where b is a value or a vector.
template <class S, class V, class B, class T = Value<S>>
SEMIELIM_INLINE void update_lanes(V& c, V const& a, B const& b) {
  if constexpr (Complex<T>) {
    V turned;
    turn(turned, a);
    if constexpr (std::is_same_v<B, V>) {
      V real;
      V imaginary;
      shuffle<RealPart>(real.parts, b.parts, b.parts);
      shuffle<ImaginaryPart>(imaginary.parts, b.parts, b.parts);
      c.parts = c.parts + a.parts * real.parts + turned.parts * imaginary.parts;
    } else {
      c.parts = c.parts + a.parts * b.real() + turned.parts * b.imag();
    }
  } else if constexpr (std::is_same_v<B, V>) {
    map_lanes(c, [](T sum, T left, T right) { return update<S>(sum, left, right); }, c, a, b);
  } else {
    map_lanes(c, [b = T(b)](T sum, T factor) { return update<S>(sum, factor, b); }, c, a);
  }
}

/// to ← a⊗s, as a pivot multiplies.
template <class Pivot, class V, class T = typename Pivot::T>
SEMIELIM_INLINE void scale_lanes(V& to, V const& a, std::type_identity_t<T> s) {
  if constexpr (Complex<T>) {
    V turned;
    turn(turned, a);
    to.parts = a.parts * s.real() + turned.parts * s.imag();
  } else {
    map_lanes(to, [s](T x) { return Pivot::product(x, s); }, a);
  }
}

/// to ← −a where `negated`, and a otherwise.
template <class S, bool negated, class V, class T = Value<S>>
SEMIELIM_INLINE void sign_lanes(V& to, V const& a) {
  if constexpr (!negated) {
    to = a;
  } else if constexpr (Complex<T>) {
    to.parts = -a.parts;
  } else {
    map_lanes(to, [](T x) { return S::negate(x); }, a);
  }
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
    if constexpr (requires { to.parts; }) {
      blend(to.parts, from.parts);
    } else {
      blend(to, from);
    }
  }

 private:
  template <class W>
  SEMIELIM_INLINE void blend(W& to, W const& from) const {
    W result = to;
    Bits kept;
    Bits copied;
    load(kept, &result);
    store(&copied, from);
    store(&result, Bits((kept & ~bits_) | (copied & bits_)));
    to = result;
  }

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
