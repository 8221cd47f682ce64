#pragma once

#include <semielim/kernels/select.hpp>

namespace semielim::detail {

/// X ← Xᵀ, a pair of squares at a time.
template <class T>
void transpose_in_place(HostMachine const& machine, MatrixRef<T> X) {
  Index const side = tuning::host_turned_side;
  auto const turn = [&](HostMachine const&, Range columns) {
    for (Index j = columns.begin; j < columns.end; j += side) {
      Range const J = columns.block(j, side);
      // The square on the diagonal comes first, and is its own mirror image.
      for (Range I = J; !I.empty(); I = X.all_rows().block(I.end, side)) {
        auto const held = simd::scratch_matrix<T>(simd::Use::block, I.size(), J.size());
        simd::copy(X(I, J).as_const(), held);
        if (I.begin != J.begin) simd::copy(X(J, I).transposed().as_const(), X(I, J));
        simd::copy(held.transposed().as_const(), X(J, I));
      }
    }
  };
  machine.overlap([](HostMachine const&) {}, Range{}, X.all_columns(), turn);
}

/// Calls work(X) on the entries of A. A host eliminates contiguous columns faster, so there X is a copy of a
/// small A, or a large square one turned where it lies.
template <class Machine, class T, class Work>
void with_contiguous_columns([[maybe_unused]] Machine const& machine, MatrixRef<T> A, Work const& work) {
  if constexpr (std::is_same_v<Machine, HostMachine>) {
    if (A.row_stride != 1 && smaller(A.rows, A.columns) > tuning::host_unblocked) {
      if (A.rows * A.columns * Index{sizeof(T)} <= tuning::host_turned_bytes) {
        auto const turned = simd::scratch_matrix<T>(simd::Use::turned, A.rows, A.columns);
        simd::copy(A.as_const(), turned);
        work(turned);
        return simd::copy(turned.as_const(), A);
      }
      if (A.rows == A.columns && A.column_stride == 1) {
        transpose_in_place(machine, A.transposed());
        work(A.transposed());
        return transpose_in_place(machine, A.transposed());
      }
    }
  }
  work(A);
}

}  // namespace semielim::detail
