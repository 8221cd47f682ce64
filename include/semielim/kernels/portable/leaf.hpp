#pragma once

#include <semielim/algebra/rule.hpp>
#include <semielim/algebra/scalars.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail::portable {

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void exchange(T& a, T& b) {
  T const held = a;
  a = b;
  b = held;
}

/// One team eliminates the columns K where they lie, for any value type and any number of rows.
template <class Rule>
struct Leaf {
  using S = typename Rule::algebra;
  using Pivot = typename Rule::Pivot;
  using T = Value<S>;

  Problem<T> problem;
  Range K;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member const& team) const {
    MatrixRef<T> const X = problem.X;
    auto const columns = Kokkos::TeamThreadRange(team, K.begin, K.end);
    for (Index k = K.begin; k < K.end; ++k) {
      if constexpr (Rule::swaps) {
        Index const best = largest(team, k);
        team.team_barrier();  // Column k has been searched.
        Kokkos::parallel_for(columns, [&](Index j) { exchange(X(k, j), X(best, j)); });
        if (team.team_rank() == 0) problem.record_swap(k, best);
        team.team_barrier();  // The pivot row is in place.
      }
      if (team.team_rank() == 0 && Pivot::fails(X(k, k))) problem.record_failure(k);
      Pivot const pivot = Pivot::of_column(X(k, k));
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Rule::jordan ? 0 : k + 1, X.rows), [&](Index i) {
        if (i == k) return;
        T const scaled = pivot.right_of(X(i, k));
        T const multiplier = Rule::multiplier(scaled);
        X(i, k) = Rule::stored(scaled);
        for (Index j = K.begin; j < K.end; ++j) {
          if (Rule::reaches(k, j)) X(i, j) = update<S>(X(i, j), multiplier, X(k, j));
        }
      });
      team.team_barrier();  // The other rows are updated, and the pivot row has been read.
      if constexpr (Rule::jordan) {
        Kokkos::parallel_for(columns, [&](Index j) { X(k, j) = j == k ? pivot.s : pivot.left_of(X(k, j)); });
        team.team_barrier();  // The pivot row is scaled.
      }
    }
  }

 private:
  /// The first row from k down with the largest magnitude. Kokkos::MaxLoc does not promise the first.
  template <class Member>
  KOKKOS_FUNCTION Index largest(Member const& team, Index k) const {
    auto const rows = Kokkos::TeamThreadRange(team, k, problem.X.rows);
    auto const size = [&](Index i) { return static_cast<double>(S::magnitude(problem.X(i, k))); };
    double top = 0;
    Kokkos::parallel_reduce(
        rows, [&](Index i, double& most) { most = max_of(most, size(i)); }, Kokkos::Max<double>(top));
    Index first = 0;
    Kokkos::parallel_reduce(
        rows, [&](Index i, Index& least) { least = size(i) == top ? smaller(least, i) : least; },
        Kokkos::Min<Index>(first));
    return first < problem.X.rows ? first : k;
  }
};

}  // namespace semielim::detail::portable
