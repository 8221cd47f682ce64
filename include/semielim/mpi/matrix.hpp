#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <semielim/algebra/scalars.hpp>
#include <semielim/core/views.hpp>
#include <semielim/mpi/buffer.hpp>
#include <semielim/mpi/spread.hpp>
#include <semielim/mpi/tuning.hpp>

namespace semielim {
namespace detail::distributed {

template <class Exec, class Space>
concept Reaches = static_cast<bool>(Kokkos::SpaceAccessibility<Exec, Space>::accessible);

inline mpi::axis axis_of(char const* name, Index extent, Index block, int parts, int first, Index tuned) {
  if (extent < 0 || block < mpi::layout::whole || first < 0 || first >= parts) {
    throw std::invalid_argument("semielim::mpi::matrix: cannot deal " + std::to_string(extent) + " " + name +
                                " in blocks of " + std::to_string(block) + " to " + std::to_string(parts) +
                                " grid " + name + ", starting at " + std::to_string(first));
  }
  if (block == mpi::layout::whole) block = larger(ceil_div(extent, parts), 1);
  return {extent, block == mpi::layout::tuned ? tuned : block, parts, first};
}

template <class T>
Shape shape_of(char const* name, Spread<T> const& A) {
  return {name, MatrixRef<T>{nullptr, A.rows.extent, A.columns.extent}};
}

}  // namespace detail::distributed

namespace mpi {

/// A matrix whose entries are dealt to the ranks of a grid. Like a View it is a handle: copies share entries.
/// Every rank must give the same extents and layout, but constructing one sends nothing.
template <class T, class Space = Kokkos::DefaultExecutionSpace::memory_space>
class matrix {
  static_assert(std::is_trivially_copyable_v<T> || detail::Complex<T>,
                "entries travel as bytes, so their type must be trivially copyable");

 public:
  using value_type = T;
  using memory_space = Space;
  using local_type = Kokkos::View<T**, Kokkos::LayoutStride, Space>;

  /// Allocates this rank's entries, by columns, as T().
  matrix(mpi::grid ranks, std::int64_t rows, std::int64_t columns, mpi::layout layout = {})
      : matrix(Unplaced{}, std::move(ranks), rows, columns, layout) {
    local_ = detail::uninitialised<Kokkos::View<T**, Kokkos::LayoutLeft, Space>>(
        "semielim::mpi::matrix", rows_.count(grid_.row()), columns_.count(grid_.column()));
    typename Space::execution_space const exec;
    detail::distributed::fill_entries(exec, detail::matrix_ref(local_), T());
    exec.fence();
  }

  /// Wraps this rank's entries, a View of any layout, without a copy.
  template <class View>
    requires Kokkos::is_view<View>::value
  matrix(mpi::grid ranks, std::int64_t rows, std::int64_t columns, mpi::layout layout, View const& local)
      : matrix(Unplaced{}, std::move(ranks), rows, columns, layout) {
    local_ = local;
    auto const given = detail::matrix_ref(local_);
    detail::MatrixRef<T> const share{nullptr, rows_.count(grid_.row()), columns_.count(grid_.column())};
    detail::require_extents(given.rows == share.rows && given.columns == share.columns,
                            "semielim::mpi::matrix",
                            "the local View must have the extents of the rank's share",
                            {{"the View", given}, {"the share", share}});
  }

  /// Wraps a ScaLAPACK array, given its descriptor of nine integers. `ranks` must be the grid of its context.
  matrix(mpi::grid ranks, T* local, int const* descriptor)
      : matrix(Unplaced{}, std::move(ranks), descriptor[2], descriptor[3],
               {descriptor[4], descriptor[5], descriptor[6], descriptor[7]}) {
    std::int64_t const height = rows_.count(grid_.row());
    int const leading = descriptor[8];
    if (descriptor[0] != 1 || descriptor[4] < 1 || descriptor[5] < 1 || leading < height) {
      throw std::invalid_argument(
          "semielim::mpi::matrix: a descriptor needs DTYPE_ = 1, positive MB_ and NB_, and LLD_ of at "
          "least " +
          std::to_string(height));
    }
    local_ = local_type(local, Kokkos::LayoutStride(height, 1, columns_.count(grid_.column()), leading));
  }

  std::int64_t rows() const { return rows_.extent; }
  std::int64_t columns() const { return columns_.extent; }
  mpi::grid const& grid() const { return grid_; }
  mpi::layout layout() const { return {rows_.block, columns_.block, rows_.first, columns_.first}; }

  /// local()(i, j) is the entry (row_axis().global(i, grid().row()), column_axis().global(j,
  /// grid().column())).
  local_type const& local() const { return local_; }
  axis const& row_axis() const { return rows_; }
  axis const& column_axis() const { return columns_; }

 private:
  struct Unplaced {};

  matrix(Unplaced /*tag*/, mpi::grid ranks, std::int64_t rows, std::int64_t columns, mpi::layout layout)
      : grid_(std::move(ranks)),
        rows_(detail::distributed::axis_of("rows", rows, layout.row_block, grid_.rows(), layout.first_row,
                                           tuned_block(rows))),
        columns_(detail::distributed::axis_of("columns", columns, layout.column_block, grid_.columns(),
                                              layout.first_column, tuned_block(columns))) {}

  std::int64_t tuned_block(std::int64_t extent) const {
    return detail::tuning::mpi_block(extent, detail::larger(grid_.rows(), grid_.columns()),
                                     detail::runs_on_host<typename Space::execution_space>);
  }

  mpi::grid grid_;
  axis rows_;
  axis columns_;
  local_type local_;
};

}  // namespace mpi

namespace detail::distributed {

template <class T, class Space>
Spread<T> spread_of(mpi::matrix<T, Space> const& A) {
  mpi::grid const& ranks = A.grid();
  bool const by_rows = ranks.order() == mpi::Order::row_major;
  return {{A.row_axis(), &ranks.down(), by_rows ? ranks.columns() : 1},
          {A.column_axis(), &ranks.across(), by_rows ? 1 : ranks.rows()},
          &ranks.everyone(),
          matrix_ref(A.local())};
}

/// Matrices of one call may have different grids, but of the same ranks.
inline void require_same_ranks(char const* routine, mpi::grid const& a, mpi::grid const& b) {
  int relation = MPI_UNEQUAL;
  check(MPI_Comm_compare(a.everyone().communicator(), b.everyone().communicator(), &relation));
  if (relation == MPI_IDENT || relation == MPI_CONGRUENT) return;
  throw std::invalid_argument(std::string(routine) +
                              ": the grids must be made from the same ranks, in the same order");
}

}  // namespace detail::distributed
}  // namespace semielim
