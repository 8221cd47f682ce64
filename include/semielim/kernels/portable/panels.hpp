#pragma once

// Gauss elimination of a tile where it lies, a few columns at a time, so that the rest of the tile is read
// and written once for all of them.

#include <semielim/kernels/portable/leaf.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::portable {

/// The entries of X from the diagonal entry (first, first) on.
template <class Matrix>
struct FromCorner {
  Matrix const& X;
  int first;

  KOKKOS_FORCEINLINE_FUNCTION auto& operator()(int i, int j) const { return X(first + i, first + j); }
};

/// X(i, j) ← X(i, j) ⊕ X(i, K) ⊗ X(K, j) beyond a whole panel K. A thread keeps its side of the panel in
/// registers for a run of lines, and all threads read the other side at the same place.
template <class Rule, bool by_rows, class Scope, class Matrix>
KOKKOS_FORCEINLINE_FUNCTION void add_panel(Scope const& scope, Matrix const& X, int first) {
  using T = typename Rule::T;
  using Panel = OneThread<tuning::team_panel>;
  using Run = OneThread<tuning::team_run>;
  auto const at = [&](int line, int place) -> T& { return by_rows ? X(line, place) : X(place, line); };
  int const rest = first + tuning::team_panel;
  int const lines = by_rows ? X.rows : X.columns;
  int const runs = (lines - rest + tuning::team_run - 1) / tuning::team_run;
  scope.each_along(0, runs, rest, by_rows ? X.columns : X.rows, [&](int run) {
    return [&, top = rest + run * tuning::team_run](int place) SEMIELIM_INLINE_LAMBDA {
      T own[tuning::team_panel];
      T sums[tuning::team_run];
      Panel::each(0, tuning::team_panel, [&](int k) { own[k] = Rule::multiplier(at(first + k, place)); });
      Run::each(0, tuning::team_run, [&](int r) SEMIELIM_INLINE_LAMBDA {
        int const line = min_of(top + r, lines - 1);
        sums[r] = at(line, place);
        Panel::each(0, tuning::team_panel, [&](int k) {
          sums[r] = update<typename Rule::algebra>(sums[r], own[k], at(line, first + k));
        });
      });
      Run::each(0, lines - top, [&](int r) { at(top + r, place) = sums[r]; });
    };
  });
}

/// As `eliminate`, in a field. leaf(panel, steps, record) eliminates a narrow tile and ends with a barrier,
/// and partner(k) is the row that record() was given for step k.
template <class Rule, class Scope, class Matrix, class Leaf, class Record, class Partner>
KOKKOS_FORCEINLINE_FUNCTION int eliminate_by_panels(Scope const& scope, Matrix const& X, int steps,
                                                    Leaf const& leaf, Record const& record,
                                                    Partner const& partner) {
  using T = typename Rule::T;
  using Panel = OneThread<tuning::team_panel>;
  int failure = 0;
  for (int first = 0; first < steps; first += tuning::team_panel) {
    // The last leaf takes all the columns that are left.
    bool const last = first + tuning::team_panel > steps;
    int const count = last ? steps - first : tuning::team_panel;
    int const rest = last ? X.columns : first + count;
    Tile<FromCorner<Matrix>> const panel{{X, first}, X.rows - first, rest - first, X.by_rows};
    int const failed = leaf(panel, count, [&](int k, int row) { record(first + k, first + row); });
    if (failure == 0 && failed != 0) failure = first + failed;

    scope.each(0, X.columns - (rest - first), [&](int other) {
      int const j = other < first ? other : other + rest - first;
      for (int k = first; Rule::swaps && k < first + count; ++k) exchange(X(k, j), X(partner(k), j));
      if (j < first) return;
      // X(K, j) ← L(K, K)⁻¹ X(K, j)
      T x[tuning::team_panel];
      Panel::each(0, tuning::team_panel, [&](int i) SEMIELIM_INLINE_LAMBDA {
        x[i] = X(first + i, j);
        Panel::each(0, i, [&](int k) {
          x[i] = update<typename Rule::algebra>(x[i], Rule::from_stored(panel(i, k)), x[k]);
        });
      });
      Panel::each(1, tuning::team_panel, [&](int i) { X(first + i, j) = x[i]; });
    });
    scope.sync();  // The pivot rows are finished.
    if (last) break;
    if (X.by_rows) {
      add_panel<Rule, true>(scope, X, first);
    } else {
      add_panel<Rule, false>(scope, X, first);
    }
    scope.sync();  // The rest has taken in the panel.
  }
  return failure;
}

}  // namespace semielim::detail::portable
