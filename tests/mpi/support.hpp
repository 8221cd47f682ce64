#pragma once

// Every rank makes the same whole matrices from the same seeds, and checks its own entries against them. A
// failed check must not skip a collective call, so these tests use EXPECT and never ASSERT.

#include <functional>
#include <string>
#include <vector>

#include <semielim/mpi.hpp>

#include "support/placed.hpp"
#include "support/textbook.hpp"

namespace semielim::test {

int world_size();
int world_rank();

/// Calls `check` with every shape of grid that the ranks can form.
void on_each_grid(std::function<void(mpi::grid const&)> const& check);

/// Small blocks that divide nothing; unequal blocks that start elsewhere; blocked; cyclic; and the default.
std::vector<mpi::layout> layouts_on(mpi::grid const& ranks);

/// The same with each of those layouts.
void on_each_layout(std::function<void(mpi::grid const&, mpi::layout)> const& check);

/// The indices of one part, found by dealing them out one at a time.
std::vector<int> dealt(mpi::axis const& axis, int part);

template <class T>
Dense<T> share_of(Dense<T> const& whole, mpi::matrix<T> const& A) {
  std::vector<int> const rows = dealt(A.row_axis(), A.grid().row());
  std::vector<int> const columns = dealt(A.column_axis(), A.grid().column());
  return tabulate(rows.size(), columns.size(), [&](int i, int j) { return whole(rows[i], columns[j]); });
}

/// A matrix that wraps guarded local arrays.
template <class T>
class Wrapped {
 public:
  Wrapped(Dense<T> const& whole, mpi::grid const& ranks, mpi::layout layout,
          Layout local = Layout::padded_left)
      : placed_(share_of(whole, mpi::matrix<T>(ranks, whole.rows, whole.columns, layout)), local),
        matrix(ranks, whole.rows, whole.columns, layout, placed_.view()) {}

  /// On every rank, by MPI's own reduction.
  Dense<T> whole() {
    Dense<T> const own = placed_.read();
    Dense<T> all(matrix.rows(), matrix.columns());
    std::vector<int> const rows = dealt(matrix.row_axis(), matrix.grid().row());
    std::vector<int> const columns = dealt(matrix.column_axis(), matrix.grid().column());
    for (int i = 0; i < own.rows; ++i) {
      for (int j = 0; j < own.columns; ++j) all(rows[i], columns[j]) = own(i, j);
    }
    if (all.entries.size() > 0) {
      MPI_Allreduce(MPI_IN_PLACE, &all(0, 0), all.entries.size() * sizeof(T), MPI_BYTE, MPI_BOR,
                    MPI_COMM_WORLD);
    }
    return all;
  }

 private:
  Placed<T> placed_;

 public:
  mpi::matrix<T> matrix;
};

/// The text of the exception of type E that `call` throws.
template <class E, class Call>
std::string thrown(Call const& call) {
  try {
    call();
  } catch (E const& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace semielim::test
