#pragma once

// Iterative refinement of a strip of right-hand sides that every rank holds. Only the products with Â and the
// solves with its factors are distributed. solvers/solve/residuals.hpp and accuracy.hpp define the measures.

#include <semielim/mpi/scaled.hpp>
#include <semielim/solvers/solve/accuracy.hpp>

namespace semielim::detail::distributed {

template <class Exec, class T>
class Refinement {
 public:
  using R = Real<T>;

  /// X holds the system's B, and is overwritten by each solve().
  Refinement(Scaled<Exec, T> const& matrix, solving::ScaledSystem<T> const& system, MatrixRef<T> X)
      : matrix_(matrix),
        system_(system),
        X_(X),
        values_(3 * X.rows * X.columns),
        weights_(X.rows * X.columns),
        b_(part(values_, 0)),
        y_(part(values_, 1)),
        r_(part(values_, 2)),
        w_(part(weights_, 0)) {
    each_on_host(X, [&](Index i, Index k) { b_(i, k) = system.b(i, k); });
  }

  /// Whether the residual has become small.
  template <class Factors>
  bool solve(Factors const& factors) {
    std::fill_n(X_.data, X_.rows * X_.columns, T(0));
    copy_on_host(b_, r_);
    refinements_ =
        solving::refine_columns<R>(X_.columns, solving::most_refinements, [&](auto const& improving) {
          factors.apply(false, r_);
          each_on_host(X_, [&](Index j, Index k) {
            int const shift = system_.solution_shift(j, k);
            if (improving[k] != 0) X_(j, k) += solving::shifted(r_(j, k), shift);
            y_(j, k) = solving::shifted(X_(j, k), -shift);
          });
          measure();
          return componentwise_;
        });
    return normwise_ <= solving::most_error<R>(X_.rows);
  }

  R backward_error() const { return solving::largest(componentwise_); }
  int refinements() const { return refinements_; }

  template <class Factors>
  double error_bound(Factors const& factors) const {
    using solving::Largest, solving::modulus;
    Index const n = X_.rows;
    std::vector<R> const c = solving::normalised(matrix_.column_scale);
    std::vector<R> norms(X_.columns);
    each_on_host(y_, [&](Index j, Index k) { norms[k] = Largest::join(norms[k], modulus(y_(j, k)) * c[j]); });
    std::vector<R> f(n);
    each_on_host(r_, [&](Index i, Index k) {
      f[i] = Largest::join(f[i], solving::residual_bound(r_(i, k), w_(i, k), n, norms[k]));
    });
    return solving::estimate_error<T>(c, f, [&](bool adjoint, std::vector<T> x) {
      factors.apply(adjoint, column_major(x.data(), n, 1, n));
      return x;
    });
  }

 private:
  template <class U>
  MatrixRef<U> part(std::vector<U>& room, Index number) const {
    return column_major(room.data() + number * X_.rows * X_.columns, X_.rows, X_.columns, X_.rows);
  }

  /// r = b − Â y and w = |Â||y| + |b|
  void measure() {
    using solving::Largest;
    matrix_.multiply(y_, r_, w_);
    std::vector<R> weights(X_.columns);
    each_on_host(r_, [&](Index i, Index k) {
      r_(i, k) += b_(i, k);
      w_(i, k) += plus_times<T>::magnitude(b_(i, k));
      weights[k] = Largest::join(weights[k], w_(i, k));
    });
    componentwise_.assign(X_.columns, 0);
    normwise_ = 0;
    each_on_host(r_, [&](Index i, Index k) {
      if (r_(i, k) == T(0)) return;
      R const size = plus_times<T>::magnitude(r_(i, k));
      componentwise_[k] = Largest::join(componentwise_[k], size / w_(i, k));
      normwise_ = Largest::join(normwise_, size / weights[k]);
    });
  }

  Scaled<Exec, T> const& matrix_;
  solving::ScaledSystem<T> system_;
  MatrixRef<T> X_;
  std::vector<T> values_;
  std::vector<R> weights_;
  MatrixRef<T> b_;
  MatrixRef<T> y_;
  MatrixRef<T> r_;
  MatrixRef<R> w_;
  std::vector<R> componentwise_;
  R normwise_ = 0;
  int refinements_ = 0;
};

}  // namespace semielim::detail::distributed
