#pragma once

#include <concepts>
#include <type_traits>

#include <semielim/core/compat.hpp>

namespace semielim {

/// ⊕ is associative and commutative with identity zero(). ⊗ is associative with identity one(), distributes
/// over ⊕, and is annihilated by zero(). docs/semirings.md lists the optional hints.
template <class S>
concept Semiring = requires(typename S::value_type a) {
  { S::zero() } -> std::convertible_to<typename S::value_type>;
  { S::one() } -> std::convertible_to<typename S::value_type>;
  { S::add(a, a) } -> std::convertible_to<typename S::value_type>;
  { S::mul(a, a) } -> std::convertible_to<typename S::value_type>;
};

/// star(a) = one ⊕ a ⊕ a⊗a ⊕ …
template <class S>
concept ClosedSemiring = Semiring<S> && requires(typename S::value_type a) {
  { S::star(a) } -> std::convertible_to<typename S::value_type>;
};

/// ⊗ commutes. magnitude() ranks pivots, the largest first, and is 0 for zero() alone.
template <class F>
concept Field = Semiring<F> && requires(typename F::value_type a) {
  { F::negate(a) } -> std::convertible_to<typename F::value_type>;
  { F::divide(a, a) } -> std::convertible_to<typename F::value_type>;
  { F::magnitude(a) } -> std::convertible_to<double>;
};

namespace detail {

template <class S>
using Value = typename S::value_type;

template <class S>
concept Commutative = Field<S> || S::commutative;

/// a ⊕ b is always one of a and b.
template <class S>
concept Selective = S::selective;

/// `S::restricted` equals S, and is faster, on the values that pass `S::restricted::contains`.
template <class S>
concept HasRestriction = requires { typename S::restricted; };

/// `S::shortcut::algebra` is faster, and gives the same C ⊕ A⊗B if `S::shortcut::holds` for the largest
/// `size` of an entry of A, of B and of C, and for the number of steps. If there is a `settled`, each entry
/// of the result then goes through it.
template <class S>
concept HasShortcut = Commutative<S> && requires { typename S::shortcut::algebra; };

template <class Shortcut>
concept Settles = requires(Value<typename Shortcut::algebra> c) { Shortcut::settled(c); };

/// c ⊕ ∑ a⊗b is `added(c, sum)`, where `sum` adds up `left(a, t) · right(b, t)` in doubles, for each
/// t < `terms` and at most `most_steps` pairs. A negative sum subtracts.
template <class S>
concept HasLift = Field<S> && requires { typename S::lift; };

/// `S::unbounded(a)` tells whether a stands for a sum that has no value.
template <class S>
concept HasUnbounded = requires(Value<S> a) { S::unbounded(a); };

/// A product that leaves the type's range comes out as zero(), which takes a factor that `S::is_large`.
template <class S>
concept Saturating = HasUnbounded<S> && requires(Value<S> a) { S::is_large(a); };

template <class S>
concept HasMultiplyAdd = requires(Value<S> a) { S::multiply_add(a, a, a); };

/// c ⊕ a⊗b. Every kernel does its arithmetic through this one function.
template <class S>
KOKKOS_FORCEINLINE_FUNCTION Value<S> update(Value<S> const& c, Value<S> const& a, Value<S> const& b) {
  if constexpr (HasMultiplyAdd<S>) {
    return S::multiply_add(c, a, b);
  } else {
    return S::add(c, S::mul(a, b));
  }
}

/// −a where `negated`, which only a field may ask for.
template <class S>
KOKKOS_FORCEINLINE_FUNCTION Value<S> with_sign(Value<S> const& a, [[maybe_unused]] bool negated) {
  if constexpr (Field<S>) {
    return negated ? S::negate(a) : a;
  } else {
    return a;
  }
}

/// S with the operands of ⊗ exchanged.
template <class S>
struct Reversed : S {
  using T = Value<S>;
  KOKKOS_FORCEINLINE_FUNCTION static T mul(T const& a, T const& b) { return S::mul(b, a); }
  KOKKOS_FORCEINLINE_FUNCTION static T multiply_add(T const& c, T const& a, T const& b) {
    return update<S>(c, b, a);
  }
};

template <class S>
struct OppositeOf {
  using type = std::conditional_t<Commutative<S>, S, Reversed<S>>;
};
template <class S>
struct OppositeOf<Reversed<S>> {
  using type = S;
};

/// (A⊗B)ᵀ over S is Bᵀ⊗Aᵀ over Opposite<S>.
template <class S>
using Opposite = typename OppositeOf<S>::type;

template <class S>
struct RestrictedOf {
  using type = typename S::restricted;
};
template <class S>
struct RestrictedOf<Reversed<S>> {
  using type = Opposite<typename S::restricted>;
};

template <class S>
using Restricted = typename RestrictedOf<S>::type;

template <class S>
struct StoredOf {
  using type = S;
};
template <class S>
  requires requires { typename S::stored_as; }
struct StoredOf<S> {
  using type = typename S::stored_as;
};

/// The semiring that the kernels run in the place of S, on the same bytes.
template <class S>
using Stored = typename StoredOf<S>::type;

template <class S>
struct ClosedOf {
  using type = Stored<S>;
};
template <class S>
  requires requires { typename S::closed; }
struct ClosedOf<S> {
  using type = typename S::closed;
};

/// The form of S that can carry the infinities of a sum that diverges.
template <class S>
using Closed = typename ClosedOf<S>::type;

}  // namespace detail
}  // namespace semielim
