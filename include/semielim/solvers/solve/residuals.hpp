#pragma once

// The residuals r = b − Â y of a scaled system and their weights w = |Â||y| + |b|, for each right-hand side.

#include <vector>

#include <semielim/solvers/solve/factors.hpp>

namespace semielim::detail::solving {

/// The largest of each of these in one column.
template <class R>
struct Errors {
  R componentwise = 0;  ///< |r_i| / w_i, which is the same in the caller's system
  R residual = 0;
  R weight = 0;
  R solution = 0;  ///< |y_j| times its normalised scale

  KOKKOS_FORCEINLINE_FUNCTION static Errors join(Errors const& a, Errors const& b) {
    return {Largest::join(a.componentwise, b.componentwise), Largest::join(a.residual, b.residual),
            Largest::join(a.weight, b.weight), Largest::join(a.solution, b.solution)};
  }
};

template <class T>
struct Residuals {
  using R = Real<T>;

  MatrixRef<T> r;
  MatrixRef<R> w;
  Errors<R>* measured;
  std::vector<Errors<R>> errors{};  ///< the same on the host
  int refinements = 0;

  /// Of the first `sides` columns.
  R backward_error(Index sides) const {
    R most = 0;
    for (Index k = 0; k < sides; ++k) most = Largest::join(most, errors[k].componentwise);
    return most;
  }

  R normwise_error() const {
    R most = 0;
    for (auto const& own : errors)
      most = Largest::join(most, own.residual == 0 ? 0 : own.residual / own.weight);
    return most;
  }
};

/// Terms of Â y and of |Â||y|, for a few right-hand sides.
template <class T, int count>
struct Products {
  T value[count] = {};
  Real<T> size[count] = {};

  KOKKOS_FORCEINLINE_FUNCTION Products operator+(Products b) const {
    SEMIELIM_UNROLL
    for (int k = 0; k < count; ++k) {
      b.value[k] += value[k];
      b.size[k] += size[k];
    }
    return b;
  }
};

template <class T, int count>
struct ProductTerm {
  static constexpr bool passes_over_A = true;
  ScaledMatrix<T> matrix;
  MatrixRef<T> y;

  KOKKOS_FORCEINLINE_FUNCTION Products<T, count> operator()(Index j, Index i) const {
    T const a = matrix.a(i, j);
    Products<T, count> term;
    SEMIELIM_UNROLL
    for (int k = 0; k < count; ++k) {
      term.value[k] = a * y(j, k);
      term.size[k] = plus_times<T>::magnitude(a) * plus_times<T>::magnitude(y(j, k));
    }
    return term;
  }
};

template <class T, int count>
struct SubtractProducts {
  MatrixRef<T> r;
  MatrixRef<Real<T>> w;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Products<T, count> const& sums) const {
    for (int k = 0; k < count; ++k) {
      r(i, k) -= sums.value[k];
      w(i, k) += sums.size[k];
    }
  }
};

/// r ← r − Â y and w ← w + |Â||y| in the columns from `first` on, by one pass over A for every `count` of
/// them.
template <int count, class Exec, class T>
void subtract_by_passes(Room<Exec> const& room, ScaledMatrix<T> const& matrix, MatrixRef<T> y,
                        Residuals<T> const& to, Index first = 0) {
  for (; first + count <= y.columns; first += count) {
    Range const K{first, first + count};
    for_each_join<Total, Products<T, count>>(room, y.rows, y.rows, ProductTerm<T, count>{matrix, y(all, K)},
                                             matrix.A.is_row_major(),
                                             SubtractProducts<T, count>{to.r(all, K), to.w(all, K)});
  }
  if constexpr (count > 1) subtract_by_passes<count - 1>(room, matrix, y, to, first);
}

/// Writes the columns of −Â from `first` on, and their magnitudes.
template <class T>
struct ScalePanel {
  ScaledMatrix<T> matrix;
  Index first;
  MatrixRef<T> values;
  MatrixRef<Real<T>> sizes;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    T const a = matrix.a(i, first + j);
    values(i, j) = -a;
    sizes(i, j) = plus_times<T>::magnitude(a);
  }
};

template <class T>
struct Magnitudes {
  MatrixRef<T> y;
  MatrixRef<Real<T>> sizes;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index j, Index k) const {
    sizes(j, k) = plus_times<T>::magnitude(y(j, k));
  }
};

template <class Exec, class T>
void add_product(Exec const& exec, MatrixRef<T> A, MatrixRef<T> B, MatrixRef<T> C) {
  using F = plus_times<T>;
  run_multiply_add<F>(MachineFor<F, Exec>(exec, {C.rows + C.columns, A.columns}), A.as_const(), B.as_const(),
                      C);
}

/// The same by products, for many columns. Neither Â nor |Â| is ever stored whole.
template <class Exec, class T>
void subtract_by_products(Room<Exec> room, ScaledMatrix<T> const& matrix, MatrixRef<T> y,
                          Residuals<T> const& to) {
  Index const width = smaller(y.rows, tuning::solve_panel);
  auto const panel = room.template take<T>(y.rows, width);
  auto const panel_sizes = room.template take<Real<T>>(y.rows, width);
  auto const term_sizes = room.template take<Real<T>>(width, y.columns);
  for (Index first = 0; first < y.rows; first += width) {
    auto const terms = y(y.all_rows().block(first, width), all);
    auto const a = panel(all, terms.all_rows());
    auto const abs_a = panel_sizes(all, terms.all_rows());
    auto const abs_y = term_sizes(terms.all_rows(), all);
    for_each_entry(room.exec(), "semielim::solve::scale_panel", a.rows, a.columns,
                   ScalePanel<T>{matrix, first, a, abs_a}, matrix.A.is_row_major());
    for_each_entry(room.exec(), "semielim::solve::magnitudes", terms.rows, terms.columns,
                   Magnitudes<T>{terms, abs_y});
    add_product(room.exec(), a, terms, to.r);
    add_product(room.exec(), abs_a, abs_y, to.w);
  }
}

template <class T>
struct ErrorsOfRow {
  MatrixRef<T> r;
  MatrixRef<Real<T>> w;
  MatrixRef<T> y;
  Scales<Real<T>> c;

  KOKKOS_FORCEINLINE_FUNCTION Errors<Real<T>> operator()(Index i, Index k) const {
    Real<T> const size = plus_times<T>::magnitude(r(i, k));
    // An equation that holds exactly has no error, even if all its terms are zero.
    return {size == 0 ? size : size / w(i, k), size, w(i, k), modulus(y(i, k)) * c.normalised(i)};
  }
};

/// Finishes residuals that hold b and |b|.
template <class Exec, class T>
void measure(Room<Exec> const& room, ScaledMatrix<T> const& matrix, MatrixRef<T> y, Residuals<T>& residuals) {
  using Found = Errors<Real<T>>;
  if (y.columns <= tuning::solve_passed_sides) {
    subtract_by_passes<2>(room, matrix, y, residuals);
  } else {
    subtract_by_products(room, matrix, y, residuals);
  }
  for_each_join<Found, Found>(room, y.rows, y.columns,
                              ErrorsOfRow<T>{residuals.r, residuals.w, y, matrix.column_scale}, true,
                              Keep<Found>{residuals.measured});
  residuals.errors = to_host(room.exec(), residuals.measured, y.columns);
}

}  // namespace semielim::detail::solving
