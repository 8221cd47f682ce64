#pragma once

// Factors in single precision, and a solution that is refined to double precision.

#include <optional>

#include <semielim/solvers/solve/accuracy.hpp>

namespace semielim {

/// In which type `solve` factors. `mixed` falls back to `full` by itself wherever it does not converge.
enum class Precision { automatic, full, mixed };

namespace detail::solving {

template <class T>
using Narrow = std::conditional_t<Complex<T>, Kokkos::complex<float>, float>;

template <class T>
inline constexpr bool can_mix = std::is_same_v<T, double> || std::is_same_v<T, Kokkos::complex<double>>;

template <class Exec>
bool mixing_wins([[maybe_unused]] Exec const& exec, Index n, Index sides) {
  bool faster = runs_on_host<Exec>;
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    // A GPU that is made for doubles multiplies matrices of them as fast as floats.
    int ratio = 0;
    cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, exec.cuda_device());
    faster = ratio > 2;
  }
#endif
  return faster && n >= tuning::mixed_order && sides <= n / tuning::mixed_order_per_side;
}

/// B, and one more column of random entries. Refinement can converge on a singular matrix if B lies in its
/// range, which that column does not.
template <class Exec, class T>
MatrixView<Exec, T> with_probe(Exec const& exec, ScaledSystem<Exec, T> const& system) {
  auto const B = system.B;
  std::vector<Real<T>> entries(B.rows);
  std::mt19937 random;
  for (auto& entry : entries) entry = std::uniform_real_distribution<Real<T>>(-1, 1)(random);
  auto const probe = to_device(exec, entries);
  auto sides = temporary<T>(exec, B.rows, B.columns + 1);
  for_each_entry(
      exec, "semielim::solve::probe", B.rows, B.columns + 1, KOKKOS_LAMBDA(Index i, Index k) {
        sides(i, k) = k < B.columns ? B(i, k) : T(probe(i) / system.row_scale(i));
      });
  return sides;
}

/// Gives nothing unless every column, the probe too, reaches a backward error of a few roundings.
template <class Exec, class T>
std::optional<accuracy> solve_mixed(Exec const& exec, ScaledSystem<Exec, T> const& given, MatrixRef<T> X) {
  auto const factors = factor_once<Narrow<T>>(exec, given, 0);
  // Refinement contracts by far more than rcond / ε promises, but not by this much more.
  if (factors.rcond < std::numeric_limits<float>::epsilon() / 1000) return {};

  auto const sides = with_probe(exec, given);
  auto const system = system_of(exec, given, Op::none, matrix_ref(sides).as_const());
  auto const all = temporary<T>(exec, X.rows, X.columns + 1);
  auto const residuals = solve_and_refine(exec, system, factors, matrix_ref(all));
  if (!(largest(residuals.componentwise) <= 4 * std::numeric_limits<Real<T>>::epsilon())) return {};
  for_each_entry(
      exec, "semielim::solve::deliver", X.rows, X.columns,
      KOKKOS_LAMBDA(Index i, Index k) { X(i, k) = all(i, k); });
  return accuracy_of(exec, system, factors, X, residuals);
}

}  // namespace detail::solving
}  // namespace semielim
