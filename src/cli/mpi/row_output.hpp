#pragma once

#include <semielim/mpi/files.hpp>

#include "destination.hpp"
#include "npy_file.hpp"

namespace semielim::cli {

/// Takes each rank's rows of one turn to the file: straight to a .npy, and otherwise through the first rank.
class RowOutput {
 public:
  RowOutput(mpi::grid const& ranks, Destination& to) : ranks_(ranks), to_(to), visit_(to.visitor()) {
    if (!names_npy(to.file)) return;
    array_.emplace(ranks, to.file,
                   io::format_npy_header({io::npy_dtype(false), to.table.rows, to.table.columns}),
                   to.table.rows, to.table.columns);
  }

  void keep(std::span<double const> values, std::span<double const> second) {
    values_.insert(values_.end(), values.begin(), values.end());
    second_.insert(second_.end(), second.begin(), second.end());
  }

  void write(std::int64_t first, std::vector<std::span<int const>> const& turn) {
    double const began = MPI_Wtime();
    double const before = to_.seconds;
    if (array_) {
      array_->write(first, std::ssize(turn[ranks_.rank()]), values_.data());
    } else if (ranks_.rank() != 0) {
      for (auto* part : {&values_, &second_})
        detail::distributed::check(
            MPI_Send(part->data(), static_cast<int>(part->size()), MPI_DOUBLE, 0, 0, MPI_COMM_WORLD));
    } else {
      for (int rank = 0; rank < ranks_.size(); ++rank) {
        if (rank > 0) receive(rank, turn[rank].size() * to_.table.columns);
        visit_(values_, second_);
      }
    }
    values_.clear();
    second_.clear();
    to_.seconds = before + (MPI_Wtime() - began);
  }

  void commit() {
    double const began = MPI_Wtime();
    if (!array_) return;
    auto const commit_entries = [&array = *array_] { array.commit(); };
    if (ranks_.rank() == 0) {
      to_.written = io::write_names(to_.file, to_.table, commit_entries);
    } else {
      commit_entries();
    }
    to_.seconds += MPI_Wtime() - began;
  }

 private:
  void receive(int rank, std::size_t entries) {
    values_.resize(entries);
    second_.resize(to_.table.second_heading.empty() ? 0 : entries);
    for (auto* part : {&values_, &second_})
      detail::distributed::check(MPI_Recv(part->data(), static_cast<int>(part->size()), MPI_DOUBLE, rank, 0,
                                          MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  }

  mpi::grid ranks_;
  Destination& to_;
  RowVisitor visit_;
  std::optional<mpi::row_writer<double>> array_;
  std::vector<double> values_;
  std::vector<double> second_;
};

}  // namespace semielim::cli
