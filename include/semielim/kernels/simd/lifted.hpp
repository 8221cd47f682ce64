#pragma once

// C ← C ⊕ A⊗B on one thread, for an algebra whose products are exact products of doubles.

#include <array>
#include <cfenv>

#include <semielim/kernels/simd/product.hpp>

namespace semielim::detail::simd {

/// to(i, j) ← function(to(i, j), from(i, j)), in the order in which `to` lies.
template <class Function>
struct MapEntries {
  template <Isa isa, class From, class To>
  SEMIELIM_INLINE static void run(MatrixRef<From> from, MatrixRef<To> to, Function function) {
    for (Index j = 0; j < to.columns; ++j) {
      From* const source = &from(0, j);
      To* const target = &to(0, j);
      if (from.row_stride == 1 && to.row_stride == 1) {
        for (Index i = 0; i < to.rows; ++i) function(source[i], target[i]);
      } else {
        for (Index i = 0; i < to.rows; ++i) function(source[i * from.row_stride], target[i * to.row_stride]);
      }
    }
  }
};

template <class From, class To, class Function>
void map_entries(MatrixRef<From> from, MatrixRef<To> to, Function function) {
  bool const flip = to.is_row_major();
  dispatch<MapEntries<Function>>(flip ? from.transposed() : from, flip ? to.transposed() : to, function);
}

/// Doubles that lie the same way as X, with `times` as many columns.
template <class T>
MatrixRef<double> room_like(Use use, MatrixRef<T> X, Index times = 1) {
  return X.is_row_major() ? scratch_matrix<double>(use, times * X.columns, X.rows).transposed()
                          : scratch_matrix<double>(use, X.rows, times * X.columns);
}

/// The terms of X's columns, side by side: term(entry, t) for each t.
template <class Lift, class T, class Term>
Operand<double> lifted(Use use, MatrixRef<T const> X, Term term) {
  auto const terms = room_like(use, X, Lift::terms);
  map_entries(X, terms(all, X.all_columns()), [=](T entry, double& to) { to = term(entry, 0); });
  if constexpr (Lift::terms == 2) {
    map_entries(X, terms(all, Range{X.columns, terms.columns}),
                [=](T entry, double& to) { to = term(entry, 1); });
  }
  return operand(terms);
}

template <class S, class T = Value<S>>
void multiply_lifted(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  using Lift = typename S::lift;
  for (Operand<T>* factor : std::array{&A, &B}) {
    if (!factor->taken) continue;
    auto const held = scratch_matrix<T>(Use::taken, factor->matrix.rows, factor->matrix.columns);
    copy(factor->matrix, held);
    fill(factor->writable(), T(S::zero()));
    factor->matrix = held.as_const();
  }
  double const sign = A.negated != B.negated ? -1 : 1;
  Index const depth = smaller(Lift::most_steps, tuning::host_depth / Lift::terms);
  for (Index j = 0; j < C.columns; j += tuning::host_lifted_side) {
    Range const J = C.all_columns().block(j, tuning::host_lifted_side);
    for (Index k = 0; k < A.matrix.columns; k += depth) {
      Range const K = A.matrix.all_columns().block(k, depth);
      auto const right = lifted<Lift>(Use::right, B.matrix(K, J).transposed(),
                                      [](T entry, int term) { return Lift::right(entry, term); });
      for (Index i = 0; i < C.rows; i += tuning::host_lifted_side) {
        Range const I = C.all_rows().block(i, tuning::host_lifted_side);
        auto const left = lifted<Lift>(Use::left, A.matrix(I, K),
                                       [](T entry, int term) { return Lift::left(entry, term); });
        auto const sums = room_like(Use::sums, C(I, J));
        fill(sums, 0.0);
        multiply_add<plus_times<double>>(left, right.transposed(), sums);
        map_entries(sums, C(I, J), [sign](double sum, T& entry) { entry = Lift::added(entry, sign * sum); });
      }
    }
  }
}

/// By the algebra's lift, if it has one and the product is large enough to pay for the conversions. Those
/// count on rounding to the nearest.
template <class S, class T = Value<S>>
void multiply_fastest(Operand<T> A, Operand<T> B, MatrixRef<T> C) {
  if constexpr (HasLift<S>) {
    if (tuning::host_lifts(C.rows, C.columns, A.matrix.columns) && std::fegetround() == FE_TONEAREST)
      return multiply_lifted<S>(A, B, C);
  }
  multiply_add<S>(A, B, C);
}

}  // namespace semielim::detail::simd
