#pragma once

// The rule x_ij ← x_ij ⊕ x_ik ⊗ pivot(x_kk) ⊗ x_kj, in the scalar pieces that every leaf is made of.

#include <semielim/algebra/semiring.hpp>

namespace semielim::detail {

/// Which rows a pivot updates: those below it, or all of them.
enum class Form { gauss, jordan };

/// Pivots of a closed semiring: s = star(x_kk), and updates are added.
template <class S>
struct Starring {
  using algebra = S;
  using T = Value<S>;
  using transposed = Starring<Opposite<S>>;
  static constexpr bool subtracts = false;

  KOKKOS_FORCEINLINE_FUNCTION Starring() : s(S::one()) {}
  KOKKOS_FORCEINLINE_FUNCTION explicit Starring(T const& pivot) : s(S::star(pivot)) {}

  /// The pivot of a column that is being eliminated.
  KOKKOS_FORCEINLINE_FUNCTION static Starring of_column(T const& pivot) { return Starring(pivot); }

  /// Whether the pivot is reported in `info`.
  KOKKOS_FORCEINLINE_FUNCTION static bool fails([[maybe_unused]] T const& pivot) {
    if constexpr (HasUnbounded<S>) {
      return S::unbounded(S::star(pivot));
    } else {
      return false;
    }
  }

  /// Whether the pivot neither fails nor needs anything but products.
  KOKKOS_FORCEINLINE_FUNCTION static bool is_usual(T const& pivot) { return !fails(pivot); }

  /// Whether `right_of` and `left_of` are products with s, which is cheap to vectorise.
  KOKKOS_FORCEINLINE_FUNCTION bool multiplies() const { return true; }

  // Adding to zero() lets a plain floating-point ⊕ drop the NaN of ∞ + −∞.
  KOKKOS_FORCEINLINE_FUNCTION static T product(T const& a, T const& b) { return update<S>(S::zero(), a, b); }
  KOKKOS_FORCEINLINE_FUNCTION T right_of(T const& x) const { return product(x, s); }
  KOKKOS_FORCEINLINE_FUNCTION T left_of(T const& x) const { return product(s, x); }

  T s;
};

/// Pivots of a field: s = 1/x_kk, and updates are subtracted.
template <class F>
struct Dividing {
  using algebra = F;
  using T = Value<F>;
  using transposed = Dividing;
  static constexpr bool subtracts = true;

  KOKKOS_FORCEINLINE_FUNCTION Dividing() : s(F::one()), divisor(F::one()) {}
  KOKKOS_FORCEINLINE_FUNCTION explicit Dividing(T const& pivot)
      : s(F::divide(F::one(), pivot)), divisor(pivot) {}

  /// A zero pivot leaves its column as it is, so that the factors stay finite.
  KOKKOS_FORCEINLINE_FUNCTION static Dividing of_column(T const& pivot) {
    return Dividing(fails(pivot) ? T(F::one()) : pivot);
  }

  KOKKOS_FORCEINLINE_FUNCTION static bool fails(T const& pivot) { return F::magnitude(pivot) == 0; }

  KOKKOS_FORCEINLINE_FUNCTION static bool is_usual(T const& pivot) {
    if constexpr (requires { F::has_reciprocal(pivot); }) {
      return F::has_reciprocal(pivot);
    } else {
      return !fails(pivot);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION bool multiplies() const { return is_usual(divisor); }

  KOKKOS_FORCEINLINE_FUNCTION static T product(T const& a, T const& b) { return F::mul(a, b); }
  KOKKOS_FORCEINLINE_FUNCTION T right_of(T const& x) const {
    return multiplies() ? product(x, s) : F::divide(x, divisor);
  }
  KOKKOS_FORCEINLINE_FUNCTION T left_of(T const& x) const { return right_of(x); }

  T s;
  T divisor;
};

/// One cell of the table of eliminations.
template <class PivotKind, Form form, bool swaps_rows = false>
struct Rule {
  using Pivot = PivotKind;
  using algebra = typename Pivot::algebra;
  using T = Value<algebra>;
  static constexpr bool jordan = form == Form::jordan;
  static constexpr bool swaps = swaps_rows;

  /// What a row multiplies the pivot row by, given its scaled entry x_ik ⊗ s.
  KOKKOS_FORCEINLINE_FUNCTION static T multiplier(T const& scaled) {
    return with_sign<algebra>(scaled, Pivot::subtracts);
  }

  /// What the row keeps in column k. Gauss keeps LAPACK's sign.
  KOKKOS_FORCEINLINE_FUNCTION static T stored(T const& scaled) {
    return jordan ? multiplier(scaled) : scaled;
  }

  /// The multiplier, given what the row keeps.
  KOKKOS_FORCEINLINE_FUNCTION static T from_stored(T const& kept) { return jordan ? kept : multiplier(kept); }

  /// Whether pivot k updates row i; or column i, for i ≠ k. Under Jordan it also scales its own row.
  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION static bool reaches(I k, I i) {
    return jordan ? i != k : i > k;
  }
};

}  // namespace semielim::detail
