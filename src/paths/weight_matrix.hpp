#pragma once

#include <mutex>

#include <semielim/core/threads.hpp>

#include "peers.hpp"
#include "tree.hpp"

namespace semielim::detail::paths {

/// One process's share of an adjacency matrix, row by row, with ∞ for no arc. What takes the whole matrix
/// into account is collective, and gives every process the same result.
class WeightMatrix final : public Arcs {
 public:
  /// Starts with no arcs. The threads' execution space and the peers must outlive it.
  WeightMatrix(Threads const& threads, int vertices, Peers const& peers);

  [[nodiscard]] Threads const& threads() const { return threads_; }
  [[nodiscard]] Peers const& peers() const { return peers_; }

  /// The vertex of each of the share's rows, and columns.
  [[nodiscard]] std::vector<int> const& rows() const { return rows_; }
  [[nodiscard]] std::vector<int> const& columns() const { return columns_; }
  /// The other way, with −1 for a vertex whose row, or column, is elsewhere.
  [[nodiscard]] int row_of(int u) const { return row_of_[u]; }
  [[nodiscard]] int column_of(int v) const { return column_of_[v]; }

  [[nodiscard]] std::span<double> share() const { return {room_.data(), rows_.size() * columns_.size()}; }
  [[nodiscard]] std::span<double> row(Index i) const {
    return {room_.data() + i * std::ssize(columns_), columns_.size()};
  }

  /// Drops an entry that belongs to another process.
  void set(int u, int v, double weight) const {
    if (row_of_[u] >= 0 && column_of_[v] >= 0) row(row_of_[u])[column_of_[v]] = weight;
  }

  /// Calls visit(u, row) for each row of the share, on all the threads.
  template <class Visit>
  void each_row(Visit const& visit) const {
    threads_.each(std::ssize(rows_), [&](Index i) { visit(rows_[i], row(i)); });
  }

  /// Calls visit(total, u, row) likewise, and joins the totals with Total::join. That must not depend on
  /// order.
  template <class Total, class Visit>
  [[nodiscard]] Total fold_rows(Visit const& visit) const {
    Total whole;
    std::mutex guard;
    std::atomic<Index> next = 0;
    threads_.run(threads_.count(), [&] {
      Total own;
      for (Index i = 0; (i = next++) < std::ssize(rows_);) visit(own, rows_[i], row(i));
      std::lock_guard const lock(guard);
      whole = Total::join(whole, own);
    });
    peers_.join_each(std::span(&whole, 1), &Total::join);
    return whole;
  }

  /// Entries (u, v) and (v, u) both become the lesser of the two, or the greater of those that are arcs.
  void make_symmetric(bool keeps_greater) const;

  [[nodiscard]] int vertices() const override { return static_cast<int>(row_of_.size()); }
  /// Brings a whole row to every process, so all of them must ask for the same.
  [[nodiscard]] Leaving leaving(int u) const override;

 private:
  Threads threads_;
  Peers const& peers_;
  std::vector<int> rows_;
  std::vector<int> columns_;
  std::vector<int> row_of_;
  std::vector<int> column_of_;
  Kokkos::View<double*, Kokkos::HostSpace> room_;
  mutable std::vector<int> ends_;
  mutable std::vector<double> weights_;
};

}  // namespace semielim::detail::paths
