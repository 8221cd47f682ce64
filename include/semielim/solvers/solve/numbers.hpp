#pragma once

// Sizes, conversions and powers of two, for real and complex numbers.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

#include <semielim/algebra/scalars.hpp>

namespace semielim::detail::solving {

/// A maximum that keeps a NaN.
struct Largest {
  template <class R>
  KOKKOS_FORCEINLINE_FUNCTION static R join(R a, R b) {
    return (a < b) | is_nan(b) ? b : a;
  }
};

struct Total {
  template <class R>
  KOKKOS_FORCEINLINE_FUNCTION static R join(R const& a, R const& b) {
    return a + b;
  }
};

template <class R>
R largest(std::vector<R> const& values) {
  R result = 0;
  for (R const value : values) result = Largest::join(result, value);
  return result;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION Real<T> modulus(T const& a) {
  if constexpr (Complex<T>) {
    using R = Real<T>;
    R const square = a.real() * a.real() + a.imag() * a.imag();
    bool const in_range = square > Limits<R>::smallest_normal / Limits<R>::epsilon && square < Limits<R>::top;
    return in_range || a == T(0) ? std::sqrt(square) : std::hypot(a.real(), a.imag());
  } else {
    return absolute(a);
  }
}

/// max(|re|, |im|): a size that cannot overflow.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION Real<T> largest_part(T const& a) {
  if constexpr (Complex<T>) {
    return Largest::join(absolute(a.real()), absolute(a.imag()));
  } else {
    return absolute(a);
  }
}

template <class To, class T>
KOKKOS_FORCEINLINE_FUNCTION To converted(T const& a) {
  if constexpr (Complex<T>) {
    return To(static_cast<Real<To>>(a.real()), static_cast<Real<To>>(a.imag()));
  } else {
    return static_cast<To>(a);
  }
}

/// The fields of a float or a double. Reading and writing them is many times as fast as ilogb and ldexp.
template <class R>
struct Encoding {
  using Bits = std::conditional_t<sizeof(R) == 4, std::uint32_t, std::uint64_t>;
  static constexpr bool is_known = sizeof(R) == sizeof(Bits);
  static constexpr int fraction = std::numeric_limits<R>::digits - 1;
  static constexpr int bias = std::numeric_limits<R>::max_exponent - 1;
};

/// ⌊log₂ a⌋ for a finite a > 0.
template <class R, class Fields = Encoding<R>>
KOKKOS_FORCEINLINE_FUNCTION int exponent_of(R a) {
  if constexpr (Fields::is_known) {
    typename Fields::Bits bits = 0;
    memcpy(&bits, &a, sizeof a);
    if (auto const field = static_cast<int>(bits >> Fields::fraction); field > 0) return field - Fields::bias;
  }
  return std::ilogb(a);
}

/// a · 2^exponent, where the power itself may be out of range.
template <class T, class Fields = Encoding<Real<T>>>
KOKKOS_FORCEINLINE_FUNCTION T shifted(T const& a, int exponent) {
  if constexpr (Fields::is_known) {
    if (exponent > -Fields::bias && exponent <= Fields::bias) {
      auto const bits = static_cast<typename Fields::Bits>(exponent + Fields::bias) << Fields::fraction;
      Real<T> power = 0;
      memcpy(&power, &bits, sizeof power);
      return a * power;
    }
  }
  if constexpr (Complex<T>) {
    return T(std::ldexp(a.real(), exponent), std::ldexp(a.imag(), exponent));
  } else {
    return std::ldexp(a, exponent);
  }
}

}  // namespace semielim::detail::solving
