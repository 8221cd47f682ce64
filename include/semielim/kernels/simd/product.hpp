#pragma once

// C ← C ⊕ A⊗B on one thread: the cache blocking around the register tiles.

#include <semielim/kernels/simd/pack.hpp>
#include <semielim/kernels/simd/thin_product.hpp>

namespace semielim::detail::simd {

/// A product of at most host_depth steps, with vectors along the columns of C.
template <class S, class T = Value<S>>
void multiply_steps(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  RowBlocks<T> const blocks(C.rows, A.matrix.columns);
  // A taken A can be packed only once. The engine takes it only where B is in place, or is one block wide.
  bool const in_place = B.matrix.row_stride == 1 && !B.taken;
  Index const width = in_place ? C.columns : tuning::host_columns;
  for (Index j = 0; j < C.columns; j += width) {
    Range const J = C.all_columns().block(j, width);
    MatrixRef<T const> right = B.matrix(all, J);
    if (!in_place) {
      auto const copied = scratch_matrix<T>(Use::columns, right.rows, right.columns);
      copy(right, copied);
      if (B.taken) fill(B.writable()(all, J), T(S::zero()));
      right = copied.as_const();
    }
    for (Range I = blocks.at(0); !I.empty(); I = blocks.at(I.end)) {
      if (A.packed != nullptr) {
        multiply_block<S>(Slivers<T>{A.packed + blocks.room(I.begin)}, right, C(I, J));
        continue;
      }
      T* const packed = host_buffer(Use::packed).get<T>(blocks.room(I.size()));
      pack<S>(A.matrix(I, all), A.negated != B.negated, packed);
      if (A.taken) fill(A.writable()(I, all), T(S::zero()));
      multiply_block<S>(Slivers<T>{packed}, right, C(I, J));
    }
  }
}

/// With vectors along the columns of C.
template <class S, class T = Value<S>>
void multiply_columns(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  Range const steps = A.matrix.all_columns();
  if (A.packed == nullptr && !A.taken && !B.taken) {
    Index const lanes = lanes_of<T>(active_isa());
    bool const by_columns = A.matrix.row_stride == 1;
    if (by_columns
            ? C.columns == 1
            : A.matrix.column_stride == 1 && C.columns <= tuning::host_dotted_columns(lanes, steps.size()))
      return multiply_by_columns<S>(A, B, C);
    if (by_columns && A.matrix.column_stride != 0 && C.rows >= lanes &&
        tuning::host_skips_packing(A.matrix, A.negated != B.negated, C.columns))
      return multiply_unpacked<S>(A, B, C);
  }
  if (steps.size() <= tuning::host_depth) return multiply_steps<S>(A, B, C);
  Index const depth = ceil_div(steps.size(), ceil_div(steps.size(), tuning::host_depth));
  for (Index k = 0; k < steps.end; k += depth) {
    Range const K = steps.block(k, depth);
    multiply_steps<S>(A(C.all_rows(), K), B(K, C.all_columns()), C);
  }
}

/// Whether the vectors should run along the long side of a thin C, whose large factor is A. If not, they run
/// across it, and the entries of A are broadcast from where they lie.
template <class T>
bool runs_lengthwise(MatrixRef<T const> A, Index width) {
  return A.row_stride == 1 || width <= larger(2, lanes_of<T>(active_isa()) / 2);
}

/// Turns the product so that the vectors run along the contiguous direction of C, or as suits the large
/// factor of a thin C.
template <class S, class T = Value<S>>
void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  bool turns = C.is_row_major();
  Index const width = smaller(C.rows, C.columns);
  if (width <= tuning::host_thin_columns && (width == 1 || A.matrix.columns > tuning::host_thin_columns) &&
      A.packed == nullptr && !A.taken && !B.taken) {
    turns = C.columns == width ? !runs_lengthwise(A.matrix, width)
                               : runs_lengthwise(B.matrix.transposed(), width);
  }
  if (turns) {
    multiply_columns<Opposite<S>>(B.transposed(), A.transposed(), C.transposed());
  } else {
    multiply_columns<S>(A, B, C);
  }
}

}  // namespace semielim::detail::simd
