#pragma once

// A small system on a device would wait for dozens of launches, so it travels to the host.

#include <semielim/solvers/solve/entries.hpp>

namespace semielim::detail::solving {

template <class T>
struct SideBySide {
  MatrixRef<T const> A;
  MatrixRef<T const> B;
  MatrixRef<T> both;

  KOKKOS_FUNCTION void operator()(Index i, Index j) const {
    both(i, j) = j < A.columns ? A(i, j) : B(i, j - A.columns);
  }
};

/// [A B X] in host memory that the device writes and reads where it lies.
template <class Exec, class T>
class HostSystem {
 public:
  HostSystem(Exec const& exec, MatrixRef<T const> A, MatrixRef<T const> B)
      : exec_(exec),
        // Always of one size, because pinning memory takes longer than the solve.
        memory_(Workspace<Exec>(exec).template lend<Pinned>(tuning::host_system_bytes)),
        whole_(column_major(reinterpret_cast<T*>(memory_.data()), A.rows, A.rows + 2 * B.columns, A.rows)),
        sides_{A.rows, A.rows + B.columns} {
    for_each_entry(exec, "semielim::solve::to_host", A.rows, sides_.end, SideBySide<T>{A, B, whole_});
    exec.fence();
  }

  MatrixRef<T> A() const { return whole_(all, whole_.all_rows()); }
  MatrixRef<T> B() const { return whole_(all, sides_); }
  MatrixRef<T> X() const { return whole_(all, Range{sides_.end, whole_.columns}); }

  void deliver(MatrixRef<T> to) const {
    copy_entries(exec_, X().as_const(), to);
    exec_.fence();
  }

 private:
  using Pinned = Kokkos::View<char*, PinnedSpace>;

  Exec const& exec_;
  Pinned memory_;
  MatrixRef<T> whole_;
  Range sides_;
};

}  // namespace semielim::detail::solving
