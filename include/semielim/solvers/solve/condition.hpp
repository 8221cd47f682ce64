#pragma once

#include <algorithm>
#include <vector>

#include <semielim/solvers/getrs.hpp>
#include <semielim/solvers/solve/factors.hpp>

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

/// A lower bound on ‖Â⁻¹‖₁ that is seldom off by more than a factor of three, in O(n²): Hager's method with
/// Higham's safeguards. It is not finite if a solve overflows. The order of the columns does not change it.
template <class Exec, class T>
Real<T> estimate_inverse_norm(Exec const& exec, Factors<Exec, T> const& factors) {
  using R = Real<T>;
  Index const n = factors.LU.extent(0);
  VectorView<Exec, T> const work(unfilled("estimate"), n);
  auto const inverse_times = [&](Op op, std::vector<T> const& x) {
    upload(exec, work, x);
    getrs(exec, op, factors.LU, factors.ipiv, work);
    return to_host(exec, work);
  };

  // x ↦ ‖Â⁻¹x‖₁ is convex, so on the unit ball it peaks at a unit vector. Climb to the steepest one.
  std::vector<T> x(n, T(R(1) / R(n)));
  R estimate = 0;
  for (int step = 0; step < 5; ++step) {
    std::vector<T> const y = inverse_times(Op::none, x);
    R const norm = one_norm(y);
    if (norm <= estimate) break;
    estimate = Largest::join(estimate, norm);
    std::vector<T> const slope = inverse_times(Op::adjoint, signs(y));
    auto const steepest = std::max_element(slope.begin(), slope.end(),
                                           [](T const& a, T const& b) { return modulus(a) < modulus(b); });
    std::fill(x.begin(), x.end(), T(0));
    x[steepest - slope.begin()] = T(1);
  }

  // An alternating ramp catches the matrices on which that climb stalls.
  for (Index i = 0; i < n; ++i) x[i] = T(R(i % 2 == 0 ? 1 : -1) * (1 + R(i) / R(larger(n - 1, 1))));
  return Largest::join(estimate, one_norm(inverse_times(Op::none, x)) / one_norm(x));
}

}  // namespace semielim::detail::solving
