#pragma once

// The equilibrated matrix Â = R A C of solvers/solve/equilibrate.hpp, for a distributed A. Every rank has all
// the scales, and comes to the same decisions.

#include <semielim/mpi/entries.hpp>
#include <semielim/mpi/moves.hpp>
#include <semielim/mpi/worker.hpp>
#include <semielim/solvers/solve/equilibrate.hpp>

namespace semielim::detail::distributed {

/// Joins entry(i, j) down each column of a distributed matrix. The indices of `entry` are local.
template <class Join, class R, class Exec, class T, class Entry>
std::vector<R> join_whole_columns(Exec const& exec, Spread<T> const& A, Entry const& entry) {
  std::vector<R> whole(A.columns.extent);
  if (!A.local.empty()) {
    std::vector<R> const own = solving::join_columns<Join, R>(
        solving::Room(exec), A.local.rows, A.local.columns, entry, !A.local.is_row_major());
    for (Index j = 0; j < A.local.columns; ++j) whole[Globals(A.columns)(j)] = own[j];
  }
  A.everyone->all_reduce(bytes_of(whole.data(), whole.size()),
                         entry_by_entry<R>(whole.size(), [](R a, R b) { return Join::join(a, b); }));
  return whole;
}

/// This rank's entries of Â.
template <class T>
struct ScaledEntries {
  MatrixRef<T const> A;
  Real<T> const* row_scale;
  Real<T> const* column_scale;

  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index i, Index j) const {
    return A(i, j) * row_scale[i] * column_scale[j];
  }
};

/// Writes the columns of Â from `first` on, and their magnitudes if there is room for those.
template <class T>
struct WriteScaled {
  ScaledEntries<T> a;
  Index first;
  MatrixRef<T> to;
  MatrixRef<Real<T>> sizes;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    T const entry = a(i, first + j);
    to(i, j) = entry;
    if (sizes.data != nullptr) sizes(i, j) = plus_times<T>::magnitude(entry);
  }
};

template <class Exec, class T>
class Scaled {
 public:
  using R = Real<T>;

  /// Scales rows and then columns to a largest entry near 1. A is square and not empty.
  Scaled(Exec const& exec, Spread<T const> const& A) : exec_(exec), A_(A), rows_(exec), columns_(exec) {
    using namespace solving;
    auto const row_sizes =
        join_whole_columns<Largest, R>(exec, A.transposed(), LargestPartOf<T>{A.local.transposed()});
    require_finite(row_sizes, "row", "A");
    zero_row =
        (std::find(row_sizes.begin(), row_sizes.end(), 0) - row_sizes.begin() + 1) % (A.rows.extent + 1);
    row_scale = scales_for(row_sizes);
    keep(row_scale, A.rows, rows_);

    auto const columns = join_whole_columns<ColumnSize<R>, ColumnSize<R>>(
        exec, A, SizeInScaledRow<T>{A.local, rows_.device().data});
    for (ColumnSize<R> const& column : columns) column_scale.push_back(column.largest);
    column_scale = scales_for(column_scale);
    keep(column_scale, A.columns, columns_);
    for (Index j = 0; j < A.columns.extent; ++j) {
      one_norm = std::max<double>(one_norm, columns[j].total * column_scale[j]);
      largest_entry = std::max<double>(largest_entry, columns[j].largest * column_scale[j]);
    }
  }

  /// to ← Â(:, order), where `to` is dealt as A is.
  void write(Spread<T> const& to, Indices const& order) const {
    Buffer<Exec, R> scales(exec_);
    ScaledEntries<T> source = entries();
    if (!std::is_sorted(order.begin(), order.end())) {
      Mover<Exec, T>(exec_).transfer(A_, to, moving({0, to.rows.extent}, 0),
                                     {order, counting({0, to.columns.extent})});
      std::vector<R> reordered;
      for (Index const j : order) reordered.push_back(column_scale[j]);
      keep(reordered, to.columns, scales);
      source = {to.local.as_const(), source.row_scale, scales.device().data};
    }
    each_entry(exec_, "semielim::mpi::scale", source.A, WriteScaled<T>{source, 0, to.local, {}});
  }

  /// r ← −Â y and w ← |Â||y|, for contiguous host matrices that are the same on every rank.
  void multiply(MatrixRef<T> y, MatrixRef<T> r, MatrixRef<R> w) const {
    Index const height = A_.local.rows;
    Range const columns = A_.local.all_columns();
    Buffer<Exec, T> const terms(exec_, columns.end, y.columns), sums(exec_, height, y.columns);
    Buffer<Exec, R> const term_sizes(exec_, columns.end, y.columns), weights(exec_, height, y.columns);
    each_on_host(terms.host(), [&](Index j, Index k) {
      terms.host()(j, k) = -y(Globals(A_.columns)(j), k);
      term_sizes.host()(j, k) = plus_times<T>::magnitude(terms.host()(j, k));
    });
    terms.upload();
    term_sizes.upload();
    fill_entries(exec_, sums.device(), T(0));
    fill_entries(exec_, weights.device(), R(0));

    // A few columns of Â and |Â| at a time, so that neither is ever stored whole.
    Index const width = larger(tuning::mpi_residual_columns(runs_on_host<Exec>), y.columns);
    Buffer<Exec, T> a(exec_);
    Buffer<Exec, R> sizes(exec_);
    Worker<plus_times<T>, Exec> const values(exec_, A_.local, width);
    Worker<plus_times<R>, Exec> const magnitudes(exec_, A_.local, width);
    for (Range J = columns.block(0, width); !J.empty(); J = columns.block(J.end, width)) {
      a.reshape(height, J.size());
      sizes.reshape(height, J.size());
      each_entry(exec_, "semielim::mpi::scale", a.device(),
                 WriteScaled<T>{entries(), J.begin, a.device(), sizes.device()});
      values.multiply(a.device(), terms.device()(J, all), sums.device());
      magnitudes.multiply(sizes.device(), term_sizes.device()(J, all), weights.device());
    }
    add_up(sums, r);
    add_up(weights, w);
  }

  std::vector<R> row_scale;
  std::vector<R> column_scale;
  double one_norm = 0;
  double largest_entry = 0;
  Index zero_row = 0;  ///< the first, counted from 1

 private:
  ScaledEntries<T> entries() const { return {A_.local, rows_.device().data, columns_.device().data}; }

  static void keep(std::vector<R> const& scales, Dimension const& dimension, Buffer<Exec, R>& own) {
    own.reshape(dimension.held(), 1);
    for (Index i = 0; i < dimension.held(); ++i) own.host()(i, 0) = scales[Globals(dimension)(i)];
    own.upload();
  }

  template <class U>
  void add_up(Buffer<Exec, U> const& own, MatrixRef<U> whole) const {
    own.download();
    std::fill_n(whole.data, whole.rows * whole.columns, U(0));
    each_on_host(own.host(), [&](Index i, Index k) { whole(Globals(A_.rows)(i), k) = own.host()(i, k); });
    Index const count = whole.rows * whole.columns;
    A_.everyone->all_reduce(bytes_of(whole.data, count), adding<plus_times<U>>(count));
  }

  Exec exec_;
  Spread<T const> A_;
  Buffer<Exec, R> rows_;
  Buffer<Exec, R> columns_;
};

}  // namespace semielim::detail::distributed
