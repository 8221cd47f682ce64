#pragma once

// Eliminates a narrow tile, one column at a time, with vectors along the columns.

#include <concepts>
#include <utility>

#include <semielim/algebra/rule.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/simd/buffers.hpp>
#include <semielim/kernels/simd/copy.hpp>

namespace semielim::detail::simd {

template <class Rule>
struct Leaf {
  using S = typename Rule::algebra;
  using Pivot = typename Rule::Pivot;
  using T = Value<S>;

  /// X is a column-major copy of problem.X, padded with zero() to whole vectors. Its first `above` rows lie
  /// above the diagonal.
  template <Isa isa>
  SEMIELIM_INLINE static void run(MatrixRef<T> X, Problem<T> const& problem, Index above) {
    constexpr int lanes = lanes_of<T>(isa);
    X.row_stride = 1;
    for (Index k = 0; k < X.columns; ++k) {
      Index const row = above + k;
      if constexpr (Rule::swaps) {
        Index const best = largest<lanes>(&X(0, k), Range{row, X.rows});
        problem.record_swap(k, best - above);
        for (Index j = 0; j < X.columns; ++j) std::swap(X(row, j), X(best, j));
      }
      if (Pivot::fails(X(row, k))) problem.record_failure(k);
      step<lanes>(X, row, k);
    }
  }

 private:
  /// The first of `rows` with the largest magnitude. NaNs lose.
  template <int lanes>
  SEMIELIM_INLINE static Index largest(T const* column, Range rows) {
    Index best = rows.begin;
    decltype(S::magnitude(*column)) top = 0;
    if constexpr (std::floating_point<T>) {
      using V = Vector<T, lanes>;
      Index const first = rows.begin - rows.begin % lanes;
      V tops{};
      V x;
      // Vectors are counted in T, so that one comparison selects both. A float counts 2^24 of them exactly.
      V where{};
      V count{};
      load(x, column + first);
      LaneMask<V>(0, rows.begin - first).copy(x, tops);
      for (Index i = first + lanes;; i += lanes, count += 1) {
        map_lanes(x, [](T a) { return S::magnitude(a); }, x);
        map_lanes(
            where, [](T a, T most, T now, T before) { return a > most ? now : before; }, x, tops, count,
            where);
        map_lanes(tops, [](T most, T a) { return max_of(most, a); }, tops, x);
        if (i >= rows.end) break;
        load(x, column + i);
      }
      for (int l = 0; l < lanes; ++l) top = max_of<T>(top, tops[l]);
      if (top == 0) return best;
      best = rows.end;
      for (int l = 0; l < lanes; ++l) {
        Index const candidate = first + static_cast<Index>(where[l]) * lanes + l;
        best = smaller(best, tops[l] == top ? candidate : rows.end);
      }
    } else {
      for (Index i = rows.begin; i < rows.end; ++i) {
        if (auto const size = S::magnitude(column[i]); size > top) {
          top = size;
          best = i;
        }
      }
    }
    return smaller(best, rows.end - 1);
  }

  template <int lanes>
  SEMIELIM_INLINE static void step(MatrixRef<T> X, Index row, Index k) {
    using V = Vector<T, lanes>;
    Pivot const pivot = Pivot::of_column(X(row, k));
    Index const home = row - row % lanes;
    T factor = pivot.s;
    if (!pivot.multiplies()) {
      for (Index i = 0; i < X.rows; ++i) {
        if (Rule::reaches(row, i)) X(i, k) = pivot.right_of(X(i, k));
      }
      factor = S::one();
    }

    // `keep` sees each vector before and after its update, and decides what is stored.
    auto const update_rows = [&](Index i, auto const& adjust, auto const& keep) {
      V x;
      V stored;
      V multiplier;
      load(x, &X(i, k));
      scale_lanes<Pivot>(stored, x, factor);
      sign_lanes<S, Pivot::subtracts && Rule::jordan>(stored, stored);
      adjust(stored, x);
      store(&X(i, k), stored);
      sign_lanes<S, Pivot::subtracts && !Rule::jordan>(multiplier, stored);
      for (Index j = Rule::jordan ? 0 : k + 1; j < X.columns; ++j) {
        if (Rule::jordan && j == k) continue;
        load(x, &X(i, j));
        keep(x, multiplier, X(row, j));
        store(&X(i, j), x);
      }
    };

    for (Index i = Rule::jordan ? 0 : home + lanes; i < X.rows; i += lanes) {
      if (i != home)
        update_rows(i, [](V&, V const&) {}, [](V& x, V const& a, T b) { update_lanes<S>(x, a, b); });
    }

    // The pivot row's own vector comes last, because Jordan changes that row.
    if constexpr (Rule::jordan) {
      LaneMask<V> const own(row - home, row - home + 1);
      V zeros;
      V inverse;
      broadcast(zeros, T(S::zero()));
      broadcast(inverse, pivot.s);
      update_rows(
          home, [&](V& stored, V const&) { own.copy(stored, inverse); },
          [&](V& x, V const& a, T b) {
            own.copy(x, zeros);
            update_lanes<S>(x, a, b);
          });
    } else {
      LaneMask<V> const finished(0, row - home + 1);
      update_rows(
          home, [&](V& stored, V const& before) { finished.copy(stored, before); },
          [&](V& x, V const& a, T b) {
            V const before = x;
            update_lanes<S>(x, a, b);
            finished.copy(x, before);
          });
    }
  }
};

/// Eliminates the columns K of problem.X, in all the rows that the rule reaches.
template <class Rule, class T>
void eliminate_leaf(Problem<T> const& problem, Range K) {
  Index const above = Rule::jordan ? K.begin : 0;
  auto const tile = problem.X(Range{K.begin - above, problem.X.rows}, K);
  auto const staged = scratch_matrix<T>(Use::leaf, tile.rows, tile.columns);
  auto padding = staged;
  padding.rows = round_up(tile.rows, lanes_of<T>(active_isa()));
  if (padding.rows > tile.rows) {
    fill(padding(Range{padding.rows - lanes_of<T>(active_isa()), padding.rows}, all),
         T(Rule::algebra::zero()));
  }
  copy(tile.as_const(), staged);
  dispatch<Leaf<Rule>>(staged, problem.corner(K, problem.X.rows), above);
  copy(staged.as_const(), tile);
}

}  // namespace semielim::detail::simd
