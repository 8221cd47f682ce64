#pragma once

// y ← y ⊕ A⊗x. Each entry of A is used once, so it is read where it lies.

#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

template <class S>
struct MatrixVector {
  using T = Value<S>;

  /// x and y are contiguous, and so is A in one direction.
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T const> A, T const* x, T* y) {
    constexpr int lanes = lanes_of<T>(isa);
    constexpr int group = 4;
    bool const by_rows = A.row_stride != 1;
    Index const lines = by_rows ? A.rows : A.columns;
    Index line = 0;
    if (by_rows) {
      for (; line + group <= lines; line += group)
        add_rows<lanes, group>(A(Range{line, lines}, all), x, y + line);
      for (; line < lines; ++line) add_rows<lanes, 1>(A(Range{line, lines}, all), x, y + line);
    } else {
      for (; line + 2 * group <= lines; line += 2 * group)
        add_columns<lanes, 2 * group>(A(all, Range{line, lines}), x + line, y);
      for (; line + group <= lines; line += group)
        add_columns<lanes, group>(A(all, Range{line, lines}), x + line, y);
      for (; line < lines; ++line) add_columns<lanes, 1>(A(all, Range{line, lines}), x + line, y);
    }
  }

 private:
  template <int lanes, int count>
  SEMIELIM_INLINE static void add_columns(MatrixRef<T const> A, T const* x, T* y) {
    T factors[count];
    for (int k = 0; k < count; ++k) factors[k] = x[k];
    if (A.rows < lanes) {
      for (Index i = 0; i < A.rows; ++i) {
        for (int k = 0; k < count; ++k) y[i] = update<S>(y[i], A(i, k), factors[k]);
      }
      return;
    }
    auto const add = [&](Vector<T, lanes>& sum, Index i) {
      Vector<T, lanes> a;
      load(sum, y + i);
      SEMIELIM_UNROLL
      for (int k = 0; k < count; ++k) {
        load(a, A.data + k * A.column_stride + i);
        update_lanes<S>(sum, a, factors[k]);
      }
    };
    // The last vector moves back over a ragged end, so it is read before the one that it overlaps is stored.
    Vector<T, lanes> last;
    add(last, A.rows - lanes);
    for (Index i = 0; i < A.rows - lanes; i += lanes) {
      Vector<T, lanes> sum;
      add(sum, i);
      store(y + i, sum);
    }
    store(y + A.rows - lanes, last);
  }

  /// The sum of the lanes, half against half.
  template <int lanes>
  SEMIELIM_INLINE static T total(Vector<T, lanes> const& x) {
    T parts[lanes];
    store(parts, x);
    if constexpr (Complex<T> || lanes <= 2) {
      for (int l = 1; l < lanes; ++l) parts[0] = S::add(parts[0], parts[l]);
      return parts[0];
    } else {
      Vector<T, lanes / 2> low;
      Vector<T, lanes / 2> high;
      load(low, parts);
      load(high, parts + lanes / 2);
      map_lanes(low, [](T a, T b) { return S::add(a, b); }, low, high);
      return total<lanes / 2>(low);
    }
  }

  template <int lanes, int count>
  SEMIELIM_INLINE static void add_rows(MatrixRef<T const> A, T const* x, T* y) {
    Vector<T, lanes> sums[count];
    SEMIELIM_UNROLL
    for (int i = 0; i < count; ++i) broadcast(sums[i], T(S::zero()));
    Vector<T, lanes> a;
    Vector<T, lanes> b;
    auto const add = [&](Index k) {
      load(b, x + k);
      SEMIELIM_UNROLL
      for (int i = 0; i < count; ++i) {
        load(a, A.data + i * A.row_stride + k);
        update_lanes<S>(sums[i], a, b);
      }
    };
    Index const ragged = A.columns % lanes;
    if (ragged > 0 && A.columns > lanes) {
      // A ragged start is a whole vector, less the lanes that the next one repeats.
      add(0);
      broadcast(a, T(S::zero()));
      LaneMask<Vector<T, lanes>> const repeated(ragged, lanes);
      SEMIELIM_UNROLL
      for (int i = 0; i < count; ++i) repeated.copy(sums[i], a);
    }
    for (Index k = ragged; k < A.columns; k += lanes) add(k);
    SEMIELIM_UNROLL
    for (int i = 0; i < count; ++i) {
      T sum = S::add(y[i], total<lanes>(sums[i]));
      for (Index k = 0; A.columns < lanes && k < A.columns; ++k) sum = update<S>(sum, A(i, k), x[k]);
      y[i] = sum;
    }
  }
};

}  // namespace semielim::detail::simd
