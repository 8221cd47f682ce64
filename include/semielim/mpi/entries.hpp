#pragma once

// Filling a matrix and reading it by global indices, each rank its own entries.

#include <semielim/algebra/semiring.hpp>
#include <semielim/mpi/buffer.hpp>
#include <semielim/mpi/matrix.hpp>

namespace semielim {
namespace detail::distributed {

/// The global index of each local one, in a form that kernels can take.
struct Globals {
  explicit Globals(Dimension const& dimension)
      : axis(static_cast<mpi::axis const&>(dimension)), part(dimension.me()) {}
  KOKKOS_FUNCTION Index operator()(Index local) const { return axis.global(local, part); }

  mpi::axis axis;
  int part;
};

template <class T, class Entry>
struct Generate {
  MatrixRef<T> X;
  Globals row;
  Globals column;
  Entry entry;
  KOKKOS_FUNCTION void operator()(Index i, Index j) const { X(i, j) = entry(row(i), column(j)); }
};

/// Calls work(entries) with X, or with a copy of it on the host that is then written back unless X is const.
template <class Exec, class T, class Work>
void on_host(Exec const& exec, MatrixRef<T> X, Work const& work) {
  exec.fence();
  if (!is_staged<Exec>()) return work(X);
  using U = std::remove_const_t<T>;
  std::unique_ptr<U[]> const memory(new U[X.rows * X.columns]);
  auto const copy = column_major(memory.get(), X.rows, X.columns, X.rows);
  // A few columns at a time, so that the device needs no room for a second share.
  Index const width = larger(1, tuning::mpi_parcel_bytes / sizeof(T) / larger(X.rows, 1));
  Buffer<Exec, U> strip(exec);
  for (Range J = X.all_columns().block(0, width); !J.empty(); J = X.all_columns().block(J.end, width)) {
    strip.reshape(X.rows, J.size());
    copy_entries(exec, X(all, J), strip.device());
    strip.download();
    copy_on_host(strip.host(), copy(all, J));
  }
  work(column_major<T>(memory.get(), X.rows, X.columns, X.rows));
  if constexpr (!std::is_const_v<T>) {
    for (Range J = X.all_columns().block(0, width); !J.empty(); J = X.all_columns().block(J.end, width)) {
      strip.reshape(X.rows, J.size());
      copy_on_host(copy(all, J), strip.host());
      strip.upload();
      copy_entries(exec, strip.device(), X(all, J));
    }
  }
}

}  // namespace detail::distributed

namespace mpi {

/// A(i, j) ← entry(i, j), which runs in a kernel. It sends nothing.
template <class Exec, class T, class Space, class Entry>
  requires detail::distributed::Reaches<Exec, Space>
void generate(Exec const& exec, matrix<T, Space> const& A, Entry const& entry) {
  using namespace detail::distributed;
  auto const a = spread_of(A);
  each_entry(exec, "semielim::mpi::generate", a.local,
             Generate<T, Entry>{a.local, Globals(a.rows), Globals(a.columns), entry});
  exec.fence();
}

/// Fills A from entries that every rank sees. A starts as S::zero(). stream(put) runs on the host and calls
/// put(i, j, value), in any order; the values for one place combine with ⊕. It sends nothing.
template <Semiring S, class Exec, class Space, class Stream>
  requires detail::distributed::Reaches<Exec, Space>
void assemble(Exec const& exec, matrix<typename S::value_type, Space> const& A, Stream const& stream) {
  using namespace detail::distributed;
  using T = typename S::value_type;
  auto const a = spread_of(A);
  fill_entries(exec, a.local, S::zero());
  on_host(exec, a.local, [&](detail::MatrixRef<T> local) {
    stream([&](std::int64_t i, std::int64_t j, T const& value) {
      if (i < 0 || i >= A.rows() || j < 0 || j >= A.columns()) {
        throw std::invalid_argument("semielim::mpi::assemble: (" + std::to_string(i) + ", " +
                                    std::to_string(j) + ") is outside the " + std::to_string(A.rows()) +
                                    " x " + std::to_string(A.columns()) + " matrix");
      }
      if (!a.rows.owns(i) || !a.columns.owns(j)) return;
      T& entry = local(a.rows.local(i), a.columns.local(j));
      // ⊕ may drop a NaN, which the routines should get to report.
      if (!detail::is_nan(entry)) entry = detail::is_nan(value) ? value : T(S::add(entry, value));
    });
  });
}

/// Each rank calls visit(total, i, j, entry) on the host for its own entries, with a total that starts as
/// `identity`. Every rank gets the totals joined, as in all_reduce.
template <class Exec, class T, class Space, class Total, class Visit, class Join>
  requires detail::distributed::Reaches<Exec, Space>
Total reduce_entries(Exec const& exec, matrix<T, Space> const& A, Total identity, Visit const& visit,
                     Join const& join) {
  using namespace detail::distributed;
  auto const a = spread_of(A);
  std::vector<std::int64_t> rows(a.local.rows);
  for (std::int64_t i = 0; i < a.local.rows; ++i) rows[i] = Globals(a.rows)(i);
  on_host(exec, a.local.as_const(), [&](detail::MatrixRef<T const> local) {
    for (std::int64_t j = 0; j < local.columns; ++j) {
      std::int64_t const column = Globals(a.columns)(j);
      for (std::int64_t i = 0; i < local.rows; ++i) visit(identity, rows[i], column, local(i, j));
    }
  });
  return all_reduce(A.grid(), identity, join);
}

}  // namespace mpi
}  // namespace semielim
