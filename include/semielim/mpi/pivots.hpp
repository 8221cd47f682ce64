#pragma once

// What both ways of pivoting across ranks have in common.

#include <cstring>
#include <vector>

#include <semielim/mpi/moves.hpp>
#include <semielim/mpi/worker.hpp>
#include <semielim/solvers/solve/criteria.hpp>

namespace semielim::detail::distributed {

/// The swaps of one panel: step k swapped with the row partners[k] of the panel, counted from 1 as in ipiv.
struct PanelPivots {
  std::vector<int> partners;
  int failure = 0;  ///< the first step without a pivot, counted from 1
};

/// The row that ends up at each of `rows` positions, if `swaps` are made at the positions from `first` on.
inline Indices order_after(std::span<int const> swaps, Index first, Index rows) {
  std::vector<int> ipiv(rows);
  std::iota(ipiv.begin(), ipiv.end(), 1);
  std::copy(swaps.begin(), swaps.end(), ipiv.begin() + first);
  std::vector<int> const order = solving::order_after(ipiv);
  return {order.begin(), order.end()};
}

/// The same for the rows that move, counted from `origin`.
inline Moves moves_of(std::span<int const> swaps, Index first, Index rows, Index origin) {
  Indices const order = order_after(swaps, first, rows);
  Moves moves;
  for (Index i = first; i < rows; ++i) {
    if (order[i] == i) continue;
    moves.from.push_back(origin + order[i]);
    moves.to.push_back(origin + i);
  }
  return moves;
}

/// The LU of a matrix that one rank has, by the engine with all its tuning.
template <class F, class Exec>
class LocalFactoring {
 public:
  explicit LocalFactoring(Worker<F, Exec> const& worker) : worker_(worker), record_(worker.exec) {}

  PanelPivots operator()(MatrixRef<Value<F>> A) {
    if (A.empty()) return {};
    Range const steps{0, smaller(A.rows, A.columns)};
    record_.reshape(steps.end + 1, 1);
    run_getrf<F>(worker_.machine, A, record_.device()(steps, all), record_.device().data + steps.end);
    record_.download();
    int const* const record = record_.host().data;
    return {{record, record + steps.end}, record[steps.end]};
  }

 private:
  Worker<F, Exec> const& worker_;
  Buffer<Exec, int> record_;
};

/// Rows of a panel that stand for election as pivots, as one message.
template <class T>
class Nominees {
 public:
  static constexpr Index nobody = -1;

  Nominees(Index count, Index width)
      : count_(count), width_(width), storage_(count * width + ceil_div(count * sizeof(Index), sizeof(T))) {
    for (Index k = 0; k < count; ++k) set_row(k, nobody);
  }

  MatrixRef<T> entries() { return column_major(storage_.data(), count_, width_, count_); }
  Bytes bytes() { return bytes_of(storage_.data(), storage_.size()); }
  void assign(void const* message) {
    std::memcpy(static_cast<void*>(storage_.data()), message, bytes().size);
  }

  /// Where nominee k stands in the panel.
  Index row(Index k) {
    Index row = 0;
    std::memcpy(&row, place(k), sizeof row);
    return row;
  }
  void set_row(Index k, Index row) { std::memcpy(place(k), &row, sizeof row); }

 private:
  char* place(Index k) {
    return reinterpret_cast<char*>(storage_.data() + count_ * width_) + k * sizeof(Index);
  }

  Index count_;
  Index width_;
  std::vector<T> storage_;
};

}  // namespace semielim::detail::distributed
