#pragma once

#include <semielim/mpi/matrix.hpp>
#include <semielim/mpi/moves.hpp>

namespace semielim {
namespace detail::distributed {

/// The View that `root` holds, as a matrix on the grid of A. A wrong one makes every rank throw.
template <class T, class U>
Spread<U> whole_at(char const* routine, int root, Spread<T> const& A, MatrixRef<U> whole) {
  Channel const& everyone = *A.everyone;
  if (root < 0 || root >= everyone.size()) {
    throw std::invalid_argument(std::string(routine) + ": the root is " + std::to_string(root) +
                                ", but there are " + std::to_string(everyone.size()) + " ranks");
  }
  MatrixRef<U> given = whole;
  everyone.broadcast(root, bytes_of(&given, 1));
  require_extents(given.rows == A.rows.extent && given.columns == A.columns.extent, routine,
                  "the root's View must have the extents of A", {{"the View", given}, shape_of("A", A)});
  return A.all_at(root, given.rows, given.columns, whole);
}

}  // namespace detail::distributed

namespace mpi {

/// to ← from. They have the same extents, and any two layouts and grids of the same ranks.
template <class Exec, class T, class Space>
  requires detail::distributed::Reaches<Exec, Space>
void redistribute(Exec const& exec, matrix<T, Space> const& from, matrix<T, Space> const& to) {
  using namespace detail::distributed;
  char const* const routine = "semielim::mpi::redistribute";
  detail::require_extents(from.rows() == to.rows() && from.columns() == to.columns(), routine,
                          "both must have the same extents",
                          {shape_of("from", spread_of(from)), shape_of("to", spread_of(to))});
  require_same_ranks(routine, from.grid(), to.grid());
  exec.fence();
  Mover<Exec, T>(exec).transfer(spread_of(from).as_const(), spread_of(to));
}

/// A ← the matrix, or vector, that `root` holds. The other ranks may pass an empty View.
template <class Exec, class T, class Space, detail::InputVectors<T, Exec> View>
  requires detail::distributed::Reaches<Exec, Space>
void scatter(Exec const& exec, View const& whole, matrix<T, Space> const& A, int root = 0) {
  using namespace detail::distributed;
  auto const from =
      whole_at("semielim::mpi::scatter", root, spread_of(A), detail::matrix_ref(whole).as_const());
  exec.fence();
  Mover<Exec, T>(exec).transfer(from, spread_of(A));
}

/// The View of `root` ← A. The other ranks may pass an empty View.
template <class Exec, class T, class Space, detail::OutputVectors<T, Exec> View>
  requires detail::distributed::Reaches<Exec, Space>
void gather(Exec const& exec, matrix<T, Space> const& A, View const& whole, int root = 0) {
  using namespace detail::distributed;
  auto const to = whole_at("semielim::mpi::gather", root, spread_of(A), detail::matrix_ref(whole));
  exec.fence();
  Mover<Exec, T>(exec).transfer(spread_of(A).as_const(), to);
}

}  // namespace mpi
}  // namespace semielim
