#pragma once

// The engine's schedule on a grid. One grid column eliminates a panel and sends it along the rows, one grid
// row sends the pivot rows down the columns, and every rank replays the panel on its own entries.

#include <array>

#include <semielim/mpi/worker.hpp>

namespace semielim::detail::distributed {

/// The pivot rows X(K,J), for the local columns J from `first` on.
template <class T>
struct PivotRows {
  MatrixRef<T> entries;
  Index first = 0;

  MatrixRef<T> in(Range J) const { return entries(all, Range{J.begin - first, J.end - first}); }
};

/// `Cell` is Gauss or Jordan:
///   eliminate(K, panel)    in the grid column of K: eliminates those columns, and fills the panel and its
///                          trailer(K) bytes
///   pivot_rows(K, panel)   everywhere: the part of a replay that comes before its product
template <class Cell, class S, class Exec, class T>
void eliminate_on_grid(Cell& cell, Worker<S, Exec> const& worker, Spread<T> const& X, Index widest) {
  std::array panels{Shipment<Exec, T>(worker.exec), Shipment<Exec, T>(worker.exec)};
  auto const start = [&](Shipment<Exec, T>& panel, Range K) {
    if (K.empty()) return;
    panel.start(*X.columns.peers, X.columns.owner(K.begin), X.rows.from(Cell::jordan ? 0 : K.begin).size(),
                K.size(), Cell::trailer(K), [&](Buffer<Exec, T> const& to) { cell.eliminate(K, to); });
  };
  auto const poll = [&] {
    for (auto& panel : panels) panel.poll();
  };

  Range K = X.panel_at(0, widest);
  start(panels[0], K);
  for (int turn = 0; !K.empty(); turn = 1 - turn) {
    MatrixRef<T> const panel = panels[turn].wait();
    PivotRows<T> const pivot_rows = cell.pivot_rows(K, panels[turn].buffer);
    Range const I = X.rows.from(Cell::jordan ? 0 : K.end);
    auto const multipliers = panel(Range{panel.rows - I.size(), panel.rows}, all);
    // X(I,J) ← X(I,J) ⊕ X(I,K) ⊗ X(K,J)
    auto const replay = [&](Range columns) {
      Range const J = X.columns.mine(columns);
      if (!J.empty()) worker.multiply(multipliers, pivot_rows.in(J), X.local(I, J), poll);
    };

    // The next panel travels while this one is being replayed on all the other columns.
    Range const next = X.panel_at(K.end, widest);
    replay(next);
    start(panels[1 - turn], next);
    replay({next.end, X.columns.extent});
    if constexpr (Cell::jordan) replay({0, K.begin});
    K = next;
  }
  for (auto& panel : panels) panel.finish();
}

template <class Exec, class T>
Index widest_panel(Spread<T> const& X) {
  return tuning::mpi_panel(smaller(X.rows.extent, X.columns.extent), runs_on_host<Exec>);
}

}  // namespace semielim::detail::distributed
