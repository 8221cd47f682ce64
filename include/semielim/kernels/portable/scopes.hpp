#pragma once

// The threads that share one tile, for any back end. A scope deals out loops, and finds a pivot.

#include <semielim/core/matrix_ref.hpp>

namespace semielim::detail::portable {

/// With a `bound`, every loop is unrolled up to it, so that a tile of that size can live in registers.
/// Without `registers` it may be indexed, and so lives on the stack.
template <int bound = 0, bool registers = (bound > 0)>
struct OneThread {
  static constexpr bool unrolls = bound > 0;
  static constexpr bool in_registers = registers;

  KOKKOS_FORCEINLINE_FUNCTION static void sync() {}

  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION static void once(Visit const& visit) {
    visit();
  }

  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION static void each(int begin, int end, Visit const& visit) {
    if constexpr (unrolls) {
      SEMIELIM_UNROLL
      for (int i = 0; i < bound; ++i) {
        if (i >= begin && i < end) visit(i);
      }
    } else {
      for (int i = begin; i < end; ++i) visit(i);
    }
  }

  /// Calls line(o)(i) for each line o and each index i along it.
  template <class Line>
  KOKKOS_FORCEINLINE_FUNCTION static void each_along(int first, int last, int begin, int end,
                                                     Line const& line) {
    each(first, last, [&](int o) SEMIELIM_INLINE_LAMBDA { each(begin, end, line(o)); });
  }

  /// The first index with the largest size(i), in every thread of the scope.
  template <class Size>
  KOKKOS_FORCEINLINE_FUNCTION static int first_largest(int begin, int end, Size const& size) {
    int best = begin;
    auto top = size(begin);
    each(begin + 1, end, [&](int i) {
      auto const candidate = size(i);
      best = candidate > top ? i : best;
      top = candidate > top ? candidate : top;
    });
    return best;
  }
};

/// All the threads and vector lanes of a Kokkos team.
template <class Member>
struct Team {
  static constexpr bool unrolls = false;
  static constexpr bool in_registers = false;

  Member const& member;

  KOKKOS_FORCEINLINE_FUNCTION void sync() const { member.team_barrier(); }

  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void once(Visit const& visit) const {
    Kokkos::single(Kokkos::PerTeam(member), visit);
  }

  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void each(int begin, int end, Visit const& visit) const {
    if (begin < end) Kokkos::parallel_for(Kokkos::TeamVectorRange(member, begin, end), visit);
  }

  template <class Line>
  KOKKOS_FORCEINLINE_FUNCTION void each_along(int first, int last, int begin, int end,
                                              Line const& line) const {
    if (first >= last || begin >= end) return;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(member, first, last), [&](int o) {
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, begin, end), line(o));
    });
  }

  /// Each thread searches by itself, because Kokkos::MaxLoc does not promise the first of equals.
  template <class Size>
  KOKKOS_FORCEINLINE_FUNCTION static int first_largest(int begin, int end, Size const& size) {
    return OneThread<>::first_largest(begin, end, size);
  }
};

}  // namespace semielim::detail::portable
