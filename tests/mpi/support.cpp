#include "support.hpp"

namespace semielim::test {

int world_size() {
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

int world_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

void on_each_grid(std::function<void(mpi::grid const&)> const& check) {
  for (int rows = 1; rows <= world_size(); ++rows) {
    if (world_size() % rows != 0) continue;
    SCOPED_TRACE("a grid of " + std::to_string(rows) + " rows");
    check(mpi::grid(MPI_COMM_WORLD, rows, world_size() / rows,
                    rows == 3 ? mpi::Order::column_major : mpi::Order::row_major));
  }
}

std::vector<mpi::layout> layouts_on(mpi::grid const& ranks) {
  return {mpi::layout::block_cyclic(7),
          {5, 12, ranks.rows() - 1, ranks.columns() / 2},
          mpi::layout::blocked(),
          mpi::layout::cyclic(),
          {}};
}

void on_each_layout(std::function<void(mpi::grid const&, mpi::layout)> const& check) {
  on_each_grid([&](mpi::grid const& ranks) {
    for (mpi::layout const layout : layouts_on(ranks)) {
      SCOPED_TRACE("row_block " + std::to_string(layout.row_block));
      check(ranks, layout);
    }
  });
}

std::vector<int> dealt(mpi::axis const& axis, int part) {
  std::vector<int> indices;
  for (int i = 0, turn = axis.first, left = axis.block; i < axis.extent; ++i) {
    if (turn == part) indices.push_back(i);
    if (--left > 0) continue;
    left = axis.block;
    turn = (turn + 1) % axis.parts;
  }
  return indices;
}

}  // namespace semielim::test
