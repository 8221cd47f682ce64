#pragma once

// Solving with distributed factors. The factors stay where they are, and every rank holds a few right-hand
// sides at a time whole, on the host.

#include <semielim/mpi/getrf.hpp>

namespace semielim {
namespace detail::distributed {

/// The columns J of a distributed matrix, which every rank holds in host().
template <class Exec, class T>
class Strip {
 public:
  explicit Strip(Exec const& exec) : buffer_(exec), mover_(exec) {}

  MatrixRef<T> fetch(Spread<T const> const& B, Range J) {
    buffer_.reshape(B.rows.extent, J.size());
    mover_.transfer(B, at_root(B), moving({0, B.rows.extent}, 0), moving(J, 0));
    buffer_.download();
    B.everyone->broadcast(0, buffer_.bytes());
    return buffer_.host();
  }

  void store(Spread<T> const& B, Range J) {
    buffer_.upload();
    mover_.transfer(at_root(B).as_const(), B, moving({0, B.rows.extent}, 0), moving({0, J.size()}, J.begin));
  }

 private:
  template <class U>
  Spread<T> at_root(Spread<U> const& B) const {
    return B.all_at(0, buffer_.device().rows, buffer_.device().columns, buffer_.device());
  }

  Buffer<Exec, T> buffer_;
  Mover<Exec, T> mover_;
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

  /// Each rank sums −A(I,K) x(K) over its own columns. For each K in turn, a grid row adds up those sums at
  /// the diagonal tile, which solves and sends x(K) down its grid column.
  void substitute(Spread<T const> const& A, Triangle triangle, Diagonal diagonal, MatrixRef<T> x) {
    std::vector<Range> blocks;
    Index const widest = widest_panel<Exec>(A);
    for (Range K = A.panel_at(0, widest); !K.empty(); K = A.panel_at(K.end, widest)) blocks.push_back(K);
    if (triangle == Triangle::upper) std::reverse(blocks.begin(), blocks.end());
    blocks.emplace_back();
    sums_.reshape(A.local.rows, x.columns);
    fill_entries(worker_.exec, sums_.device(), F::zero());

    auto const subtract = [&](Range rows, Range K) {
      Range const I = A.rows.mine(rows);
      worker_.multiply(A.local(I, A.columns.mine(K)), solved_.device(), sums_.device()(I, all));
    };
    Range waiting;
    Range before;
    for (std::size_t turn = 0; turn + 1 < blocks.size(); ++turn) {
      Range const K = blocks[turn];
      Range const next = blocks[turn + 1];
      add_up(A, K, x.columns);
      // The rows that K did not need are updated only now, beside the grid column that solves K.
      subtract(waiting, before);
      solve_tile(A, K, triangle, diagonal, x(K, all));
      subtract(next, K);
      waiting = triangle == Triangle::lower ? Range{next.end, x.rows} : Range{0, next.begin};
      before = K;
    }
    A.everyone->all_reduce(bytes_of(x.data, x.rows * x.columns), adding<F>(x.rows * x.columns));
  }

  void add_up(Spread<T const> const& A, Range K, Index sides) {
    if (!A.rows.owns(K.begin)) return;
    piece_.reshape(K.size(), sides);
    copy_entries(worker_.exec, sums_.device()(A.rows.mine(K), all), piece_.device());
    piece_.download();
    A.columns.peers->reduce(A.columns.owner(K.begin), piece_.bytes(), adding<F>(K.size() * sides));
  }

  /// Leaves −x(K) in solved_ along the grid column, and x(K) in x on the tile's rank alone.
  void solve_tile(Spread<T const> const& A, Range K, Triangle triangle, Diagonal diagonal, MatrixRef<T> x) {
    if (A.columns.owns(K.begin)) solved_.reshape(x.rows, x.columns);
    if (A.columns.owns(K.begin) && A.rows.owns(K.begin)) {
      auto const piece = piece_.host();
      each_on_host(x, [&](Index i, Index j) { piece(i, j) = F::add(x(i, j), piece(i, j)); });
      piece_.upload();
      worker_.substitute(Side::left, triangle, diagonal, A.local(A.rows.mine(K), A.columns.mine(K)),
                         piece_.device());
      copy_entries(worker_.exec, piece_.device(), solved_.device(), Negated<F>{});
      piece_.download();
      copy_on_host(piece, x);
    } else {
      each_on_host(x, [&](Index i, Index j) { x(i, j) = F::zero(); });
    }
    if (!A.columns.owns(K.begin)) return;
    solved_.broadcast(*A.rows.peers, A.rows.owner(K.begin));
  }

  Spread<T const> LU_;
  std::vector<int> const& ipiv_;
  Worker<F, Exec> worker_;
  Buffer<Exec, T> sums_;
  Buffer<Exec, T> piece_;
  Buffer<Exec, T> solved_;
};

template <class T, class Space>
void require_system(char const* routine, mpi::matrix<T, Space> const& A, mpi::matrix<T, Space> const& B) {
  require_extents(A.rows() == A.columns() && B.rows() == A.rows(), routine,
                  "A must be square and have as many rows as B",
                  {shape_of("A", spread_of(A)), shape_of("B", spread_of(B))});
  require_same_ranks(routine, A.grid(), B.grid());
}

/// Calls work(x) on one strip of B's columns after another, and stores what it leaves there in X.
template <class Exec, class T, class Work>
void for_each_strip(Exec const& exec, Spread<T const> const& B, Spread<T> const& X, Work const& work) {
  Strip<Exec, T> strip(exec);
  Range const sides{0, B.rows.extent == 0 ? 0 : B.columns.extent};
  for (Index first = 0; first < sides.end; first += tuning::mpi_sides) {
    Range const J = sides.block(first, tuning::mpi_sides);
    work(strip.fetch(B, J));
    strip.store(X, J);
  }
}

}  // namespace detail::distributed

namespace mpi {

/// B ← op(A)⁻¹B, from what getrf made of a square A. B may have any layout.
template <class F = void, class Exec, class T, class Space, Field G = detail::distributed::FieldOf<F, T>>
requires detail::distributed::Reaches<Exec, Space>
void getrs(Exec const& exec, Op op, matrix<T, Space> const& LU, pivots const& swaps,
           matrix<T, Space> const& B) {
  using namespace detail::distributed;
  char const* const routine = "semielim::mpi::getrs";
  require_system(routine, LU, B);
  auto const ipiv = detail::column_major(swaps.ipiv.data(), std::ssize(swaps.ipiv), 1, 1);
  detail::require_extents(ipiv.rows == LU.rows(), routine, "ipiv needs n entries for an n x n matrix",
                          {shape_of("the matrix", spread_of(LU)), {"ipiv", ipiv}});
  detail::require_valid_pivots(routine, ipiv);
  detail::Region const region(routine);
  Substitution<G, Exec> factors(exec, spread_of(LU).as_const(), swaps.ipiv);
  for_each_strip(exec, spread_of(B).as_const(), spread_of(B),
                 [&](detail::MatrixRef<T> x) { factors.solve(op, x); });
}

}  // namespace mpi
}  // namespace semielim
