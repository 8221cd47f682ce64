#pragma once

#include <semielim/mpi/getrf.hpp>
#include <semielim/mpi/substitute.hpp>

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
template <class F = void, class Exec, class T, class Space, Field G = detail::FieldOver<F, T>>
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
