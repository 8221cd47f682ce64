#pragma once

// Path lengths: ⊗ adds, and ⊕ keeps the better sum.

#include <concepts>
#include <limits>
#include <type_traits>

#include <semielim/algebra/scalars.hpp>
#include <semielim/algebra/semiring.hpp>

namespace semielim {
namespace detail {

/// An integer's infinity is half its range, so that the sum of two of them does not wrap.
template <class T>
inline constexpr T tropical_infinity =
    std::is_integral_v<T> ? static_cast<T>(Limits<T>::top / 2) : Limits<T>::top;

template <class T, class Order>
inline constexpr T no_path = static_cast<T>(-Order::direction * tropical_infinity<T>);

/// The lengths that never improve a path, which under min-plus are the non-negative ones. Among them an
/// infinity needs no test, since any sum with one in it loses against zero().
template <class T, class Order>
struct MonotoneTropical {
  using value_type = T;
  static constexpr bool commutative = true;
  static constexpr bool selective = true;

  KOKKOS_FORCEINLINE_FUNCTION static bool contains(T a) {
    return !(int{Order::beats(a, one())} | int{Order::beats(zero(), a)} | int{is_nan(a)});
  }

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return no_path<T, Order>; }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return T(0); }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return Order::best(a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return multiply_add(zero(), a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T star(T /*a*/) { return one(); }
  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T c, T a, T b) { return add(c, static_cast<T>(a + b)); }
};

/// Signed integers far from their range need no test either. A sum with zero() in it stays near zero().
template <class T, class Order>
struct TropicalShortcut {
  using algebra = MonotoneTropical<T, Order>;
  static constexpr T far = tropical_infinity<T> / 2;

  KOKKOS_FORCEINLINE_FUNCTION static T size(T a) { return a == algebra::zero() ? T(0) : bounded_size(a); }
  KOKKOS_FORCEINLINE_FUNCTION static bool holds(T a, T b, T c, int /*steps*/) {
    return a < far && b < far - a && c < far;
  }
  KOKKOS_FORCEINLINE_FUNCTION static T settled(T c) { return bounded_size(c) < far ? c : algebra::zero(); }
};

template <class T, class Order>
struct Tropical {
  using value_type = T;
  using restricted = MonotoneTropical<T, Order>;
  using shortcut = std::conditional_t<std::signed_integral<T>, TropicalShortcut<T, Order>, void>;
  static constexpr bool commutative = true;
  static constexpr bool selective = true;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return no_path<T, Order>; }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return T(0); }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return Order::best(a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return multiply_add(zero(), a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T star(T a) { return Order::beats(a, one()) ? endless() : one(); }

  KOKKOS_FORCEINLINE_FUNCTION static bool unbounded(T a) { return std::is_signed_v<T> && a == endless(); }

  /// A sum that saturates has a term of at least half of zero().
  KOKKOS_FORCEINLINE_FUNCTION static bool is_large(T a) {
    return !Order::beats(
        a, static_cast<T>(std::is_integral_v<T> ? zero() / 2 : -Order::direction * largest / 2));
  }

  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T c, T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
      return add(c, a + b);  // ∞ + −∞ is NaN, which add() drops: zero() annihilates at no cost.
    } else if constexpr (std::is_unsigned_v<T>) {
      return add(c, static_cast<T>(add(zero(), a) + add(zero(), b)));
    } else {
      using Unsigned = std::make_unsigned_t<T>;  // A sum that wraps is never used.
      T const sum =
          Order::worst(endless(), static_cast<T>(static_cast<Unsigned>(a) + static_cast<Unsigned>(b)));
      T const bounded = Order::beats(endless(), Order::best(a, b)) ? sum : endless();
      return Order::beats(Order::worst(a, b), zero()) ? add(c, bounded) : c;
    }
  }

 private:
  static constexpr T largest = std::numeric_limits<T>::max();

  /// The length of a path that can go round an improving cycle.
  KOKKOS_FORCEINLINE_FUNCTION static T endless() { return static_cast<T>(T(0) - zero()); }
};

}  // namespace detail

/// Shortest paths. For integers zero() is half the largest value, and anything at or above it is no arc.
template <detail::Number T>
struct min_plus : detail::Tropical<T, detail::Least> {};

/// Longest paths: the mirror image of min_plus.
template <detail::Number T>
  requires std::is_signed_v<T>
struct max_plus : detail::Tropical<T, detail::Greatest> {};

}  // namespace semielim
