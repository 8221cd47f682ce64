#pragma once

// Passes over a matrix whose entries are given by a function of (i, j). For a pass over all of A that
// function is a struct, because on a host nvcc calls a KOKKOS_LAMBDA through a pointer.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <semielim/algebra/scalars.hpp>
#include <semielim/core/threads.hpp>
#include <semielim/core/transfers.hpp>
#include <semielim/core/views.hpp>
#include <semielim/core/workspace.hpp>
#include <semielim/kernels/simd/isa.hpp>

namespace semielim::detail::solving {

template <class Exec, class T>
using VectorView = Kokkos::View<T*, Kokkos::LayoutLeft, typename Exec::memory_space>;
template <class Exec, class T>
using MatrixView = Kokkos::View<T**, Kokkos::LayoutLeft, typename Exec::memory_space>;

/// A View that is written before it is read. A value type that needs constructing lives on a host.
template <class View, class... Extents>
View fresh(char const* name, Extents... extents) {
  std::string const label = std::string("semielim::solve::") + name;
  if constexpr (std::is_trivially_copyable_v<typename View::value_type> ||
                Complex<typename View::value_type>) {
    return uninitialised<View>(label, extents...);
  } else {
    return View(label, extents...);
  }
}

// The same for numbers that never reach the caller.
template <class T, class Exec>
VectorView<Exec, T> temporary(Exec const& exec, Index size) {
  return Workspace<Exec>(exec).template lend<VectorView<Exec, T>>(size);
}

template <class T, class Exec>
MatrixView<Exec, T> temporary(Exec const& exec, Index rows, Index columns) {
  return Workspace<Exec>(exec).template lend<MatrixView<Exec, T>>(rows, columns);
}

template <class Exec, class T>
VectorView<Exec, T> to_device(Exec const& exec, std::vector<T> const& from) {
  auto to = temporary<T>(exec, std::ssize(from));
  upload(exec, from.data(), to);
  return to;
}

template <class Exec, class View>
std::vector<typename View::value_type> to_host(Exec const& exec, View const& from) {
  std::vector<typename View::value_type> to(from.extent(0));
  download(exec, from, to.data());
  return to;
}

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

/// Calls body(i, j) for all i < rows and j < columns. `turns` says that it reads a matrix that lies the other
/// way.
template <class Exec, class Body>
void for_each_entry(Exec const& exec, char const* label, Index rows, Index columns, Body const& body,
                    bool turns = false) {
  // A host thread takes a patch that stays in its cache. Device threads take one entry each.
  Index const height = !runs_on_host<Exec> ? 1 : turns ? 16 : 1024;
  Index const width = runs_on_host<Exec> && turns ? 256 : 1;
  Index const down = ceil_div(rows, height);
  launch(
      exec, label, down * ceil_div(columns, width), rows * columns, KOKKOS_LAMBDA(Index item) {
        Range const I = Range{0, rows}.block(item % down * height, height);
        Range const J = Range{0, columns}.block(item / down * width, width);
        for (Index j = J.begin; j < J.end; ++j) {
          for (Index i = I.begin; i < I.end; ++i) body(i, j);
        }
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
  KOKKOS_FORCEINLINE_FUNCTION static R join(R const& a, R const& b) {
    return a + b;
  }
};

/// Partial joins of entry(i, j) down each column j. `along_columns` tells which way the entries lie in
/// memory.
template <class Join, class R, class Entry>
struct JoinParts {
  static constexpr Index group = 4;  ///< independent joins that a host thread keeps going
  static constexpr Index host_run = 256;

  MatrixRef<R> partial;  ///< a row for each column, and a column for each part
  Index rows;
  bool along_columns;
  bool on_host;
  Entry entry;

  static Index parts(Index rows, bool along_columns, bool on_host) {
    return !on_host ? smaller(ceil_div(rows, 32), 128) : along_columns ? 1 : ceil_div(rows, host_run);
  }
  KOKKOS_FUNCTION Index width() const { return !on_host ? 1 : along_columns ? group : group * host_run; }
  Index items() const { return ceil_div(partial.rows, width()) * partial.columns; }

  KOKKOS_FUNCTION void operator()(Index item) const {
    Index const across = ceil_div(partial.rows, width());
    Index const part = along_columns ? item % partial.columns : item / across;
    Range const J =
        partial.all_rows().block((along_columns ? item / partial.columns : item % across) * width(), width());
    R sums[group] = {};
    if (!on_host || (along_columns && J.size() < group)) {
      for (Index j = J.begin; j < J.end; ++j) {
        R sum{};
        for (Index i = part; i < rows; i += partial.columns) sum = Join::join(sum, R(entry(i, j)));
        partial(j, part) = sum;
      }
    } else if (along_columns) {
      for (Index i = 0; i < rows; ++i) {
        SEMIELIM_UNROLL
        for (Index g = 0; g < group; ++g) sums[g] = Join::join(sums[g], R(entry(i, J.begin + g)));
      }
      for (Index g = 0; g < group; ++g) partial(J.begin + g, part) = sums[g];
    } else {
      across_columns(Range{0, rows}.block(part * host_run, host_run), J, &partial(0, part));
    }
  }

 private:
  KOKKOS_FUNCTION void across_columns(Range I, Range J, R* __restrict__ sums) const {
    for (Index j = J.begin; j < J.end; ++j) sums[j] = R{};
    Index i = I.begin;
    for (; i + group <= I.end; i += group) {
      for (Index j = J.begin; j < J.end; ++j) {
        R const pair = Join::join(R(entry(i, j)), R(entry(i + 1, j)));
        sums[j] = Join::join(sums[j], Join::join(pair, Join::join(R(entry(i + 2, j)), R(entry(i + 3, j)))));
      }
    }
    for (; i < I.end; ++i) {
      for (Index j = J.begin; j < J.end; ++j) sums[j] = Join::join(sums[j], R(entry(i, j)));
    }
  }
};

/// A host kernel, compiled for the widest vectors that the processor has.
template <class Kernel>
struct Vectorised {
  Kernel kernel;

  template <simd::Isa isa>
  static void run(Kernel const& own, Index item) {
    own(item);
  }
  void operator()(Index item) const { simd::dispatch<Vectorised>(kernel, item); }
};

/// Joins entry(i, j) down each column, starting from R{}.
template <class Join, class R, class Exec, class Entry>
VectorView<Exec, R> joined_columns(Exec const& exec, Index rows, Index columns, Entry const& entry,
                                   bool along_columns) {
  using Parts = JoinParts<Join, R, Entry>;
  Index const parts = Parts::parts(rows, along_columns, runs_on_host<Exec>);
  auto const partial = temporary<R>(exec, columns, parts);
  auto joined = temporary<R>(exec, columns);
  Parts const kernel{matrix_ref(partial), rows, along_columns, runs_on_host<Exec>, entry};
  launch(exec, "semielim::solve::join_parts", kernel.items(), rows * columns,
         std::conditional_t < runs_on_host<Exec> && !std::is_arithmetic_v<R>, Vectorised<Parts>,
         Parts > {kernel});
  for_each_entry(
      exec, "semielim::solve::join_columns", columns, 1, KOKKOS_LAMBDA(Index j, Index) {
        R value{};
        for (Index part = 0; part < parts; ++part) value = Join::join(value, partial(j, part));
        joined(j) = value;
      });
  return joined;
}

template <class Join, class R, class Exec, class Entry>
std::vector<R> join_columns(Exec const& exec, Index rows, Index columns, Entry const& entry,
                            bool along_columns = true) {
  return to_host(exec, joined_columns<Join, R>(exec, rows, columns, entry, along_columns));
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

template <class T>
struct LargestPartOf {
  MatrixRef<T const> A;

  KOKKOS_FORCEINLINE_FUNCTION Real<T> operator()(Index i, Index j) const { return largest_part(A(i, j)); }
};

template <class To, class T>
KOKKOS_FORCEINLINE_FUNCTION To converted(T const& a) {
  if constexpr (Complex<T>) {
    return To(static_cast<Real<To>>(a.real()), static_cast<Real<To>>(a.imag()));
  } else {
    return static_cast<To>(a);
  }
}

/// a · 2^exponent, where the power itself may be out of range.
template <class T>
KOKKOS_FUNCTION T shifted(T const& a, int exponent) {
  if (exponent == 0) return a;
  if constexpr (Complex<T>) {
    return T(std::ldexp(a.real(), exponent), std::ldexp(a.imag(), exponent));
  } else {
    return std::ldexp(a, exponent);
  }
}

}  // namespace semielim::detail::solving
