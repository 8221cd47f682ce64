#pragma once

// Paths that are as good as their worst arc.

#include <semielim/algebra/scalars.hpp>
#include <semielim/algebra/semiring.hpp>

namespace semielim {
namespace detail {

template <class T, class Order>
struct Bottleneck {
  using value_type = T;
  static constexpr bool commutative = true;
  static constexpr bool selective = true;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return Order::direction > 0 ? T{bottom} : T{top}; }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return Order::direction > 0 ? T{top} : T{bottom}; }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return Order::best(a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return Order::worst(a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T star(T /*a*/) { return one(); }

 private:
  static constexpr T top = Limits<T>::top;
  static constexpr T bottom = Limits<T>::bottom;
};

}  // namespace detail

/// Widest paths. zero() is −∞, or an integer type's lowest value.
template <detail::Number T>
struct max_min : detail::Bottleneck<T, detail::Greatest> {};

/// Minimax paths. zero() is ∞, or an integer type's largest value.
template <detail::Number T>
struct min_max : detail::Bottleneck<T, detail::Least> {};

}  // namespace semielim
