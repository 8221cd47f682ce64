#pragma once

// Passes over a matrix whose entries are given by a function of (i, j). Where speed matters that function is
// a struct, because on a host nvcc calls a KOKKOS_LAMBDA through a pointer.

#include <semielim/core/threads.hpp>
#include <semielim/kernels/simd/isa.hpp>
#include <semielim/solvers/solve/numbers.hpp>
#include <semielim/solvers/solve/room.hpp>

namespace semielim::detail::solving {

/// Calls kernel(item) for each of `items`, which touch `entries` in all. Too few of those wake no host
/// thread.
template <class Exec, class Kernel>
void launch(Exec const& exec, char const* label, Index items, [[maybe_unused]] Index entries,
            Kernel const& kernel) {
  if constexpr (runs_on_host<Exec>) {
    if (entries < tuning::solve_threaded_entries) {
      exec.fence();
      for (Index item = 0; item < items; ++item) kernel(item);
      return;
    }
  }
  for_each_item(exec, label, items, kernel);
}

template <class Body>
struct Patches {
  Index rows;
  Index columns;
  Index height;
  Index width;
  Body body;
  Index down = ceil_div(rows, height);

  Index items() const { return down * ceil_div(columns, width); }

  KOKKOS_FUNCTION void operator()(Index item) const {
    Range const I = Range{0, rows}.block(item % down * height, height);
    Range const J = Range{0, columns}.block(item / down * width, width);
    for (Index j = J.begin; j < J.end; ++j) {
      for (Index i = I.begin; i < I.end; ++i) body(i, j);
    }
  }
};

/// Calls body(i, j) for all i < rows and j < columns. `turns` says that it reads a matrix that lies the other
/// way.
template <class Exec, class Body>
void for_each_entry(Exec const& exec, char const* label, Index rows, Index columns, Body const& body,
                    bool turns = false) {
  // A host thread takes a patch that stays in its cache. Device threads take one entry each.
  Index const height = !runs_on_host<Exec> ? 1 : turns ? 16 : 1024;
  Index const width = !runs_on_host<Exec> ? 1 : turns ? 256 : 16;
  Patches<Body> const patches{rows, columns, height, width, body};
  launch(exec, label, patches.items(), rows * columns, patches);
}

template <class T>
struct CopyEntry {
  MatrixRef<T const> from;
  MatrixRef<T> to;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const { to(i, j) = from(i, j); }
};

/// `to` is column-major.
template <class Exec, class T>
void copy_entries(Exec const& exec, MatrixRef<T const> from, MatrixRef<T> to) {
  for_each_entry(exec, "semielim::solve::copy", to.rows, to.columns, CopyEntry<T>{from, to},
                 from.is_row_major());
}

template <class T>
struct LargestPartOf {
  static constexpr bool passes_over_A = true;
  MatrixRef<T const> A;

  KOKKOS_FORCEINLINE_FUNCTION Real<T> operator()(Index i, Index j) const { return largest_part(A(i, j)); }
};

}  // namespace semielim::detail::solving
