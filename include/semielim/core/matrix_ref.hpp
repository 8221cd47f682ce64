#pragma once

#include <cstdint>
#include <type_traits>

#include <semielim/core/compat.hpp>

namespace semielim::detail {

using Index = std::int64_t;

KOKKOS_INLINE_FUNCTION constexpr Index smaller(Index a, Index b) { return b < a ? b : a; }
KOKKOS_INLINE_FUNCTION constexpr Index larger(Index a, Index b) { return a < b ? b : a; }
KOKKOS_INLINE_FUNCTION constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }
KOKKOS_INLINE_FUNCTION constexpr Index round_up(Index a, Index b) { return ceil_div(a, b) * b; }

/// The indices begin ≤ i < end.
struct Range {
  Index begin = 0;
  Index end = 0;

  KOKKOS_FUNCTION constexpr Index size() const { return end - begin; }
  KOKKOS_FUNCTION constexpr bool empty() const { return end <= begin; }

  /// The at most `count` indices of this range that start at `first`.
  KOKKOS_FUNCTION constexpr Range block(Index first, Index count) const {
    return {first, smaller(first + count, end)};
  }
};

struct Halves {
  Range first;
  Range second;
};

/// Splits near the middle, at a multiple of `granule`. Both halves are non-empty if size() > granule.
constexpr Halves halve(Range range, Index granule) {
  Index const middle = range.begin + round_up(range.size() / 2, granule);
  return {{range.begin, middle}, {middle, range.end}};
}

/// Stands for every row or every column.
inline constexpr struct All {
} all;

/// A strided matrix that somebody else owns. Every View becomes one at the public boundary, so that kernels
/// are compiled once per algebra and not once per View type.
template <class T>
struct MatrixRef {
  T* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index row_stride = 1;     ///< from (i, j) to (i + 1, j)
  Index column_stride = 1;  ///< from (i, j) to (i, j + 1)

  KOKKOS_FORCEINLINE_FUNCTION T& operator()(Index i, Index j) const {
    return data[i * row_stride + j * column_stride];
  }

  KOKKOS_FUNCTION MatrixRef operator()(Range i, Range j) const {
    T* const first = i.empty() || j.empty() ? data : &(*this)(i.begin, j.begin);
    return {first, i.size(), j.size(), row_stride, column_stride};
  }
  KOKKOS_FUNCTION MatrixRef operator()(All, Range j) const { return (*this)(all_rows(), j); }
  KOKKOS_FUNCTION MatrixRef operator()(Range i, All) const { return (*this)(i, all_columns()); }

  KOKKOS_FUNCTION Range all_rows() const { return {0, rows}; }
  KOKKOS_FUNCTION Range all_columns() const { return {0, columns}; }
  KOKKOS_FUNCTION bool empty() const { return rows <= 0 || columns <= 0; }

  /// Whether walking along a row is the better way through memory.
  KOKKOS_FUNCTION bool is_row_major() const {
    return columns > 1 && (column_stride < row_stride || (rows == 1 && column_stride == 1));
  }

  KOKKOS_FUNCTION MatrixRef transposed() const { return {data, columns, rows, column_stride, row_stride}; }

  /// This matrix or its transpose, whichever is column-major: for work that treats every entry alike.
  KOKKOS_FUNCTION MatrixRef in_memory_order() const { return is_row_major() ? transposed() : *this; }

  /// The last row first. The matrix must not be empty.
  KOKKOS_FUNCTION MatrixRef upside_down() const {
    return {&(*this)(rows - 1, 0), rows, columns, -row_stride, column_stride};
  }

  /// Rows and columns both in reverse, which turns an upper triangle into a lower one.
  KOKKOS_FUNCTION MatrixRef reversed() const { return upside_down().transposed().upside_down().transposed(); }

  KOKKOS_FUNCTION MatrixRef<T const> as_const() const {
    return {data, rows, columns, row_stride, column_stride};
  }
};

template <class T>
KOKKOS_FUNCTION MatrixRef<T> column_major(T* data, Index rows, Index columns, Index leading_dimension) {
  return {data, rows, columns, 1, leading_dimension};
}

}  // namespace semielim::detail
