#pragma once

// The engine's schedule on a grid. One grid column eliminates a panel and sends it along the rows, one grid
// row sends the pivot rows down the columns, and every rank replays the panel on its own entries.

#include <array>
#include <vector>

#include <semielim/mpi/shipment.hpp>
#include <semielim/mpi/worker.hpp>

namespace semielim::detail::distributed {

/// `Cell` is Gauss or Jordan:
///   eliminate(K, panel)       in the grid column of K: eliminates it, and fills the panel and its trailer
///   receive(K, panel)         everywhere: reads the trailer
///   prepare(K, panel, J)      everywhere: the part of a replay on the local columns J before its product
template <class Cell, class S, class Exec, class T>
class GridSchedule {
 public:
  GridSchedule(Cell& cell, Worker<S, Exec> const& worker, Spread<T> const& X)
      : cell_(cell),
        worker_(worker),
        X_(X),
        panels_{Ship(worker.exec), Ship(worker.exec)},
        rows_{Ship(worker.exec), Ship(worker.exec)} {}

  void run(Index widest) {
    Range K = X_.panel_at(0, widest);
    start_panel(panels_[0], K);
    for (int turn = 0; !K.empty(); turn = 1 - turn) {
      panels_[turn].wait();
      Buffer<Exec, T> const& panel = panels_[turn].buffer;
      cell_.receive(K, panel);
      // The next panel travels while this one is being replayed on all the other columns.
      Range const next = X_.panel_at(K.end, widest);
      replay(K, panel, {X_.columns.mine(next)});
      start_panel(panels_[1 - turn], next);
      replay(K, panel, {X_.columns.from(next.end), X_.columns.mine({0, Cell::jordan ? K.begin : 0})});
      K = next;
    }
    each_shipment([](Ship& shipment) { shipment.finish(); });
  }

 private:
  using Ship = Shipment<Exec, T>;

  void start_panel(Ship& panel, Range K) {
    if (K.empty()) return;
    panel.start(*X_.columns.peers, X_.columns.owner(K.begin), X_.rows.from(Cell::jordan ? 0 : K.begin).size(),
                K.size(), Cell::trailer(K), [&](Buffer<Exec, T> const& to) { cell_.eliminate(K, to); });
  }

  /// In pieces, so that the pivot rows of one travel during the product of the one before it.
  void replay(Range K, Buffer<Exec, T> const& panel, std::initializer_list<Range> columns) {
    std::vector<Range> pieces;
    for (Range const J : columns) {
      Index const width = X_.rows.parts == 1 ? J.size() : tuning::mpi_piece(J.size(), K.size() * sizeof(T));
      for (Index j = J.begin; j < J.end; j += width) pieces.push_back(J.block(j, width));
    }
    Range const I = X_.rows.from(Cell::jordan ? 0 : K.end);
    auto const multipliers = panel.device()(Range{panel.device().rows - I.size(), panel.device().rows}, all);
    bool const in_place = !Cell::jordan && X_.rows.parts == 1;
    // On one grid row nothing travels, so one set of pivot rows is enough.
    std::size_t const sets = X_.rows.parts == 1 ? 1 : 2;

    auto const start = [&](std::size_t turn) {
      if (turn == pieces.size()) return;
      Range const J = pieces[turn];
      cell_.prepare(K, panel, J);
      if (in_place) return;
      rows_[turn % sets].start(*X_.rows.peers, X_.rows.owner(K.begin), K.size(), J.size(), 0,
                               [&](auto const& to) {
                                 copy_entries(worker_.exec, X_.local(X_.rows.mine(K), J), to.device());
                                 if constexpr (Cell::jordan)
                                   fill_entries(worker_.exec, X_.local(X_.rows.mine(K), J), S::zero());
                               });
    };
    start(0);
    for (std::size_t turn = 0; turn < pieces.size(); ++turn) {
      auto const pivot_rows = in_place ? X_.local(K, pieces[turn]) : rows_[turn % sets].wait();
      if (sets > 1) start(turn + 1);
      // X(I,J) ← X(I,J) ⊕ X(I,K) ⊗ X(K,J), where Jordan starts the rows K afresh
      worker_.multiply(multipliers, pivot_rows, X_.local(I, pieces[turn]),
                       [&] { each_shipment([](Ship& shipment) { shipment.poll(); }); });
      if (sets == 1) start(turn + 1);
    }
  }

  template <class Visit>
  void each_shipment(Visit const& visit) {
    for (Ship& shipment : panels_) visit(shipment);
    for (Ship& shipment : rows_) visit(shipment);
  }

  Cell& cell_;
  Worker<S, Exec> const& worker_;
  Spread<T> X_;
  std::array<Ship, 2> panels_;
  std::array<Ship, 2> rows_;
};

template <class Exec, class T>
Index widest_panel(Spread<T> const& X) {
  return tuning::mpi_panel(smaller(X.rows.extent, X.columns.extent), runs_on_host<Exec>);
}

}  // namespace semielim::detail::distributed
