#pragma once

#include <semielim/engine/eliminate.hpp>

namespace semielim::detail {

/// Applies to each panel of a Gauss elimination the swaps of all the panels after it.
template <class Machine, class T>
void catch_up_swaps(Machine const& machine, Problem<T> const& problem, Range pivots, Index block) {
  auto const swap = [&](Machine const& part, Range J) {
    for (Index first = J.begin; first < J.end;) {
      Index const end = (first / block + 1) * block;
      part.swap_rows(problem.X(all, J.block(first, end - first)),
                     Swaps{problem.ipiv.as_const(), {end, pivots.end}});
      first = end;
    }
  };
  Range const before_last_panel{0, (pivots.end - 1) / block * block};
  machine.overlap([](Machine const&) {}, Range{}, before_last_panel, swap);
}

/// Eliminates a whole matrix, one panel at a time. The next panel is brought up to date and eliminated while
/// the current one is still being replayed on all the other columns.
template <class Rule, class Machine, class T>
void eliminate_with_look_ahead(Machine const& whole, Problem<T> const& problem) {
  constexpr bool defers_swaps = Rule::swaps && !Rule::jordan && Machine::defers_swaps;
  constexpr bool replays_left = Rule::jordan || (Rule::swaps && !defers_swaps);
  auto const X = problem.X;
  if (X.empty()) return;
  Range const pivots{0, smaller(X.rows, X.columns)};
  Index const block = whole.template block<Rule>(X.rows, X.columns);
  Machine const machine = whole.for_panels(X, smaller(block, pivots.size()));

  // As the rest of a Gauss elimination shrinks, so may its panels. Deferred swaps count on one width.
  auto const panel_from = [&](Index k) {
    if (Rule::jordan || defers_swaps) return pivots.block(k, block);
    return pivots.block(k, smaller(block, whole.template block<Rule>(X.rows - k, X.columns - k)));
  };
  int turn = 0;
  auto const make_panel = [&](Machine const& part, Range K) {
    eliminate<Rule>(part, problem, K);
    Panel<T> panel = panel_of<Rule>(X, K);
    if (K.size() == X.columns) return panel;
    panel.multipliers = part.template prepare<typename Rule::algebra>(panel.multipliers, turn++ % 2);
    return panel;
  };

  for (Panel<T> panel = make_panel(machine, panel_from(0)); !panel.range.empty();) {
    Range const next = panel_from(panel.range.end);
    Panel<T> following;
    machine.overlap(
        [&](Machine const& part) {
          if (next.empty()) return;
          replay<Rule>(part, problem, panel, next);
          following = make_panel(part, next);
        },
        Range{0, replays_left ? panel.range.begin : 0}, Range{next.end, X.columns},
        [&](Machine const& part, Range J) { replay<Rule>(part, problem, panel, J); });
    panel = following;
  }
  if constexpr (defers_swaps) catch_up_swaps(machine, problem, pivots, block);
}

}  // namespace semielim::detail
