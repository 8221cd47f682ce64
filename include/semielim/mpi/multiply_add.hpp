#pragma once

#include <semielim/mpi/matrix.hpp>
#include <semielim/mpi/shifts.hpp>
#include <semielim/mpi/summa.hpp>
#include <semielim/mpi/temporary.hpp>

namespace semielim {
namespace mpi {

enum class Product {
  summa,   ///< on any grid
  ring,    ///< on a grid of one row or one column
  cannon,  ///< on a square grid
};

}  // namespace mpi

namespace detail::distributed {

template <class Matrix>
void require_product(char const* routine, Matrix const& A, Matrix const& B, Matrix const& C) {
  require_extents(A.rows() == C.rows() && A.columns() == B.rows() && B.columns() == C.columns(), routine,
                  "A, B and C must be m x k, k x n and m x n",
                  {shape_of("A", spread_of(A)), shape_of("B", spread_of(B)), shape_of("C", spread_of(C))});
  require_same_ranks(routine, A.grid(), C.grid());
  require_same_ranks(routine, B.grid(), C.grid());
}

inline void require_grid_for(mpi::Product method, mpi::grid const& ranks) {
  bool const ring = method == mpi::Product::ring;
  if (method == mpi::Product::summa ||
      (ring ? ranks.rows() == 1 || ranks.columns() == 1 : ranks.rows() == ranks.columns())) {
    return;
  }
  throw std::invalid_argument(
      std::string("semielim::mpi::multiply_add: ") +
      (ring ? "the ring needs a grid of one row or one column" : "Cannon's algorithm needs a square grid") +
      ", but that of C is " + std::to_string(ranks.rows()) + " x " + std::to_string(ranks.columns()) +
      " (SUMMA takes any)");
}

/// The indices of `given`, dealt to the ranks of `along` in the same blocks.
inline Dimension redealt(mpi::axis const& given, Dimension const& along) {
  Index const block = smaller(given.block, larger(ceil_div(given.extent, along.parts), 1));
  return along.dealing(given.parts == along.parts ? given : mpi::axis{given.extent, block, along.parts});
}

template <class S, class Exec, class T = Value<S>>
void multiply_matrices(Exec const& exec, Spread<T const> A, Spread<T const> B, Spread<T> const& C,
                       mpi::Product method) {
  Temporary<Exec, T> copy_of_a(exec);
  Temporary<Exec, T> copy_of_b(exec);
  A = copy_of_a.aligned(A, C.rows, redealt(A.columns, C.columns));
  B = copy_of_b.aligned(
      B, method == mpi::Product::cannon ? C.rows.dealing(A.columns) : redealt(B.rows, C.rows), C.columns);
  if (method == mpi::Product::summa) return summa<S>(exec, A, B, C.local);
  multiply_by_shifts<S>(exec, A, B, C.local);
}

/// A stays. x goes to the first grid row and down the columns, and the sums go along the rows to the first
/// grid column, which holds y meanwhile.
template <class S, class Exec, class T = Value<S>>
void multiply_vectors(Exec const& exec, Spread<T const> const& A, Spread<T const> const& x,
                      Spread<T> const& y) {
  Index const count = x.columns.extent;
  Buffer<Exec, T> terms(exec, A.local.columns, count);
  Buffer<Exec, T> sums(exec, A.local.rows, count);
  Spread<T> const held_y{A.rows, A.columns.all_at(0, count), A.everyone, sums.device()};
  Worker<S, Exec> const worker(exec, A.local, larger(A.local.columns, count));
  Mover<Exec, T> mover(exec);

  mover.transfer(x, {A.columns, A.rows.all_at(0, count), A.everyone, terms.device()});
  terms.broadcast(*A.rows.peers, 0);
  fill_entries(exec, sums.device(), S::zero());
  mover.transfer(y.as_const(), held_y);
  worker.multiply(A.local, terms.device(), sums.device());
  sums.download();
  A.columns.peers->reduce(0, sums.bytes(), adding<S>(A.local.rows * count));
  sums.upload();
  mover.transfer(held_y.as_const(), y);
}

}  // namespace detail::distributed

namespace mpi {

/// C ← C ⊕ A⊗B. C stays where it is. A factor is redistributed first, into a copy, unless the rows of A and
/// the columns of B are dealt as those of C.
template <Semiring S, class Exec, class Space>
  requires detail::distributed::Reaches<Exec, Space>
void multiply_add(Exec const& exec, matrix<typename S::value_type, Space> const& A,
                  matrix<typename S::value_type, Space> const& B,
                  matrix<typename S::value_type, Space> const& C, Product method = Product::summa) {
  using namespace detail::distributed;
  using R = detail::Stored<S>;
  char const* const routine = "semielim::mpi::multiply_add";
  require_product(routine, A, B, C);
  require_grid_for(method, C.grid());
  detail::Region const region(routine);
  exec.fence();
  multiply_matrices<R>(exec, stored<R>(spread_of(A).as_const()), stored<R>(spread_of(B).as_const()),
                       stored<R>(spread_of(C)), method);
}

/// y ← y ⊕ A⊗x, where x and y have one column or a few, and any layout. Only vectors travel.
template <Semiring S, class Exec, class Space>
  requires detail::distributed::Reaches<Exec, Space>
void multiply_vector(Exec const& exec, matrix<typename S::value_type, Space> const& A,
                     matrix<typename S::value_type, Space> const& x,
                     matrix<typename S::value_type, Space> const& y) {
  using namespace detail::distributed;
  using R = detail::Stored<S>;
  char const* const routine = "semielim::mpi::multiply_vector";
  require_product(routine, A, x, y);
  detail::Region const region(routine);
  multiply_vectors<R>(exec, stored<R>(spread_of(A).as_const()), stored<R>(spread_of(x).as_const()),
                      stored<R>(spread_of(y)));
}

}  // namespace mpi
}  // namespace semielim
