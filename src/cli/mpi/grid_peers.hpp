#pragma once

#include <semielim/mpi/matrix.hpp>

#include "paths/peers.hpp"

namespace semielim::cli {

/// The ranks of a grid, with a matrix of weights dealt to them. A share lies row by row, so it is that of an
/// mpi::matrix that holds the transpose: an arc's start picks the grid's column.
class GridPeers final : public detail::paths::Peers {
 public:
  GridPeers(mpi::grid const& grid, std::int64_t order, bool on_host)
      : ranks(grid),
        starts{order, block_for(grid, order, on_host), grid.columns()},
        ends{order, starts.block, grid.rows()} {}

  [[nodiscard]] int count() const override { return ranks.size(); }
  [[nodiscard]] Parts own_parts() const override { return {ranks.column(), ranks.row() * ranks.columns()}; }
  [[nodiscard]] Parts parts_of(int vertex) const override {
    return {starts.owner(vertex), ends.owner(vertex) * ranks.columns()};
  }

  void exchange(Parcels& out, Parcels& in) const override { exchange_parcels(out, in); }

  template <class T>
  void exchange_parcels(std::vector<std::vector<T>>& out, std::vector<std::vector<T>>& in) const {
    using detail::distributed::bytes_of;
    std::vector<detail::distributed::Request> requests;
    for (int rank = 0; rank < count(); ++rank) {
      if (rank == ranks.rank()) continue;
      requests.push_back(ranks.everyone().receive(rank, bytes_of(in[rank].data(), in[rank].size())));
      requests.push_back(ranks.everyone().send(rank, bytes_of(out[rank].data(), out[rank].size())));
    }
    in[ranks.rank()].swap(out[ranks.rank()]);
    for (auto& request : requests) request.wait();
  }

  [[nodiscard]] std::int64_t share_size() const {
    return starts.count(ranks.column()) * ends.count(ranks.row());
  }

  /// The transposed matrix, of which this rank's share is at `share`.
  template <class Space, class T>
  [[nodiscard]] mpi::matrix<T, Space> matrix_at(T* share) const {
    return {ranks, ends.extent, starts.extent, mpi::layout::block_cyclic(starts.block),
            Kokkos::View<T**, Kokkos::LayoutLeft, Space>(share, ends.count(ranks.row()),
                                                         starts.count(ranks.column()))};
  }

  mpi::grid ranks;
  mpi::axis starts;
  mpi::axis ends;

 private:
  /// A block that is wider than a panel would only make the shares less even.
  static std::int64_t block_for(mpi::grid const& grid, std::int64_t order, bool on_host) {
    return std::min(detail::tuning::mpi_block(order, std::max(grid.rows(), grid.columns()), on_host),
                    detail::tuning::mpi_closure_panel(order, grid.rows(), grid.columns(), on_host));
  }

  void all_reduce(void* data, std::size_t bytes, Join const& join) const override {
    ranks.everyone().all_reduce({data, bytes}, join);
  }
};

}  // namespace semielim::cli
