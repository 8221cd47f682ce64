#pragma once

// A panel whose rows lie on several ranks, eliminated with LAPACK's pivots. Each rank stacks the diagonal
// tile on its own rows below it, and runs the engine on that stack. Only the leaf talks to the others, once
// for each column, so the stack is on the host.

#include <semielim/mpi/pivots.hpp>

namespace semielim::detail::distributed {

template <class F, class Host, class T = Value<F>>
class ColumnMachine {
 public:
  /// The stack is that of the panel K, and `pivots` gets its swaps.
  ColumnMachine(Worker<F, Host> const& worker, Dimension const& rows, Range K, PanelPivots& pivots)
      : worker_(worker), rows_(rows), K_(K), pivots_(pivots) {}

  template <class Rule>
  static Index leaf_width() {
    return 1;
  }

  template <class Rule>
  void eliminate(Problem<T> const& problem, Range column) const {
    auto const X = problem.X;
    Index const k = column.begin;
    Nominees<T> winner = elect(X, k);

    // Whole rows are swapped at once. Every rank has row k, so none need be sent back.
    Index const row = K_.begin + winner.row(0);
    if (row < K_.end || rows_.owns(row)) {
      Index const place = row < K_.end ? row - K_.begin : K_.size() + rows_.local(row) - below().begin;
      copy_on_host(X(Range{k, k + 1}, all), X(Range{place, place + 1}, all));
    }
    copy_on_host(winner.entries(), X(Range{k, k + 1}, all));
    pivots_.partners.push_back(static_cast<int>(winner.row(0)) + 1);

    if (pivots_.failure == 0 && Rule::Pivot::fails(X(k, k))) pivots_.failure = static_cast<int>(k) + 1;
    auto const pivot = Rule::Pivot::of_column(X(k, k));
    for (Index i = k + 1; i < X.rows; ++i) X(i, k) = Rule::stored(pivot.right_of(X(i, k)));
  }

  /// The leaf has made them.
  static void swap_rows(MatrixRef<T> /*X*/, Swaps /*swaps*/) {}

  template <class U>
  Index triangle_order(Index /*sides*/) const {
    return K_.size();
  }

  template <class Pivot>
  void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) const {
    worker_.substitute(Side::left, triangle, diagonal, A, B);
  }

  template <class S>
  void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) const {
    std::vector<T> room(B.matrix.rows * B.matrix.columns);
    auto const right = column_major(room.data(), B.matrix.rows, B.matrix.columns, B.matrix.rows);
    copy_on_host(B.matrix, right, [&](T const& b) { return with_sign<F>(b, A.negated != B.negated); });
    worker_.multiply(A.matrix, right, C);
  }

  template <class Work>
  void split(Range range, Index /*cost*/, Work const& work) const {
    work(*this, range);
  }

 private:
  Range below() const { return rows_.from(K_.end); }

  /// The first row of the whole panel with the largest magnitude in column k. NaNs lose.
  Nominees<T> elect(MatrixRef<T> X, Index k) const {
    using Size = decltype(F::magnitude(X(k, k)));
    auto const size_of = [](T const& entry) { return max_of<Size>(0, F::magnitude(entry)); };
    Index best = k;
    Size largest = size_of(X(k, k));
    for (Index i = k + 1; i < X.rows; ++i) {
      if (Size const size = F::magnitude(X(i, k)); size > largest) {
        largest = size;
        best = i;
      }
    }
    Nominees<T> ours(1, X.columns);
    Nominees<T> theirs(1, X.columns);
    copy_on_host(X(Range{best, best + 1}, all), ours.entries());
    ours.set_row(
        0, best < K_.size() ? best : rows_.global(below().begin + best - K_.size(), rows_.me()) - K_.begin);
    rows_.peers->all_reduce(ours.bytes(), [&](void* /*ours*/, void const* message) {
      theirs.assign(message);
      Size const mine = size_of(ours.entries()(0, k));
      Size const other = size_of(theirs.entries()(0, k));
      if (other > mine || (other == mine && theirs.row(0) < ours.row(0))) ours.assign(message);
    });
    return ours;
  }

  Worker<F, Host> const& worker_;
  Dimension const& rows_;
  Range K_;
  PanelPivots& pivots_;
};

/// Eliminates the panel K, of which this rank's rows from K.begin on are `panel`.
template <class F, class Exec, class T>
PanelPivots pivot_by_columns(Exec const& exec, Dimension const& rows, Range K, MatrixRef<T> panel,
                             Buffer<Exec, T>& stack) {
  Index const width = K.size();
  stack.reshape(width + rows.from(K.end).size(), width);
  Range const own{stack.host().rows - panel.rows, stack.host().rows};
  copy_entries(exec, panel, stack.device()(own, all));
  stack.download();

  Nominees<T> tile(width, width);
  auto const top = stack.host()(Range{0, width}, all);
  if (rows.owns(K.begin)) copy_on_host(top, tile.entries());
  rows.peers->broadcast(rows.owner(K.begin), tile.bytes());
  copy_on_host(tile.entries(), top);

  PanelPivots pivots;
  Worker<F, HostOf<Exec>> const worker(host_of(exec), stack.host(), width);
  detail::eliminate<Rule<Dividing<F>, Form::gauss, true>>(
      ColumnMachine<F, HostOf<Exec>>(worker, rows, K, pivots), Problem<T>{stack.host(), {}}, Range{0, width});
  stack.upload();
  copy_entries(exec, stack.device()(own, all), panel);
  return pivots;
}

}  // namespace semielim::detail::distributed
