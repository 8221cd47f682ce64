#pragma once

#include <algorithm>
#include <vector>

#include <semielim/core/matrix_ref.hpp>
#include <semielim/solvers/solve/numbers.hpp>

namespace semielim::detail::solving {

template <class T>
Real<T> one_norm(std::vector<T> const& x) {
  Real<T> sum = 0;
  for (T const& entry : x) sum += modulus(entry);
  return sum;
}

/// The gradient of the 1-norm at y.
template <class T>
std::vector<T> signs(std::vector<T> y) {
  for (T& entry : y) {
    Real<T> const size = modulus(entry);
    entry = size > Limits<Real<T>>::smallest_normal ? entry * (1 / size) : T(1);
  }
  return y;
}

/// A lower bound on ‖M‖₁ that is seldom off by more than a factor of three: Hager's method with Higham's
/// safeguards. times(adjoint, x) is M x or Mᴴx. The bound is not finite if one of those overflows.
template <class T, class Times>
Real<T> estimate_norm(Index n, Times const& times) {
  using R = Real<T>;
  // x ↦ ‖M x‖₁ is convex, so on the unit ball it peaks at a unit vector. Climb to the steepest one.
  std::vector<T> x(n, T(R(1) / R(n)));
  R estimate = 0;
  for (Index step = 0, corner = -1; step < 5; ++step) {
    std::vector<T> const y = times(false, x);
    R const norm = one_norm(y);
    if (norm <= estimate) break;
    estimate = Largest::join(estimate, norm);
    std::vector<T> const slope = times(true, signs(y));
    auto const steepest = std::max_element(slope.begin(), slope.end(),
                                           [](T const& a, T const& b) { return modulus(a) < modulus(b); });
    if (corner == steepest - slope.begin()) break;
    corner = steepest - slope.begin();
    std::fill(x.begin(), x.end(), T(0));
    x[corner] = T(1);
  }

  // An alternating ramp catches the matrices on which that climb stalls.
  for (Index i = 0; i < n; ++i) x[i] = T(R(i % 2 == 0 ? 1 : -1) * (1 + R(i) / R(larger(n - 1, 1))));
  return Largest::join(estimate, one_norm(times(false, x)) / one_norm(x));
}

/// A row's entry of f = |r| + (n + 1) ε w, which covers the residual and its own rounding, over the norm of
/// x.
template <class T, class R>
KOKKOS_FUNCTION R residual_bound(T const& r, R w, Index n, R norm) {
  return w == 0 ? R(0) : (modulus(r) + static_cast<R>(n + 1) * Limits<R>::epsilon / 2 * w) / norm;
}

/// The column scales C over their largest, which changes no ratio.
template <class R>
std::vector<R> normalised(std::vector<R> scales) {
  R const most = largest(scales);
  for (R& scale : scales) scale /= most;
  return scales;
}

/// The error is at most C |Â⁻¹| f, whose largest entry is ‖diag(f) Â⁻ᴴ C‖₁. Taking the largest f over the
/// columns serves them all with one estimate. inverse(adjoint, x) is Â⁻¹x or Â⁻ᴴx.
template <class T, class Inverse>
double estimate_error(std::vector<Real<T>> const& c, std::vector<Real<T>> const& f, Inverse const& inverse) {
  auto const scaled = [](std::vector<T> x, std::vector<Real<T>> const& by) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] *= by[i];
    return x;
  };
  double const bound = estimate_norm<T>(std::ssize(c), [&](bool adjoint, std::vector<T> const& x) {
    return scaled(inverse(!adjoint, scaled(x, adjoint ? f : c)), adjoint ? c : f);
  });
  return std::isnan(bound) ? HUGE_VAL : bound;
}

}  // namespace semielim::detail::solving
