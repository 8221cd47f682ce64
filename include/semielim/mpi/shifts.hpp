#pragma once

// Cannon's algorithm and the ring. The steps k of the product are dealt to s parts, and in turn t the rank at
// (i, j) works on part (i + j + t) mod s. On a grid of one row or one column that is the ring.

#include <array>

#include <semielim/mpi/moves.hpp>
#include <semielim/mpi/worker.hpp>

namespace semielim::detail::distributed {

/// One factor's share of each part in turn.
template <class Exec, class T>
class Circulating {
 public:
  /// The steps are the columns of X on the left side of the product, and its rows on the right. They are
  /// dealt as `parts`, or else this rank has them all.
  Circulating(Exec const& exec, Side side, Spread<T const> const& X, mpi::axis const& parts)
      : side_(side),
        local_(X.local),
        peers_(side == Side::left ? *X.columns.peers : *X.rows.peers),
        parts_(parts),
        mover_(exec),
        buffers_{Buffer<Exec, T>(exec), Buffer<Exec, T>(exec)} {}

  /// Starts to get `part`, which the rank `distance` further on has, and passes on the one that is here.
  void start(int part, int distance) {
    int const size = peers_.size();
    wanted_ = part;
    if (size == 1) return;
    if (held_ < 0) pick(peers_.rank(), counting({0, parts_.count(peers_.rank())}));
    if (distance % size == 0) return;
    if (!std::exchange(is_on_host_, true)) here().download();
    shape(buffers_[1 - current_], part);
    arrival_ = peers_.receive((peers_.rank() + distance) % size, buffers_[1 - current_].bytes());
    departure_ = peers_.send((peers_.rank() + size - distance % size) % size, here().bytes());
  }

  void poll() {
    arrival_.test();
    departure_.test();
  }

  MatrixRef<T> wait() {
    if (wanted_ != held_ && peers_.size() == 1) {
      Indices steps = counting({0, parts_.count(wanted_)});
      for (Index& k : steps) k = parts_.global(k, wanted_);
      pick(wanted_, steps);
    } else if (wanted_ != held_) {
      arrival_.wait();
      departure_.wait();
      current_ = 1 - current_;
      held_ = wanted_;
      here().upload();
    }
    return here().device();
  }

 private:
  Buffer<Exec, T>& here() { return buffers_[current_]; }

  void shape(Buffer<Exec, T>& buffer, int part) const {
    bool const left = side_ == Side::left;
    buffer.reshape(left ? local_.rows : parts_.count(part), left ? parts_.count(part) : local_.columns);
  }

  void pick(int part, Indices const& steps) {
    bool const left = side_ == Side::left;
    Indices const others = counting(left ? local_.all_rows() : local_.all_columns());
    shape(here(), part);
    mover_.move(local_, {left ? others : steps, left ? steps : others}, here().device().data);
    held_ = part;
  }

  Side side_;
  MatrixRef<T const> local_;
  Channel const& peers_;
  mpi::axis parts_;
  Mover<Exec, T> mover_;
  std::array<Buffer<Exec, T>, 2> buffers_;
  int current_ = 0;
  int held_ = -1;
  int wanted_ = -1;
  bool is_on_host_ = false;
  Request arrival_;
  Request departure_;
};

/// The rows of A and the columns of B are dealt as those of C. On a square grid, so are the columns of A as
/// the rows of B.
template <class S, class Exec, class T = Value<S>>
void multiply_by_shifts(Exec const& exec, Spread<T const> const& A, Spread<T const> const& B,
                        MatrixRef<T> C) {
  mpi::axis const& parts = A.columns.parts > 1 ? A.columns : B.rows;
  int const i = A.rows.me();
  int const j = B.columns.me();
  Worker<S, Exec> const worker(exec, C, parts.count(parts.first));
  Circulating<Exec, T> left(exec, Side::left, A, parts);
  Circulating<Exec, T> right(exec, Side::right, B, parts);

  // The skew: grid row i shifts A by i, and grid column j shifts B by j.
  left.start((i + j) % parts.parts, i);
  right.start((i + j) % parts.parts, j);
  for (int turn = 1; turn <= parts.parts; ++turn) {
    MatrixRef<T> const a = left.wait();
    MatrixRef<T> const b = right.wait();
    if (turn < parts.parts) {
      left.start((i + j + turn) % parts.parts, 1);
      right.start((i + j + turn) % parts.parts, 1);
    }
    worker.multiply(a, b, C, [&] {
      left.poll();
      right.poll();
    });
  }
}

}  // namespace semielim::detail::distributed
