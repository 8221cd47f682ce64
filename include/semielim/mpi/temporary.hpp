#pragma once

#include <semielim/mpi/moves.hpp>

namespace semielim::detail::distributed {

/// A matrix that a routine holds for a while.
template <class Exec, class T>
class Temporary {
 public:
  explicit Temporary(Exec const& exec) : exec_(exec) {}

  /// Uninitialised entries.
  Spread<T> place(Dimension const& rows, Dimension const& columns, Channel const* everyone) {
    Index const count = larger(rows.held() * columns.held(), 1);
    memory_ = allocate<typename Exec::memory_space>(exec_, count * sizeof(T));
    return {rows, columns, everyone,
            column_major(static_cast<T*>(memory_.get()), rows.held(), columns.held(), rows.held())};
  }

  /// A itself if it is dealt in that way, or else a copy that is.
  Spread<T const> aligned(Spread<T const> const& A, Dimension const& rows, Dimension const& columns) {
    auto const alike = [](Dimension const& a, Dimension const& b) {
      return a.matches(b) && (a.parts == 1 || a.rank_stride == b.rank_stride);
    };
    if (alike(A.rows, rows) && alike(A.columns, columns)) return {rows, columns, A.everyone, A.local};
    Spread<T> const copy = place(rows, columns, A.everyone);
    Mover<Exec, T>(exec_).transfer(A, copy);
    return copy.as_const();
  }

 private:
  Exec exec_;
  std::shared_ptr<void> memory_;
};

}  // namespace semielim::detail::distributed
