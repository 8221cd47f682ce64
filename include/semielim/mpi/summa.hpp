#pragma once

#include <array>
#include <map>

#include <semielim/mpi/moves.hpp>
#include <semielim/mpi/shipment.hpp>
#include <semielim/mpi/worker.hpp>

namespace semielim::detail::distributed {

/// Steps k of a product whose columns of A lie in one grid column, and whose rows of B lie in one grid row.
struct Stage {
  int grid_column = 0;
  int grid_row = 0;
  Indices in_a{};  ///< local indices there
  Indices in_b{};
};

/// ⊕ commutes, so a stage need not be a run: its size does not depend on the layout's blocks.
inline std::vector<Stage> stages_of(mpi::axis const& in_a, mpi::axis const& in_b, Index depth) {
  std::vector<Stage> stages;
  std::map<std::pair<int, int>, std::size_t> open;
  for (Index k = 0; k < in_a.extent; ++k) {
    auto const [at, is_new] = open.try_emplace({in_a.owner(k), in_b.owner(k)}, stages.size());
    if (is_new) stages.push_back({in_a.owner(k), in_b.owner(k)});
    Stage& stage = stages[at->second];
    stage.in_a.push_back(in_a.local(k));
    stage.in_b.push_back(in_b.local(k));
    if (std::ssize(stage.in_a) == depth) open.erase(at);
  }
  return stages;
}

/// Calls use(a, b, poll) for each stage, with this rank's rows of A(:,K) and its columns of B(K,:), while the
/// next stage is being broadcast.
template <class Exec, class T, class Use>
void for_each_stage(Exec const& exec, Spread<T const> const& A, Spread<T const> const& B, Use const& use) {
  std::vector<Stage> const stages = stages_of(A.columns, B.rows, tuning::mpi_depth(runs_on_host<Exec>));
  Indices const rows = counting(A.local.all_rows());
  Indices const columns = counting(B.local.all_columns());
  Mover<Exec, T> mover(exec);
  using Ship = Shipment<Exec, T>;
  std::array left{Ship(exec), Ship(exec)};
  std::array right{Ship(exec), Ship(exec)};

  auto const start = [&](std::size_t turn) {
    if (turn == stages.size()) return;
    Stage const& stage = stages[turn];
    Index const depth = std::ssize(stage.in_a);
    left[turn % 2].start(*A.columns.peers, stage.grid_column, A.local.rows, depth, 0,
                         [&](auto const& to) { mover.move(A.local, {rows, stage.in_a}, to.device().data); });
    right[turn % 2].start(*B.rows.peers, stage.grid_row, depth, B.local.columns, 0, [&](auto const& to) {
      mover.move(B.local, {stage.in_b, columns}, to.device().data);
    });
  };
  auto const poll = [&] {
    for (int turn = 0; turn < 2; ++turn) {
      left[turn].poll();
      right[turn].poll();
    }
  };

  start(0);
  for (std::size_t turn = 0; turn < stages.size(); ++turn) {
    MatrixRef<T> const a = left[turn % 2].wait();
    MatrixRef<T> const b = right[turn % 2].wait();
    start(turn + 1);
    use(a, b, poll);
  }
  for (int turn = 0; turn < 2; ++turn) {
    left[turn].finish();
    right[turn].finish();
  }
}

/// The rows of A and the columns of B are dealt as those of C.
template <class S, class Exec, class T = Value<S>>
void summa(Exec const& exec, Spread<T const> const& A, Spread<T const> const& B, MatrixRef<T> C) {
  Worker<S, Exec> const worker(exec, C, tuning::mpi_depth(runs_on_host<Exec>));
  for_each_stage(exec, A, B,
                 [&](MatrixRef<T> a, MatrixRef<T> b, auto const& poll) { worker.multiply(a, b, C, poll); });
}

}  // namespace semielim::detail::distributed
