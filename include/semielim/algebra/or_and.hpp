#pragma once

#include <semielim/algebra/semiring.hpp>

namespace semielim {
namespace detail {

/// or_and on the bytes that hold the bools, because vectors of bool do not exist.
struct OrAndBytes {
  using value_type = unsigned char;
  using T = value_type;
  static constexpr bool commutative = true;
  static constexpr bool selective = true;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return 0; }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return 1; }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return a | b; }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return a & b; }
  KOKKOS_FORCEINLINE_FUNCTION static T star(T /*a*/) { return 1; }
};

}  // namespace detail

/// Reachability.
struct or_and {
  using value_type = bool;
  using stored_as = detail::OrAndBytes;
  static constexpr bool commutative = true;

  KOKKOS_FORCEINLINE_FUNCTION static bool zero() { return false; }
  KOKKOS_FORCEINLINE_FUNCTION static bool one() { return true; }
  KOKKOS_FORCEINLINE_FUNCTION static bool add(bool a, bool b) { return a || b; }
  KOKKOS_FORCEINLINE_FUNCTION static bool mul(bool a, bool b) { return a && b; }
  KOKKOS_FORCEINLINE_FUNCTION static bool star(bool /*a*/) { return true; }
};

}  // namespace semielim
