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
bool mixing_wins(Exec const& exec, Index n, Index sides) {
  return n >= tuning::mixed_order && sides <= n / tuning::mixed_order_per_side && !is_made_for_doubles(exec);
}

/// B, and one more column of random entries. Refinement can converge on a singular matrix if B lies in its
/// range, which that column does not.
template <class Exec, class T>
MatrixRef<T const> with_probe(Room<Exec>& room, ScaledSystem<T> const& system) {
  auto const B = system.B;
  std::vector<Real<T>> entries(B.rows);
  std::mt19937 random;
  for (auto& entry : entries) entry = std::uniform_real_distribution<Real<T>>(-1, 1)(random);
  auto const* const probe = to_device(room, entries);
  auto const sides = room.template take<T>(B.rows, B.columns + 1);
  for_each_entry(
      room.exec(), "semielim::solve::probe", B.rows, B.columns + 1, KOKKOS_LAMBDA(Index i, Index k) {
        sides(i, k) = k < B.columns ? B(i, k) : T(probe[i] / system.row_scale(i));
      });
  return sides.as_const();
}

/// Gives nothing unless every column, the probe too, reaches a backward error of a few roundings.
template <class Exec, class T>
std::optional<accuracy> solve_mixed(Room<Exec> room, ScaledSystem<T> const& given, MatrixRef<T> X) {
  auto factors = room_for_factors<Narrow<T>>(room, X.rows);
  factor_once(room, given, 0, factors);
  // Refinement contracts by far more than rcond / ε promises, but not by this much more.
  if (factors.rcond < std::numeric_limits<float>::epsilon() / 1000) return {};

  auto const system = system_of(room, given, Op::none, with_probe(room, given));
  auto const found = room.template take<T>(X.rows, X.columns + 1);
  auto const residuals = solve_and_refine(room, system, factors, found);
  if (!(residuals.backward_error(found.columns) <= 4 * std::numeric_limits<Real<T>>::epsilon())) return {};
  copy_entries(room.exec(), found(all, X.all_columns()).as_const(), X);
  return accuracy_of(room, system, factors, residuals, X.columns);
}

}  // namespace detail::solving
}  // namespace semielim
