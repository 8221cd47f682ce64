#pragma once

#include <cstdint>
#include <memory>

#include <semielim/mpi/channel.hpp>

namespace semielim::mpi {

/// How ranks fill a grid, or entries a file.
enum class Order { row_major, column_major };

/// The indices begin ≤ i < end.
struct interval {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

/// The ranks of a communicator as rows × columns. Constructing one is collective. It talks on communicators
/// of its own, so its messages never meet the caller's. Copies share those, and serve one thread at a time.
class grid {
 public:
  /// As nearly square as the number of ranks allows, and no taller than wide.
  explicit grid(MPI_Comm communicator);

  /// `order` is that of BLACS_GRIDINIT.
  grid(MPI_Comm communicator, int rows, int columns, Order order = Order::row_major);

  int rows() const { return state_->down.size(); }
  int columns() const { return state_->across.size(); }
  int size() const { return state_->everyone.size(); }
  Order order() const { return state_->order; }

  /// Where this rank stands. rank() is its rank in the caller's communicator.
  int row() const { return state_->down.rank(); }
  int column() const { return state_->across.rank(); }
  int rank() const { return state_->everyone.rank(); }

  /// This rank's run of `count` items, such as the sources of a graph. The runs follow each other by rank,
  /// and differ in length by at most one.
  interval share(std::int64_t count) const;

  /// Of this rank, on this grid, since it was made or reset.
  mpi::traffic traffic() const { return state_->counts; }
  void reset_traffic() const { state_->counts = {}; }

  /// The library's own ways to all ranks, to those of this grid row, and to those of this grid column.
  detail::distributed::Channel const& everyone() const { return state_->everyone; }
  detail::distributed::Channel const& across() const { return state_->across; }
  detail::distributed::Channel const& down() const { return state_->down; }

 private:
  struct State {
    State(MPI_Comm communicator, int rank, int row, int column, Order ranks);

    mpi::traffic counts;
    Order order;
    detail::distributed::Channel everyone;
    detail::distributed::Channel across;
    detail::distributed::Channel down;
  };

  std::shared_ptr<State> state_;
};

/// Joins one trivially copyable value from each rank, in the order of the ranks. Every rank gets the result.
template <class Value, class Join>
Value all_reduce(grid const& ranks, Value value, Join const& join) {
  using namespace detail::distributed;
  ranks.everyone().all_reduce(bytes_of(&value, 1), entry_by_entry<Value>(1, join));
  return value;
}

}  // namespace semielim::mpi
