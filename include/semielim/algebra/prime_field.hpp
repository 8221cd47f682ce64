#pragma once

#include <cmath>
#include <cstdint>

#include <semielim/algebra/semiring.hpp>

namespace semielim {
namespace detail {

constexpr bool is_prime(std::uint64_t p) {
  for (std::uint64_t d = 2; d * d <= p; ++d) {
    if (p % d == 0) return false;
  }
  return p >= 2;
}

/// Residues as doubles between −p/2 and p/2, whose sums of products are exact below 2⁵³. For a large p,
/// a·b = low(a) · b + high(a) · (2¹⁶ b mod p), with halves of at most 2¹⁵.
template <std::uint32_t p>
struct ResiduesInDoubles {
  using T = std::uint32_t;
  static constexpr int terms = p < 1U << 24U ? 1 : 2;
  static constexpr double half = 0x1p16;
  /// With a margin for c, and for a quotient that is rounded the wrong way, whose remainder must still fit 32
  /// bits.
  static constexpr auto most_steps =
      static_cast<std::int64_t>(0.99 * 0x1p53 / (p / 2.0 + 1) / (terms == 1 ? p / 2.0 + 1 : half + 1));

  static double left(T a, int term) {
    double const whole = reduced(a);
    if constexpr (terms == 1) return whole;
    double const high = std::nearbyint(whole / half);
    return term == 0 ? whole - high * half : high;
  }
  static double right(T b, int term) { return reduced(term == 0 ? b : half * b); }

  static T added(T c, double sum) {
    auto const remainder = static_cast<std::int32_t>(reduced(sum + c));
    return static_cast<T>(remainder) + (remainder < 0 ? p : 0);
  }

 private:
  static double reduced(double x) { return x - std::nearbyint(x * (1.0 / p)) * p; }
};

}  // namespace detail

/// GF(p), the integers modulo a prime. Any value stands for its remainder.
template <std::uint32_t p>
struct prime_field {
  static_assert(detail::is_prime(p), "prime_field needs a prime");
  using value_type = std::uint32_t;
  using T = value_type;
  using lift = detail::ResiduesInDoubles<p>;

  KOKKOS_FORCEINLINE_FUNCTION static T zero() { return 0; }
  KOKKOS_FORCEINLINE_FUNCTION static T one() { return 1; }
  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T c, T a, T b) {
#if !SEMIELIM_ON_DEVICE
    if constexpr (p <= INT32_MAX) {
      // In 32-bit halves, which a host has vectors of: c + a·b = high · 2³² + low.
      constexpr auto carry = static_cast<T>((std::uint64_t{1} << 32U) % p);
      constexpr auto scaled = static_cast<T>((std::uint64_t{carry} << 32U) / p);
      T const low = c + a * b;
      T const high = upper_half(a, b) + (low < c ? 1 : 0);
      // Shoup's quotient is right, or one too few.
      return folded(low % p + folded(high * carry - upper_half(high, scaled) * p));
    }
#endif
    T remainder = remainder_of(c, a, b);
#ifdef __CUDA_ARCH__
    asm("" : "+r"(remainder));  // nvcc's optimiser does not finish on long chains of remainders.
#endif
    return remainder;
  }
  KOKKOS_FORCEINLINE_FUNCTION static T add(T a, T b) { return multiply_add(a, b, 1); }
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T a, T b) { return multiply_add(0, a, b); }
  KOKKOS_FORCEINLINE_FUNCTION static T negate(T a) { return mul(a, p - 1); }
  KOKKOS_FORCEINLINE_FUNCTION static float magnitude(T a) { return a % p == 0 ? 0 : 1; }

  /// b⁻¹ = b^(p − 2), by Fermat's little theorem. Not inlined, because leaves unroll their steps.
  [[gnu::noinline]] KOKKOS_FUNCTION static T divide(T a, T b) {
    for (T power = p - 2; power > 0; power /= 2, b = mul(b, b)) {
      if (power % 2 == 1) a = mul(a, b);
    }
    return a % p;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static T remainder_of(T c, T a, T b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
    if constexpr (p >= 1U << 16U && p <= INT32_MAX) {
      // Doubles are fast here. The quotient is below 2⁴⁸, so rounding it is off by at most 5/8. The
      // conversions that change from step to step are done on the bits.
      double const scaled_c = (__hiloint2double(0x43300000, static_cast<int>(c)) - 0x1p52) * (1.0 / p);
      double const quotient = fma(static_cast<double>(a), static_cast<double>(b) * (1.0 / p), scaled_c);
      T const near = c + a * b - static_cast<T>(__double2loint(quotient + 0x1.8p52)) * p;
      return min(near, near + p);
    }
#endif
    return static_cast<T>((c + std::uint64_t{a} * b) % p);
  }

  /// The remainder of a < 2p.
  static T folded(T a) { return a - p < a ? a - p : a; }
  static T upper_half(T a, T b) { return static_cast<T>(std::uint64_t{a} * b >> 32U); }
};

}  // namespace semielim
