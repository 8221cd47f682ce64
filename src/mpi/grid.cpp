#include <algorithm>
#include <stdexcept>
#include <string>

#include <semielim/mpi/grid.hpp>

namespace semielim::mpi {
namespace {

using detail::distributed::check;

int size_of(MPI_Comm communicator) {
  int initialized = 0;
  MPI_Initialized(&initialized);
  if (initialized == 0) throw std::logic_error("semielim::mpi::grid: call MPI_Init first");
  if (communicator == MPI_COMM_NULL) {
    throw std::invalid_argument("semielim::mpi::grid: the communicator is MPI_COMM_NULL");
  }
  int size = 0;
  check(MPI_Comm_size(communicator, &size));
  return size;
}

int rows_for(int size) {
  int rows = 1;
  for (int divisor = 2; divisor <= size / divisor; ++divisor) rows = size % divisor == 0 ? divisor : rows;
  return rows;
}

}  // namespace

grid::State::State(MPI_Comm communicator, int rank, int row, int column, Order ranks)
    : order(ranks),
      everyone(communicator, 0, rank, counts),
      across(communicator, row, column, counts),
      down(communicator, column, row, counts) {}

grid::grid(MPI_Comm communicator) {
  int const size = size_of(communicator);
  *this = grid(communicator, rows_for(size), size / rows_for(size));
}

grid::grid(MPI_Comm communicator, int rows, int columns, Order order) {
  int const size = size_of(communicator);
  if (rows < 1 || std::int64_t{rows} * columns != size) {
    throw std::invalid_argument("semielim::mpi::grid: the grid is " + std::to_string(rows) + " x " +
                                std::to_string(columns) + ", but the communicator has " +
                                std::to_string(size) + " ranks");
  }
  int rank = 0;
  check(MPI_Comm_rank(communicator, &rank));
  bool const by_rows = order == Order::row_major;
  state_ = std::make_shared<State>(communicator, rank, by_rows ? rank / columns : rank % rows,
                                   by_rows ? rank % columns : rank / rows, order);
}

interval grid::share(std::int64_t count) const {
  auto const start = [&](std::int64_t part) {
    return count / size() * part + std::min(part, count % size());
  };
  return {start(rank()), start(rank() + 1)};
}

}  // namespace semielim::mpi
