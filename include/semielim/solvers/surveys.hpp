#pragma once

// Passes over a matrix before and after a semiring routine. They run on the machine, and leave their findings
// there, so that no call waits for a device.

#include <semielim/core/errors.hpp>
#include <semielim/kernels/select.hpp>

namespace semielim::detail {

inline constexpr int nan_entry = unrestricted_entry << 1;
inline constexpr int unbounded_entry = unrestricted_entry << 2;
inline constexpr int large_entry = unrestricted_entry << 3;  ///< one whose square saturates
inline constexpr int absent_entry = unrestricted_entry << 4;
inline constexpr int lost_entry = unrestricted_entry << 5;
inline constexpr int improving_entry = unrestricted_entry << 6;  ///< one that beats one()

/// As wide as the entries, so that the host's loop keeps one vector width.
template <class T>
using BitsFor =
    std::conditional_t<sizeof(T) == 8, std::int64_t, std::conditional_t<sizeof(T) == 2, std::int16_t, int>>;

/// Ors `check(entry)` over a strip of a column.
template <class T, class Check>
struct EachEntry {
  MatrixRef<T> X;
  Check check;

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Range I, Index j) const {
    using Bits = BitsFor<T>;
    Bits bits = 0;
    T* const column = &X(0, j);
    if (X.row_stride == 1) {
      for (Index i = I.begin; i < I.end; ++i) bits |= static_cast<Bits>(check(column[i]));
    } else {
      for (Index i = I.begin; i < I.end; ++i) bits |= static_cast<Bits>(check(column[i * X.row_stride]));
    }
    return static_cast<int>(bits);
  }
};

template <class Machine, class T, class Check>
void survey_entries(Machine const& machine, MatrixRef<T> X, int* found, Check check) {
  if (X.empty()) return;
  X = X.in_memory_order();
  if (X.row_stride == 1 && X.column_stride == X.rows && X.rows * X.columns < (1 << 16)) {
    X = column_major(X.data, X.rows * X.columns, 1, X.rows * X.columns);  // One loop, with one ragged end.
  }
  machine.survey(X.rows, X.columns, found, EachEntry<T, Check>{X, check});
}

/// `bit` where the condition holds. A select would become a branch, and keep the host's loop scalar.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION BitsFor<T> bit_if(bool condition, int bit) {
  return static_cast<BitsFor<T>>(-static_cast<BitsFor<T>>(condition) & bit);
}

template <class S, class T = Value<S>>
struct InspectInput {
  KOKKOS_FORCEINLINE_FUNCTION BitsFor<T> operator()([[maybe_unused]] T const& entry) const {
    if constexpr (HasRestriction<S>) {
      return bit_if<T>(!Restricted<S>::contains(entry), unrestricted_entry);
    } else {
      return 0;
    }
  }
};

/// Adding zero() turns every spelling of "no arc" into zero() itself.
template <class S, class T = Value<S>>
struct NormaliseInput {
  KOKKOS_FORCEINLINE_FUNCTION BitsFor<T> operator()(T& entry) const {
    T const given = entry;
    T const normal = S::add(S::zero(), given);
    entry = normal;
    return InspectInput<S>{}(normal) | bit_if<T>(is_nan(given), nan_entry);
  }
};

template <class S, class T = Value<S>>
struct InspectResult {
  KOKKOS_FORCEINLINE_FUNCTION BitsFor<T> operator()(T const& entry) const {
    BitsFor<T> bits = bit_if<T>(S::unbounded(entry), unbounded_entry);
    if constexpr (Saturating<S>) {
      bits |= bit_if<T>(entry == S::zero(), absent_entry);
      bits |= bit_if<T>(S::is_large(entry), large_entry) & bit_if<T>(entry != S::zero(), large_entry);
      bits |= bit_if<T>(S::add(S::one(), entry) != S::one(), improving_entry);
    }
    return bits;
  }
};

/// Looks for X(i,j) absent although M(i,k) and X(k,j) are present, which proves that their product saturated.
/// That takes a large factor, so it is rarely searched for.
template <class S>
struct FindLostEntry {
  using T = Value<S>;
  MatrixRef<T const> M;
  MatrixRef<T const> X;
  int const* found;

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Range I, Index j) const {
    // Only a closure shows every sum. Among factors, one that saturated may have led on to a better path.
    if (M.data != X.data && (*found & large_entry) != 0 && (*found & improving_entry) != 0) return lost_entry;
    if ((*found & (large_entry | absent_entry)) != (large_entry | absent_entry)) return 0;
    int absent = 0;
    for (Index i = I.begin; i < I.end; ++i) absent |= X(i, j) == S::zero() ? 1 : 0;
    int lost = 0;
    for (Index k = 0; absent != 0 && lost == 0 && k < X.rows; ++k) {
      if (X(k, j) == S::zero()) continue;
      for (Index i = I.begin; i < I.end; ++i) lost |= int{X(i, j) == S::zero()} & int{M(i, k) != S::zero()};
    }
    return lost != 0 ? lost_entry : 0;
  }
};

/// What a closure reports, given what the surveys found and the first pivot that failed.
KOKKOS_INLINE_FUNCTION int verdict_of(Cells const& cells, int failure) {
  int const found = cells.before | cells.after;
  if ((found & nan_entry) != 0) return closure_nan;
  return failure == 0 && (found & (unbounded_entry | lost_entry)) != 0 ? closure_overflow : failure;
}

struct ReportFindings {
  Cells const* cells;
  int* info;

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Range /*rows*/, Index /*column*/) const {
    *info = verdict_of(*cells, *info);
    return 0;
  }
};

template <class S, class Machine, class T>
void inspect_input(Machine const& machine, MatrixRef<T const> X) {
  if constexpr (HasRestriction<S>) survey_entries(machine, X, &machine.cells()->before, InspectInput<S>{});
}

template <class S>
inline constexpr bool needs_normalising = HasRestriction<S> || std::is_floating_point_v<Real<Value<S>>>;

template <class S, class Machine, class T>
void normalise_input(Machine const& machine, MatrixRef<T> X) {
  if constexpr (needs_normalising<S>) {
    survey_entries(machine, X, &machine.cells()->before, NormaliseInput<S>{});
  }
}

/// A type that cannot show a divergence as an infinity throws, if the caller has passed no `info`.
template <class S>
inline constexpr bool throws_verdict = HasUnbounded<S> && !std::is_floating_point_v<Real<Value<S>>>;

/// Where a semiring routine reports: in the caller's `info`, by an exception, or by infinities alone.
template <class S, class Machine>
class Verdict {
 public:
  using T = Value<S>;

  Verdict(Machine const& machine, int* info)
      : machine_(machine), info_(info != nullptr ? info : &machine.cells()->info), asked_(info != nullptr) {
    if (asked_) machine.clear(info);
  }

  int* info() const { return info_; }

  /// Checks X, which should be closed under multiplication by M from the left.
  void inspect([[maybe_unused]] MatrixRef<T const> M, [[maybe_unused]] MatrixRef<T const> X) const {
    if constexpr (HasUnbounded<S>) {
      if (!asked_ && !throws) return;
      Cells* const cells = machine_.cells();
      survey_entries(machine_, X, &cells->after, InspectResult<S>{});
      if constexpr (Saturating<S>) {
        if (M.empty() || X.empty()) return;
        if (M.data != X.data) survey_entries(machine_, M, &cells->after, InspectResult<S>{});
        machine_.survey(X.rows, X.columns, &cells->before, FindLostEntry<S>{M, X, &cells->after});
      }
    }
  }

  void deliver() const {
    if (!asked_ && !throws) return;
    machine_.survey(1, 1, &machine_.cells()->after, ReportFindings{machine_.cells(), info_});
    if (asked_) return;
    if (int const info = machine_.read(info_); info != 0) throw no_closure(info);
  }

 private:
  static constexpr bool throws = throws_verdict<S>;

  Machine const& machine_;
  int* info_;
  bool asked_;
};

/// The matrix of a View, as the values of the semiring that the kernels run.
template <class S, class T>
auto stored(MatrixRef<T> X) {
  using U = std::conditional_t<std::is_const_v<T>, Value<S> const, Value<S>>;
  return MatrixRef<U>{reinterpret_cast<U*>(X.data), X.rows, X.columns, X.row_stride, X.column_stride};
}

}  // namespace semielim::detail
