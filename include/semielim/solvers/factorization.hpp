#pragma once

// A square matrix that is factored once and used many times. Copies of a factorization share its memory, and
// every member waits for the execution space. Matrices are returned as new column-major Views.

#include <semielim/solvers/solve.hpp>

namespace semielim {

/// Of a real or complex matrix. It holds a copy of A, against which it refines and checks each solution. A
/// singular matrix has a factorization too, but its solve() and inverse() throw as semielim::solve does.
template <class T, class Exec = Kokkos::DefaultExecutionSpace>
class factorization {
 public:
  template <detail::InputMatrix<T, Exec> View>
  factorization(Exec const& exec, View const& A)
      : state_(exec, detail::solving::square("semielim::factorize", A)) {}

  /// The x of op(A) x = B, and its accuracy.
  template <detail::InputVectors<T, Exec> View>
  auto solve(View const& B, Op op = Op::none) const {
    using namespace detail;
    auto x = solving::room_for_solution<Exec>("semielim::factorization::solve", state_.matrix.A, B);
    return solution<decltype(x)>{state_.solve(op, matrix_ref(B).as_const(), matrix_ref(x)), x};
  }

  auto inverse() const { return state_.inverse(); }

  /// Infinite or 0 only if the determinant itself is out of the type's range.
  T determinant() const {
    auto const [value, exponent] = state_.determinant();
    return detail::solving::shifted(value,
                                    static_cast<int>(std::clamp<detail::Index>(exponent, -100'000, 100'000)));
  }

  log_determinant_of<T> log_determinant() const {
    auto const [value, exponent] = state_.determinant();
    auto const size = detail::solving::modulus(value);
    return {size == 0 ? value : value / size,
            std::log(static_cast<double>(size)) + static_cast<double>(exponent) * std::numbers::ln2};
  }

  /// As in `accuracy`. rcond() is 0 for a singular matrix.
  double rcond() const { return state_.factors.rcond; }
  double pivot_growth() const { return state_.factors.pivot_growth; }

  /// P A Q = L U. Q is the identity, unless the columns were reordered to cure pivot growth.
  auto L() const { return state_.triangle(Triangle::lower); }
  auto U() const { return state_.triangle(Triangle::upper); }
  auto P() const { return detail::solving::permutation_of<plus_times<T>>(state_.exec, row_order()); }

  /// Row k of P A is row row_order()[k] of A, and column k of A Q is column column_order()[k].
  std::vector<int> row_order() const { return state_.row_order(); }
  std::vector<int> column_order() const { return state_.column_order(); }

 private:
  detail::solving::Factored<Exec, T> state_;
};

/// Over a field whose arithmetic is exact, where there is nothing to scale, refine or estimate. P A = L U.
template <Field F, class Exec = Kokkos::DefaultExecutionSpace>
class exact_factorization {
 public:
  using T = typename F::value_type;

  template <detail::InputMatrix<T, Exec> View>
  exact_factorization(Exec const& exec, View const& A)
      : exec_(exec),
        LU_(detail::solving::copy_of<F>(exec, detail::solving::square("semielim::factorize", A))),
        ipiv_(detail::solving::fresh<decltype(ipiv_)>("ipiv", A.extent(0))) {
    detail::solving::Room room(exec);
    int* const info = room.template take<int>(1).data;
    getrf<F>(exec, LU_, ipiv_, Kokkos::View<int, typename Exec::memory_space>(info));
    info_ = detail::solving::to_host(exec, info, 1)[0];
  }

  bool is_singular() const { return info_ != 0; }

  /// The x of op(A) x = B, as a new View of B's rank. Throws singular_matrix.
  template <detail::InputVectors<T, Exec> View>
  auto solve(View const& B, Op op = Op::none) const {
    auto const x =
        detail::solving::room_for_solution<Exec>("semielim::solve", detail::matrix_ref(LU_).as_const(), B);
    detail::solving::copy_into<F>(exec_, detail::matrix_ref(B).as_const(), detail::matrix_ref(x));
    return solved(op, x);
  }

  auto inverse() const {
    std::vector<int> unmoved(ipiv_.extent(0));
    std::iota(unmoved.begin(), unmoved.end(), 0);
    return solved(Op::none, detail::solving::permutation_of<F>(exec_, unmoved));
  }

  T determinant() const {
    T product = detail::with_sign<F>(F::one(), detail::solving::is_odd(row_order()));
    for (T const& pivot : detail::solving::diagonal_of(exec_, detail::matrix_ref(LU_)))
      product = F::mul(product, pivot);
    return product;
  }

  auto L() const {
    return finished(detail::solving::triangle_of<F>(exec_, detail::matrix_ref(LU_), Triangle::lower));
  }
  auto U() const {
    return finished(detail::solving::triangle_of<F>(exec_, detail::matrix_ref(LU_), Triangle::upper));
  }
  auto P() const { return detail::solving::permutation_of<F>(exec_, row_order()); }
  std::vector<int> row_order() const {
    return detail::solving::order_after(detail::solving::to_host(exec_, ipiv_));
  }

 private:
  template <class View>
  View finished(View const& view) const {
    exec_.fence();
    return view;
  }

  template <class View>
  View solved(Op op, View const& x) const {
    detail::solving::require_pivots(info_);
    getrs<F>(exec_, op, LU_, ipiv_, x);
    return finished(x);
  }

  Exec exec_;
  detail::solving::MatrixView<Exec, T> LU_;
  detail::solving::VectorView<Exec, int> ipiv_;
  int info_ = 0;
};

/// Throws not_finite if A holds a NaN or an infinity.
template <class Exec, class View, class T = typename View::non_const_value_type>
  requires std::is_floating_point_v<detail::Real<T>>
factorization<T, Exec> factorize(Exec const& exec, View const& A) {
  return {exec, A};
}

template <Field F, class Exec, class View>
exact_factorization<F, Exec> factorize(Exec const& exec, View const& A) {
  return {exec, A};
}

/// The x of A x = B over an exact field.
template <Field F, class Exec, class AView, class BView>
auto solve(Exec const& exec, AView const& A, BView const& B) {
  return factorize<F>(exec, A).solve(B);
}

}  // namespace semielim
