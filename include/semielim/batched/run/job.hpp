#pragma once

// What a batched routine hands to a back end.

#include <semielim/algebra/rule.hpp>
#include <semielim/core/errors.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail {

/// Matrices of one shape, a fixed distance apart.
template <class T>
struct BatchRef {
  MatrixRef<T> first;
  Index stride = 0;

  /// The top left corner of matrix b.
  KOKKOS_FORCEINLINE_FUNCTION MatrixRef<T> operator()(Index b, Index rows, Index columns) const {
    return {first.data + b * stride, rows, columns, first.row_stride, first.column_stride};
  }

  bool is_interleaved() const {
    return (first.rows <= 1 || stride < first.row_stride) &&
           (first.columns <= 1 || stride < first.column_stride);
  }
};

/// What is solved with the factors.
enum class Sides { none, given, identity };

/// The extents of one matrix. They are all 0 if its size is not valid.
struct Size {
  int rows = 0;
  int columns = 0;
  int steps = 0;
  int sides = 0;
  bool valid = true;
};

template <class T>
struct Job {
  Index count = 0;
  BatchRef<T> A;        ///< only read, unless the job eliminates
  BatchRef<int> ipiv;   ///< one column each; without any, no rows are swapped
  MatrixRef<int> info;  ///< a row for each matrix, or none
  BatchRef<T> B;
  MatrixRef<int const> sizes;  ///< a row for each matrix, or none if all are whole
  bool eliminates = false;
  Index steps = 0;          ///< the most pivots in a matrix
  Index origin = 0;         ///< the row of a larger matrix at which A starts
  bool keeps_info = false;  ///< that an earlier call has set
  Sides sides = Sides::none;
  Op op = Op::none;

  KOKKOS_FUNCTION bool swaps() const { return ipiv.first.columns > 0; }
  KOKKOS_FUNCTION bool mixed() const { return sizes.columns > 0; }

  KOKKOS_FORCEINLINE_FUNCTION Size size(Index b) const {
    auto const most_rows = static_cast<int>(A.first.rows);
    auto const most_columns = static_cast<int>(A.first.columns);
    Size size{most_rows, most_columns, static_cast<int>(steps), static_cast<int>(B.first.columns)};
    if (!mixed()) return size;
    int const m = sizes(b, 0);
    int const n = sizes(b, sizes.columns - 1);
    if (m < 0 || m > most_rows || n < 0 || n > most_columns) return {0, 0, 0, 0, false};
    return {m, n, min_of(size.steps, min_of(m, n)), sides == Sides::identity ? n : size.sides};
  }

  KOKKOS_FORCEINLINE_FUNCTION MatrixRef<T> matrix(Index b, Size s) const { return A(b, s.rows, s.columns); }
  KOKKOS_FORCEINLINE_FUNCTION MatrixRef<T> solutions(Index b, Size s) const { return B(b, s.rows, s.sides); }
  KOKKOS_FORCEINLINE_FUNCTION MatrixRef<int> pivots(Index b, Size s) const {
    return ipiv(b, swaps() ? s.steps : 0, 1);
  }

  /// The job for some of the matrices.
  Job part(Range members) const {
    Job job = *this;
    job.count = members.size();
    job.A.first.data += members.begin * A.stride;
    job.B.first.data += members.begin * B.stride;
    job.ipiv.first.data += members.begin * ipiv.stride;
    job.info = info(members, all);
    job.sizes = sizes(members, all);
    return job;
  }

  /// Whether an earlier job has found matrix b singular.
  KOKKOS_FUNCTION bool has_failed(Index b) const { return !eliminates && !info.empty() && info(b, 0) != 0; }

  /// `failure` is the first pivot that failed, counted from 1 within A, or 0.
  KOKKOS_FORCEINLINE_FUNCTION void report(Index b, Size s, int failure) const {
    if (keeps_info && (failure == 0 || info(b, 0) != 0)) return;
    info(b, 0) = !s.valid ? bad_size : failure == 0 ? 0 : static_cast<int>(origin) + failure;
  }
};

/// The rules of the batched routines. A field's job says at run time whether it swaps.
template <class F>
using Factoring = Rule<Dividing<F>, Form::gauss, true>;
template <class S>
using Closing = Rule<Starring<S>, Form::jordan>;

}  // namespace semielim::detail
