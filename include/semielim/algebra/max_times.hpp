#pragma once

#include <concepts>

#include <semielim/algebra/scalars.hpp>
#include <semielim/algebra/semiring.hpp>

namespace semielim {

/// Most reliable paths, over the non-negative numbers. A cycle whose product exceeds 1 diverges.
template <std::floating_point T>
struct max_times {
  using value_type = T;
  static constexpr bool commutative = true;
  static constexpr bool selective = true;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return T(0); }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return T(1); }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return max_of(a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return multiply_add(zero(), a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T star(T a) { return a > one() ? T{detail::Limits<T>::top} : one(); }
  KOKKOS_FORCEINLINE_FUNCTION static bool unbounded(T a) { return a == detail::Limits<T>::top; }

  /// 0 · ∞ is NaN, which add() drops.
  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T c, T a, T b) { return add(c, a * b); }
};

}  // namespace semielim
