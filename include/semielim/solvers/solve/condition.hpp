#pragma once

#include <algorithm>
#include <vector>

#include <semielim/solvers/solve/entries.hpp>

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

}  // namespace semielim::detail::solving
