#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <semielim/algebra/scalars.hpp>
#include <semielim/algebra/semiring.hpp>

namespace semielim {

template <class T>
struct plus_times;

namespace detail {

/// Path sums that stay in their type's range are ordinary arithmetic.
template <class T>
struct PathSumShortcut {
  using algebra = plus_times<T>;
  static constexpr double far = static_cast<double>(std::numeric_limits<T>::max()) / 2;

  KOKKOS_FORCEINLINE_FUNCTION static T size(T a) { return bounded_size(a); }
  KOKKOS_FORCEINLINE_FUNCTION static bool holds(T a, T b, T c, int steps) {
    return static_cast<double>(a) * static_cast<double>(b) * steps + static_cast<double>(c) < far;
  }
};

/// Real or complex arithmetic as the hardware does it.
template <class T>
struct FloatingArithmetic {
  using value_type = T;
  static constexpr bool commutative = true;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return T(0); }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return T(1); }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return a + b; }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return a * b; }

  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T c, T a, T b) {
    if constexpr (Complex<T>) {
      return T(c.real() + a.real() * b.real() - a.imag() * b.imag(),
               c.imag() + a.imag() * b.real() + a.real() * b.imag());
    } else {
      return c + a * b;
    }
  }

  /// The geometric series. 1/(1 − a) is not its sum unless |a| < 1.
  KOKKOS_FUNCTION static T star(T a) {
    if constexpr (Complex<T>) {
      bool const converges = a.real() * a.real() + a.imag() * a.imag() < 1;
      return converges ? complex_quotient(one(), one() - a) : T(Real<T>{Limits<Real<T>>::top});
    } else {
      return absolute(a) < 1 ? 1 / (1 - a) : T{Limits<T>::top};
    }
  }

  /// |re| + |im|, as in LAPACK's pivot search.
  KOKKOS_FORCEINLINE_FUNCTION static Real<T> magnitude(T a) {
    if constexpr (Complex<T>) {
      return absolute(a.real()) + absolute(a.imag());
    } else {
      return absolute(a);
    }
  }
};

/// Sums over paths, in which zero() annihilates an infinity and ∞ − ∞ stays infinite.
template <class T>
struct FloatingPathSums : FloatingArithmetic<T> {
  using Plain = FloatingArithmetic<T>;
  using shortcut = std::conditional_t<Complex<T>, void, PathSumShortcut<T>>;

  KOKKOS_FORCEINLINE_FUNCTION static bool unbounded(T a) {
    return !(Plain::magnitude(a) < Limits<Real<T>>::top);
  }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return multiply_add(Plain::zero(), a, b); }

  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T c, T a, T b) {
    // A NaN can only come from an infinity, so it is either 0 · ∞ or unbounded.
    T const sum = Plain::multiply_add(c, a, b);
    T const instead =
        min_of(Plain::magnitude(a), Plain::magnitude(b)) == 0 ? c : T(Real<T>{Limits<Real<T>>::top});
    return is_nan(sum) ? instead : sum;
  }
};

/// Integer arithmetic modulo 2^bits.
template <class T>
struct WrappingArithmetic {
  using value_type = T;
  using Unsigned = std::common_type_t<unsigned, std::make_unsigned_t<T>>;
  static constexpr bool commutative = true;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return 0; }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return 1; }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return static_cast<T>(Unsigned(a) + Unsigned(b)); }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return static_cast<T>(Unsigned(a) * Unsigned(b)); }
  KOKKOS_FORCEINLINE_FUNCTION static T star(T a) { return a == 0 ? one() : T{Limits<T>::top}; }
};

/// Path counts. The largest value stands for "too many", and stays so in every sum and non-zero product.
template <class T>
struct IntegerPathSums : WrappingArithmetic<T> {
  using Wrapping = WrappingArithmetic<T>;
  using shortcut = PathSumShortcut<T>;

  KOKKOS_FORCEINLINE_FUNCTION static bool unbounded(T a) { return a == Limits<T>::top; }

  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) {
    T const sum = Wrapping::add(a, b);
    bool const wrapped = b > 0 ? sum < a : sum > a;
    return wrapped || unbounded(a) || unbounded(b) ? T{Limits<T>::top} : sum;
  }

  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) {
    T const product = Wrapping::mul(a, b);
    // A product that wrapped is off by a multiple of 2^bits, far more than the rounding of the doubles.
    double const error = static_cast<double>(a) * static_cast<double>(b) - static_cast<double>(product);
    bool const wrapped = absolute(error) > static_cast<double>(Limits<T>::top) / 2;
    return product != 0 || wrapped ? (wrapped || unbounded(a) || unbounded(b) ? T{Limits<T>::top} : product)
                                   : T{0};
  }
};

}  // namespace detail

/// Ordinary arithmetic. Over real and complex numbers it is a field.
template <class T>
struct plus_times : detail::FloatingArithmetic<T> {
  static_assert(std::is_floating_point_v<detail::Real<T>>,
                "plus_times needs a real, complex or integer type");
  using closed = detail::FloatingPathSums<T>;

  KOKKOS_FORCEINLINE_FUNCTION static T negate(T a) { return -a; }

  KOKKOS_FORCEINLINE_FUNCTION static T divide(T a, T b) {
    if constexpr (detail::Complex<T>) {
      return detail::complex_quotient(a, b);
    } else {
      return a / b;
    }
  }

  /// Whether 1/a is safe from overflow.
  KOKKOS_FORCEINLINE_FUNCTION static bool has_reciprocal(T a) {
    return !(plus_times::magnitude(a) < detail::Limits<detail::Real<T>>::smallest_normal);
  }
};

/// Integer products wrap like unsigned arithmetic. A closure counts paths, and reports an overflow.
template <std::integral T>
struct plus_times<T> : detail::WrappingArithmetic<T> {
  using closed = detail::IntegerPathSums<T>;
};

}  // namespace semielim
