#pragma once

// The routines that run inside a caller's kernel, written once for a team and for one thread.

#include <semielim/kernels/portable/own_copy.hpp>
#include <semielim/kernels/portable/panels.hpp>
#include <semielim/solvers/triangular_solve.hpp>

namespace semielim::detail {

template <class View>
concept TileView = Kokkos::is_view<View>::value && (rank_of<View> == 2);

template <class View>
concept TileSides = Kokkos::is_view<View>::value && (rank_of<View> == 1 || rank_of<View> == 2);

template <class View>
concept TilePivots =
    std::is_same_v<View, NoPivoting> || (Kokkos::is_view<View>::value && rank_of<View> == 1 &&
                                         std::is_same_v<typename View::non_const_value_type, int>);

/// An extent that is known at compile time, or 0. A rank-1 View is one column.
template <class View>
inline constexpr int fixed_rows =
    View::traits::dimension::rank_dynamic > 0 ? 0 : View::traits::dimension::ArgN0;
template <class View>
inline constexpr int fixed_columns =
    rank_of<View> == 1                          ? 1
    : View::traits::dimension::rank_dynamic > 1 ? 0
                                                : View::traits::dimension::ArgN1;

/// Entries through the View itself, which knows its strides at compile time where they can be known.
template <class View>
struct ViewEntries {
  View const& view;

  KOKKOS_FORCEINLINE_FUNCTION auto& operator()(int i, [[maybe_unused]] int j) const {
    if constexpr (rank_of<View> == 1) {
      return view(i);
    } else {
      return view(i, j);
    }
  }
};

template <class View>
KOKKOS_FORCEINLINE_FUNCTION portable::Tile<ViewEntries<View>> tile_of_view(View const& view) {
  auto const rows = static_cast<int>(view.extent(0));
  if constexpr (rank_of<View> == 1) {
    return {{view}, rows, 1, false};
  } else {
    auto const columns = static_cast<int>(view.extent(1));
    return {{view}, rows, columns, columns > 1 && view.stride(1) < view.stride(0)};
  }
}

KOKKOS_FORCEINLINE_FUNCTION void expect(bool holds, char const* message) {
  if (!holds) Kokkos::abort(message);
}

template <class View, class T = typename View::non_const_value_type>
using CopyOf = portable::OwnCopy<T, fixed_rows<View>, fixed_columns<View>>;

/// Eliminates a narrow tile, in a warp's registers where it can.
template <class Rule, class Scope, class Matrix, class Record>
KOKKOS_FORCEINLINE_FUNCTION int eliminate_narrow(Scope const& scope, Matrix const& X, int steps,
                                                 Record const& record) {
#ifdef __CUDA_ARCH__
  if constexpr (cuda::fits_warp<Scope, typename Rule::T, 1, tuning::team_panel>) {
    if (scope.size >= cuda::warp_size && X.rows <= tuning::cuda_team_height * cuda::warp_size &&
        X.columns <= tuning::team_panel)
      return cuda::eliminate_in_first_warp<Rule, tuning::cuda_team_height, tuning::team_panel>(scope, X,
                                                                                               steps, record);
  }
#endif
  return portable::eliminate<Rule>(scope, X, 0, steps, true, record);
}

/// Returns the first step that failed, counted from 1 at `offset`, or 0.
template <class F, class Scope, class View, class Pivots>
KOKKOS_FORCEINLINE_FUNCTION int factor_tile(Scope const& scope, View const& A,
                                            [[maybe_unused]] Pivots const& ipiv, int steps, int offset) {
  constexpr bool swaps = !std::is_same_v<Pivots, NoPivoting>;
  using Rule = detail::Rule<Dividing<F>, Form::gauss, swaps>;
  auto const X = tile_of_view(A);
  expect(steps >= 0 && steps <= X.rows && steps <= X.columns && offset >= 0,
         "semielim: a panel's steps must lie from 0 to min(m, n), and its offset must not be negative");
  if constexpr (swaps) expect(ipiv.extent_int(0) >= steps, "semielim: ipiv needs an entry for each step");
  auto const record = [&]([[maybe_unused]] int k, [[maybe_unused]] int row) {
    if constexpr (swaps) ipiv(k) = offset + row + 1;
  };
  auto const counted = [offset](int failure) { return failure == 0 ? 0 : offset + failure; };

  scope.sync();  // The caller has written A.
  if constexpr (std::is_same_v<Scope, portable::OneThread<>> && CopyOf<View>::fits) {
    CopyOf<View> own;
    own.copy(X, own);
    int const failure =
        portable::eliminate<Rule>(typename CopyOf<View>::Scope{}, own.tile(), 0, steps, true, record);
    own.copy(own, X);
    return counted(failure);
#ifdef __CUDA_ARCH__
  } else if constexpr (cuda::fits_warp<Scope, Value<F>, fixed_rows<View>, fixed_columns<View>>) {
    return counted(scope.size >= cuda::warp_size
                       ? cuda::eliminate_in_first_warp<Rule, 1, fixed_columns<View>>(scope, X, steps, record)
                       : portable::eliminate<Rule>(scope, X, 0, steps, true, record));
#endif
  } else {
    auto const leaf = [&](auto const& panel, int count, auto const& note) {
      return eliminate_narrow<Rule>(scope, panel, count, note);
    };
    auto const partner = [&](int k) {
      if constexpr (swaps) k = ipiv(k) - offset - 1;
      return k;
    };
    return counted(portable::eliminate_by_panels<Rule>(scope, X, steps, leaf, record, partner));
  }
}

template <class F, class Scope, class ViewLU, class Pivots, class ViewB>
KOKKOS_FORCEINLINE_FUNCTION void solve_tile(Scope const& scope, Op op, ViewLU const& LU,
                                            [[maybe_unused]] Pivots const& ipiv, ViewB const& B) {
  constexpr bool swaps = !std::is_same_v<Pivots, NoPivoting>;
  auto const A = tile_of_view(LU);
  auto const X = tile_of_view(B);
  expect(A.rows == A.columns && X.rows == A.rows,
         "semielim: the matrix must be n x n and B must have n rows");
  if constexpr (swaps) expect(ipiv.extent_int(0) >= A.rows, "semielim: ipiv needs an entry for each step");
  auto const partner = [&](int k) {
    auto row = static_cast<unsigned>(k);
    if constexpr (swaps) row = ipiv(k) - 1U;
    return row;
  };

  scope.sync();  // The caller has written B.
  using Copy = portable::OwnCopy<Value<F>, fixed_rows<ViewLU>, fixed_columns<ViewB>>;
  if constexpr (std::is_same_v<Scope, portable::OneThread<>> && Copy::fits) {
    Copy own;
    own.copy(X, own);
    portable::solve<F>(typename Copy::Scope{}, op, A, swaps, partner, own.tile());
    own.copy(own, X);
  } else {
    portable::solve<F>(scope, op, A, swaps, partner, X);
  }
}

template <class View>
KOKKOS_FORCEINLINE_FUNCTION int all_steps(View const& A) {
  return min_of(A.extent_int(0), A.extent_int(1));
}

template <class F, class Scope, class View, class Pivots>
KOKKOS_FORCEINLINE_FUNCTION int panel_tile(Scope const& scope, View const& A, Pivots const& ipiv, int steps,
                                           int offset, int info) {
  int const failure = factor_tile<F>(scope, A, ipiv, steps, offset);
  return info != 0 ? info : failure;
}

template <class F, class Scope, class View, class Pivots, class ViewB>
KOKKOS_FORCEINLINE_FUNCTION int factor_and_solve_tile(Scope const& scope, View const& A, Pivots const& ipiv,
                                                      ViewB const& B) {
  int const info = factor_tile<F>(scope, A, ipiv, all_steps(A), 0);
  if (info == 0) solve_tile<F>(scope, Op::none, A, ipiv, B);
  return info;
}

}  // namespace semielim::detail
