#pragma once

#include <cmath>
#include <complex>
#include <limits>
#include <type_traits>

#include <semielim/core/compat.hpp>

// A comparison of doubles and two selects fill one of a GPU's pipes. A branch becomes predicated moves
// instead, which two pipes share.
#define SEMIELIM_MOVE_IF(comparison, best, candidate)                                            \
  asm("{ .reg .pred p; setp." comparison ".f64 p, %1, %0; @!p bra kept; mov.f64 %0, %1; kept: }" \
      : "+d"(best)                                                                               \
      : "d"(candidate))

namespace semielim {

/// The smaller of two numbers in one instruction, on a host and on a device. A NaN `candidate` is dropped.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T min_of(T best, T candidate) {
#if SEMIELIM_ON_DEVICE
  if constexpr (std::is_same_v<T, float>) return fminf(best, candidate);
#endif
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, double>) {
    SEMIELIM_MOVE_IF("lt", best, candidate);
    return best;
  }
#endif
  return candidate < best ? candidate : best;
}

/// The larger of two numbers, as min_of.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T max_of(T best, T candidate) {
#if SEMIELIM_ON_DEVICE
  if constexpr (std::is_same_v<T, float>) return fmaxf(best, candidate);
#endif
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, double>) {
    SEMIELIM_MOVE_IF("gt", best, candidate);
    return best;
  }
#endif
  return candidate > best ? candidate : best;
}

#undef SEMIELIM_MOVE_IF

namespace detail {

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <class T>
struct RealOf {
  using type = T;
};
template <class T>
struct RealOf<Kokkos::complex<T>> {
  using type = T;
};
template <class T>
struct RealOf<std::complex<T>> {
  using type = T;
};

template <class T>
using Real = typename RealOf<T>::type;

template <class T>
concept Complex = !std::is_same_v<Real<T>, T>;

/// Constants, because device code cannot call std::numeric_limits.
template <class T>
struct Limits {
  using Std = std::numeric_limits<T>;
  static constexpr T top = Std::has_infinity ? Std::infinity() : Std::max();
  static constexpr T bottom = Std::has_infinity ? static_cast<T>(-Std::infinity()) : Std::lowest();
  static constexpr T smallest_normal = Std::min();
  static constexpr T epsilon = Std::epsilon();
};

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T absolute(T a) {
  if constexpr (std::is_same_v<T, float>) {
    return fabsf(a);
  } else if constexpr (std::is_same_v<T, double>) {
    return fabs(a);
  } else {
    return a < 0 ? -a : a;
  }
}

/// |a|, or the type's top where that does not exist.
template <Number T>
KOKKOS_FORCEINLINE_FUNCTION T bounded_size(T a) {
  if constexpr (std::is_floating_point_v<T>) {
    return min_of(T{Limits<T>::top}, absolute(a));
  } else if constexpr (std::is_signed_v<T>) {
    return absolute(max_of(a, static_cast<T>(-Limits<T>::top)));
  } else {
    return a;
  }
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool is_nan([[maybe_unused]] T const& a) {
  if constexpr (std::is_floating_point_v<Real<T>>) {
    return a != a;  // NOLINT(misc-redundant-expression)
  } else {
    return false;
  }
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T conjugate(T const& a) {
  if constexpr (Complex<T>) {
    return T(a.real(), -a.imag());
  } else {
    return a;
  }
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void exchange(T& a, T& b) {
  T const held = a;
  a = b;
  b = held;
}

/// a / b by Smith's method, which avoids the overflow of |b|².
template <class T>
KOKKOS_FUNCTION T complex_quotient(T a, T b) {
  if (absolute(b.real()) < absolute(b.imag())) {
    a = T(a.imag(), -a.real());
    b = T(b.imag(), -b.real());
  }
  Real<T> const ratio = b.imag() / b.real();
  Real<T> const scale = b.real() + b.imag() * ratio;
  return T((a.real() + a.imag() * ratio) / scale, (a.imag() - a.real() * ratio) / scale);
}

/// The order in which the least value is the best.
struct Least {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T best(T a, T b) {
    return min_of(a, b);
  }
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T worst(T a, T b) {
    return max_of(a, b);
  }
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static bool beats(T a, T b) {
    return a < b;
  }
  static constexpr int direction = -1;
};

/// The order in which the greatest value is the best.
struct Greatest {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T best(T a, T b) {
    return max_of(a, b);
  }
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T worst(T a, T b) {
    return min_of(a, b);
  }
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static bool beats(T a, T b) {
    return a > b;
  }
  static constexpr int direction = 1;
};

}  // namespace detail
}  // namespace semielim
