#pragma once

// Passes over a matrix whose entries are given by a function of (i, j).

#include <cmath>
#include <string>
#include <vector>

#include <semielim/algebra/scalars.hpp>
#include <semielim/core/views.hpp>

namespace semielim::detail::solving {

template <class Exec, class T>
using VectorView = Kokkos::View<T*, Kokkos::LayoutLeft, typename Exec::memory_space>;
template <class Exec, class T>
using MatrixView = Kokkos::View<T**, Kokkos::LayoutLeft, typename Exec::memory_space>;

/// Allocation properties for a View that is written before it is read.
inline auto unfilled(char const* name) {
  return Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string("semielim::solve::") + name);
}

template <class T>
using HostSpan = Kokkos::View<T*, Kokkos::LayoutLeft, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

template <class Exec, class View, class T>
void upload(Exec const& exec, View const& to, std::vector<T> const& from) {
  Kokkos::deep_copy(exec, to, HostSpan<T const>(from.data(), from.size()));
  exec.fence();  // The caller may free `from` next.
}

template <class Exec, class T>
VectorView<Exec, T> to_device(Exec const& exec, char const* name, std::vector<T> const& from) {
  VectorView<Exec, T> to(unfilled(name), from.size());
  upload(exec, to, from);
  return to;
}

template <class Exec, class View>
std::vector<typename View::value_type> to_host(Exec const& exec, View const& from) {
  std::vector<typename View::value_type> to(from.extent(0));
  Kokkos::deep_copy(exec, HostSpan<typename View::value_type>(to.data(), to.size()), from);
  exec.fence();
  return to;
}

/// Calls body(i, j) for all i < rows and j < columns.
template <class Exec, class Body>
void for_each_entry(Exec const& exec, char const* label, Index rows, Index columns, Body const& body) {
  // A host thread takes a run of rows, to spread the cost of the division. Device threads take one each.
  Index const run = runs_on_host<Exec> ? 64 : 1;
  Index const runs = ceil_div(rows, run);
  Kokkos::parallel_for(
      label, Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>(exec, 0, runs * columns),
      KOKKOS_LAMBDA(Index item) {
        Range const part = Range{0, rows}.block(item % runs * run, run);
        for (Index i = part.begin; i < part.end; ++i) body(i, item / runs);
      });
}

/// A maximum that keeps a NaN.
struct Largest {
  template <class R>
  KOKKOS_FUNCTION static R join(R a, R b) {
    return a < b || is_nan(b) ? b : a;
  }
};

struct Total {
  template <class R>
  KOKKOS_FUNCTION static R join(R a, R b) {
    return a + b;
  }
};

/// Joins the non-negative entry(i, j) down each column. Partial results over runs of rows keep a device busy
/// and a host in its cache, whichever way the matrix is laid out.
template <class Join, class R, class Exec, class Entry>
std::vector<R> join_columns(Exec const& exec, Index rows, Index columns, Entry const& entry) {
  Index const run = 64;
  Index const runs = ceil_div(rows, run);
  MatrixView<Exec, R> const partial(unfilled("partial"), columns, runs);
  VectorView<Exec, R> const joined(unfilled("joined"), columns);
  for_each_entry(
      exec, "semielim::solve::join_runs", columns, runs, KOKKOS_LAMBDA(Index j, Index r) {
        Range const part = Range{0, rows}.block(r * run, run);
        R value = 0;
        for (Index i = part.begin; i < part.end; ++i) value = Join::join(value, R(entry(i, j)));
        partial(j, r) = value;
      });
  for_each_entry(
      exec, "semielim::solve::join_columns", columns, 1, KOKKOS_LAMBDA(Index j, Index) {
        R value = 0;
        for (Index r = 0; r < runs; ++r) value = Join::join(value, partial(j, r));
        joined(j) = value;
      });
  return to_host(exec, joined);
}

template <class R>
R largest(std::vector<R> const& values) {
  R result = 0;
  for (R const value : values) result = Largest::join(result, value);
  return result;
}

template <class T>
KOKKOS_FUNCTION Real<T> modulus(T const& a) {
  if constexpr (Complex<T>) {
    return std::hypot(a.real(), a.imag());
  } else {
    return absolute(a);
  }
}

/// max(|re|, |im|): a size that cannot overflow.
template <class T>
KOKKOS_FUNCTION Real<T> largest_part(T const& a) {
  if constexpr (Complex<T>) {
    return Largest::join(absolute(a.real()), absolute(a.imag()));
  } else {
    return absolute(a);
  }
}

/// a · 2^exponent, where the power itself may be out of range.
template <class T>
KOKKOS_FUNCTION T shifted(T const& a, int exponent) {
  if constexpr (Complex<T>) {
    return T(std::ldexp(a.real(), exponent), std::ldexp(a.imag(), exponent));
  } else {
    return std::ldexp(a, exponent);
  }
}

}  // namespace semielim::detail::solving
