#pragma once

// Joins entry(i, j) down each column j, starting from R{}. `along_columns` tells which way the entries lie in
// memory.

#include <cmath>
#include <vector>

#include <semielim/solvers/solve/entries.hpp>

namespace semielim::detail::solving {

/// The joins of parts of each column.
template <class Join, class R, class Entry, bool on_host>
struct JoinParts {
  static constexpr Index group = 4;  ///< independent joins that a host thread keeps going
  static constexpr Index host_run = 256;

  MatrixRef<R> partial;  ///< a row for each column, and a column for each part
  Index rows;
  bool along_columns;
  Entry entry;

  /// On a device, a thread joins a part and then another joins the parts, so neither should be long.
  static Index parts(Index rows, bool along_columns) {
    if (!on_host) return smaller(static_cast<Index>(std::sqrt(rows)) + 1, 128);
    return along_columns ? 1 : ceil_div(rows, host_run);
  }
  KOKKOS_FUNCTION Index width() const { return !on_host ? 1 : along_columns ? 4 * group : group * host_run; }
  Index items() const { return ceil_div(partial.rows, width()) * partial.columns; }

  KOKKOS_FUNCTION void operator()(Index item) const {
    Index const across = ceil_div(partial.rows, width());
    Index const part = along_columns ? item % partial.columns : item / across;
    Range const J =
        partial.all_rows().block((along_columns ? item / partial.columns : item % across) * width(), width());
    if constexpr (!on_host) {
      down_columns<1>(J.begin, part);
    } else if (along_columns) {
      Index j = J.begin;
      for (; j + group <= J.end; j += group) down_columns<group>(j, part);
      for (; j < J.end; ++j) down_columns<1>(j, part);
    } else {
      across_columns(Range{0, rows}.block(part * host_run, host_run), J, &partial(0, part));
    }
  }

 private:
  template <int count>
  KOKKOS_FUNCTION void down_columns(Index first, Index part) const {
    R sums[count] = {};
    SEMIELIM_UNROLL_ON_DEVICE(8)
    for (Index i = part; i < rows; i += on_host ? 1 : partial.columns) {
      SEMIELIM_UNROLL
      for (int g = 0; g < count; ++g) sums[g] = Join::join(sums[g], R(entry(i, first + g)));
    }
    for (int g = 0; g < count; ++g) partial(first + g, part) = sums[g];
  }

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
  static void run(Kernel own, Index item) {
    own(item);
  }
  void operator()(Index item) const { simd::dispatch<Vectorised>(kernel, item); }
};

/// An entry function with this member makes a pass over all of A, which pays for a kernel for each
/// instruction set.
template <class Entry>
concept PassesOverA = Entry::passes_over_A;

template <class Join, class R, class Exec, class Entry>
MatrixRef<R> joined_parts(Room<Exec>& room, Index rows, Index columns, Entry const& entry,
                          bool along_columns) {
  using Parts = JoinParts<Join, R, Entry, runs_on_host<Exec>>;
  using Kernel = std::conditional_t<runs_on_host<Exec> && PassesOverA<Entry>, Vectorised<Parts>, Parts>;
  Parts const parts{room.template take<R>(columns, Parts::parts(rows, along_columns)), rows, along_columns,
                    entry};
  launch(room.exec(), "semielim::solve::join_parts", parts.items(), rows * columns, Kernel{parts});
  return parts.partial;
}

template <class Join, class R, class Finish>
struct JoinRest {
  MatrixRef<R> partial;
  Finish finish;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index j, Index /*unused*/) const {
    R value{};
    SEMIELIM_UNROLL_ON_DEVICE(8)
    for (Index part = 0; part < partial.columns; ++part) value = Join::join(value, partial(j, part));
    finish(j, value);
  }
};

/// Calls finish(j, join) in a kernel.
template <class Join, class R, class Exec, class Entry, class Finish>
void for_each_join(Room<Exec> room, Index rows, Index columns, Entry const& entry, bool along_columns,
                   Finish const& finish) {
  auto const partial = joined_parts<Join, R>(room, rows, columns, entry, along_columns);
  for_each_entry(room.exec(), "semielim::solve::join_columns", columns, 1,
                 JoinRest<Join, R, Finish>{partial, finish});
}

template <class R>
struct Keep {
  R* joins;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index j, R const& value) const { joins[j] = value; }
};

/// The joins stay where `room` is.
template <class Join, class R, class Exec, class Entry>
R const* joined_columns(Room<Exec>& room, Index rows, Index columns, Entry const& entry, bool along_columns) {
  R* const joins = room.template take<R>(columns).data;
  for_each_join<Join, R>(room, rows, columns, entry, along_columns, Keep<R>{joins});
  return joins;
}

/// The joins come to the host.
template <class Join, class R, class Exec, class Entry>
std::vector<R> join_columns(Room<Exec> room, Index rows, Index columns, Entry const& entry,
                            bool along_columns = true) {
  return to_host(room.exec(), joined_columns<Join, R>(room, rows, columns, entry, along_columns), columns);
}

}  // namespace semielim::detail::solving
