#pragma once

// Substitution with distributed factors, which stay where they are, on right-hand sides that every rank
// holds.

#include <algorithm>
#include <vector>

#include <semielim/mpi/look_ahead.hpp>

namespace semielim::detail::distributed {

/// The diagonal tiles of a triangle, in the order in which they are solved.
class Turns {
 public:
  template <class T>
  Turns(Spread<T> const& A, Index widest, Triangle triangle) : columns_(A.columns) {
    for (Range K = A.panel_at(0, widest); !K.empty(); K = A.panel_at(K.end, widest)) tiles_.push_back(K);
    if (triangle == Triangle::upper) std::reverse(tiles_.begin(), tiles_.end());
  }

  Index size() const { return std::ssize(tiles_); }
  int column(Index turn) const { return columns_.owner(tiles_[turn].begin); }

  /// The next turn of the same grid column, or size().
  Index return_of(Index turn) const {
    Index next = turn + 1;
    while (next < size() && column(next) != column(turn)) ++next;
    return next;
  }

  /// Those that the turns first ≤ t < end solve.
  Range rows(Index first, Index end) const {
    if (first == end) return {};
    return {smaller(tiles_[first].begin, tiles_[end - 1].begin),
            larger(tiles_[first].end, tiles_[end - 1].end)};
  }

 private:
  Dimension columns_;
  std::vector<Range> tiles_;
};

template <class S, class T = Value<S>>
struct AddEntries {
  MatrixRef<T const> from;
  MatrixRef<T> to;
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    to(i, j) = S::add(to(i, j), from(i, j));
  }
};

template <class F, class Exec, class T = Value<F>>
class Substitution {
 public:
  Substitution(Exec const& exec, Spread<T const> const& LU, std::vector<int> const& ipiv)
      : LU_(LU),
        ipiv_(ipiv),
        worker_(exec, LU.local, larger(widest_panel<Exec>(LU), tuning::mpi_sides)),
        sums_(exec),
        piece_(exec),
        handed_(exec),
        solved_(exec) {}

  /// x ← op(A)⁻¹x, for a contiguous host matrix that is the same on every rank.
  void solve(Op op, MatrixRef<T> x) {
    auto const conjugate_if_adjoint = [&] {
      if (op == Op::adjoint) copy_on_host(x, x, [](T const& entry) { return conjugate(entry); });
    };
    if (op == Op::none) {
      // x = U⁻¹ L⁻¹ P b
      swap_rows(x, false);
      substitute(LU_, Triangle::lower, Diagonal::unit, x);
      substitute(LU_, Triangle::upper, Diagonal::stored, x);
      return;
    }
    // x = Pᵀ L⁻ᵀ U⁻ᵀ b
    conjugate_if_adjoint();
    substitute(LU_.transposed(), Triangle::lower, Diagonal::stored, x);
    substitute(LU_.transposed(), Triangle::upper, Diagonal::unit, x);
    swap_rows(x, true);
    conjugate_if_adjoint();
  }

 private:
  void swap_rows(MatrixRef<T> x, bool backwards) const {
    portable::SwapRows<T> const swap{
        x, {column_major(ipiv_.data(), x.rows, 1, x.rows), x.all_rows(), backwards}};
    for (Index j = 0; j < x.columns; ++j) swap(j);
  }

  /// The grid columns take turns, and each sums −A(I,K) x(K) over its own K. At the end of a turn a column
  /// hands on its sums for the rows that are solved before its next one, and only then updates the other
  /// rows, beside the columns that follow it.
  void substitute(Spread<T const> const& A, Triangle triangle, Diagonal diagonal, MatrixRef<T> x) {
    Turns const turns(A, widest_panel<Exec>(A), triangle);
    sums_.reshape(A.local.rows, x.columns);
    fill_entries(worker_.exec, sums_.device(), F::zero());
    int const me = A.columns.me();
    Request departure;
    for (Index t = 0; t < turns.size(); ++t) {
      Range const K = turns.rows(t, t + 1);
      auto const own = x(K, all);
      if (turns.column(t) == me) {
        if (t > 0 && turns.column(t - 1) != me)
          take_over(A, turns.rows(t, turns.return_of(t - 1)), turns.column(t - 1));
        solve_tile(A, K, triangle, diagonal, own);
        auto const subtract = [&](Range rows) {
          Range const I = A.rows.mine(rows);
          worker_.multiply(A.local(I, A.columns.mine(K)), solved_.device(), sums_.device()(I, all),
                           [&] { departure.test(); });
        };
        Index const back = turns.return_of(t);
        subtract(turns.rows(t + 1, back));
        if (back > t + 1) {
          departure.wait();
          departure = hand_on(A, turns.rows(t + 1, back), turns.column(t + 1));
        }
        subtract(turns.rows(back, turns.size()));
      }
      if (turns.column(t) != me || !A.rows.owns(K.begin))
        each_on_host(own, [&](Index i, Index j) { own(i, j) = F::zero(); });
    }
    departure.wait();
    A.everyone->all_reduce(bytes_of(x.data, x.rows * x.columns), adding<F>(x.rows * x.columns));
  }

  Request hand_on(Spread<T const> const& A, Range rows, int column) {
    auto const sums = sums_.device()(A.rows.mine(rows), all);
    handed_.reshape(sums.rows, sums.columns);
    copy_entries(worker_.exec, sums, handed_.device());
    handed_.download();
    return A.columns.peers->send(column, handed_.bytes());
  }

  void take_over(Spread<T const> const& A, Range rows, int column) {
    auto const sums = sums_.device()(A.rows.mine(rows), all);
    piece_.reshape(sums.rows, sums.columns);
    A.columns.peers->receive(column, piece_.bytes()).wait();
    add_piece(sums);
  }

  void add_piece(MatrixRef<T> to) {
    piece_.upload();
    each_entry(worker_.exec, "semielim::mpi::add", to, AddEntries<F>{piece_.device().as_const(), to});
  }

  /// Leaves −x(K) in solved_ along the grid column, and x(K) in x on the tile's rank.
  void solve_tile(Spread<T const> const& A, Range K, Triangle triangle, Diagonal diagonal, MatrixRef<T> x) {
    solved_.reshape(x.rows, x.columns);
    if (A.rows.owns(K.begin)) {
      auto const sums = sums_.device()(A.rows.mine(K), all);
      piece_.reshape(x.rows, x.columns);
      copy_on_host(x, piece_.host());
      add_piece(sums);
      worker_.substitute(Side::left, triangle, diagonal, A.local(A.rows.mine(K), A.columns.mine(K)), sums);
      copy_entries(worker_.exec, sums, solved_.device(), Negated<F>{});
      solved_.download();
      copy_on_host(solved_.host(), x, Negated<F>{});
    }
    solved_.broadcast(*A.rows.peers, A.rows.owner(K.begin));
  }

  Spread<T const> LU_;
  std::vector<int> const& ipiv_;
  Worker<F, Exec> worker_;
  Buffer<Exec, T> sums_;
  Buffer<Exec, T> piece_;
  Buffer<Exec, T> handed_;
  Buffer<Exec, T> solved_;
};

}  // namespace semielim::detail::distributed
