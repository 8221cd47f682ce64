#include <gmock/gmock.h>

#include <cmath>

#include "support/lu.hpp"

namespace semielim::test {
namespace {

template <class T>
factorization<T> factorization_of(Dense<T> const& A, Layout layout = Layout::left) {
  return factorize(Device(), Placed<T>(A, layout).view());
}

template <class T>
class Factorization : public testing::Test {
 protected:
  /// Uneven rows and columns, so that every result has to be scaled back.
  Dense<T> uneven(int n) {
    return tabulate(n, n, [&](int i, int j) {
      return random.uniform<T>() * std::ldexp(Real<T>(1), i % 3 * 4 - j % 2 * 5);
    });
  }

  Random random{59};
};
TYPED_TEST_SUITE(Factorization, Scalars);

TYPED_TEST(Factorization, SolvesInEveryFormAfterTheMatrixIsGone) {
  using T = TypeParam;
  for (auto const& A : {this->uneven(1), this->uneven(40), this->uneven(131), wilkinson<T>(70)}) {
    auto const lu = factorization_of(A, after(Layout::left, A.rows));
    for (Op const op : {Op::none, Op::transpose, Op::adjoint}) {
      auto const B = this->random.template matrix<T>(A.rows, op == Op::transpose ? 9 : 3);
      auto const result = lu.solve(Placed<T>(B).view(), op);
      auto const X = dense(result.x);
      EXPECT_LT(textbook::error_ratio(times(textbook::apply(op, A), X), B, A.rows,
                                      textbook::one_norm(A) * textbook::one_norm(X)),
                3);
      EXPECT_LT(result.backward_error, 4 * std::numeric_limits<Real<T>>::epsilon());
      EXPECT_EQ(result.rcond, lu.rcond());
    }
  }
}

/// max (|A⁻¹| (|A||x| + |b|))ᵢ / max |xᵢ|
double sensitivity(Dense<double> const& A, Dense<double> const& x, Dense<double> const& b) {
  auto const sizes = [](Dense<double> const& M) {
    return tabulate(M.rows, M.columns, [&](int i, int j) { return std::abs(M(i, j)); });
  };
  auto const most = [](Dense<double> const& v) {
    return textbook::one_norm(textbook::apply(Op::transpose, v));
  };
  auto const weights = textbook::multiply_add<plus_times<double>>(sizes(A), sizes(x), sizes(b));
  return most(times(sizes(inverted(A).X), weights)) / most(x);
}

TEST(ErrorBound, IsLapacksFormulaWithAndWithoutTheInverseAtHand) {
  Random random(67);
  for (int const n : {40, 45, 131}) {
    // Uneven lines show a scale or a permutation that is applied on the wrong side.
    auto const entries = n == 45 ? wilkinson<double>(n) : random.matrix<double>(n, n);
    auto const A = tabulate(
        n, n, [&](int i, int j) { return std::ldexp(entries(i, j), n == 45 ? 0 : i % 7 * 4 - j % 5 * 6); });
    auto const lu = factorization_of(A);
    for (Op const op : {Op::none, Op::transpose}) {
      auto const b =
          tabulate(n, 1, [&](int i, int) { return std::ldexp(random.uniform<double>(), i == 3 ? 40 : 0); });
      auto const result = lu.solve(Placed<double>(b).view(), op);
      double const rounding = (n + 1) * std::numeric_limits<double>::epsilon() / 2;
      EXPECT_THAT(result.error_bound / (rounding * sensitivity(textbook::apply(op, A), dense(result.x), b)),
                  testing::AllOf(testing::Gt(n < 131 ? 0.99 : 0.3), testing::Lt(1.2)))
          << "n = " << n;
    }
  }
}

TYPED_TEST(Factorization, GivesItsPartsAndTheInverse) {
  using T = TypeParam;
  for (auto const& A : {this->uneven(2), this->uneven(33), this->uneven(300), wilkinson<T>(70)}) {
    int const n = A.rows;
    auto const lu = factorization_of(A);
    auto const columns = lu.column_order();
    auto const AQ = tabulate(n, n, [&](int i, int j) { return A(i, columns[j]); });
    auto const L = dense(lu.L()), X = dense(lu.inverse());
    EXPECT_EQ(std::is_sorted(columns.begin(), columns.end()), n != 70);
    EXPECT_EQ(L(n - 1, n - 1), T(1));
    EXPECT_LT(
        textbook::error_ratio(times(dense(lu.P()), AQ), times(L, dense(lu.U())), n, textbook::one_norm(A)),
        30);
    EXPECT_LT(textbook::error_ratio(times(X, A), identity<plus_times<T>>(n), n,
                                    textbook::one_norm(A) * textbook::one_norm(X)),
              30);
  }
}

TYPED_TEST(Factorization, GetriEqualsGaussJordanInEveryLayout) {
  using T = TypeParam;
  for (int const n : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 64, 257, 301}) {
    auto const A = this->random.template matrix<T>(n, n);
    auto const factors = factored(A);
    Placed<T> X(factors.LU, after(Layout::left, n));
    Placed<int> ipiv(factors.ipiv);
    getri(Device(), X.view(), ipiv.contiguous());
    auto const expected = inverted(A).X;
    double const norm = textbook::one_norm(expected);
    EXPECT_LT(textbook::error_ratio(X.read(), expected, n, textbook::one_norm(A) * norm * norm), 1) << n;
  }
}

TEST(Determinant, HasItsSignAndNeverOverflowsOnTheWay) {
  using Matrix = Dense<double>;
  EXPECT_NEAR(factorization_of(Matrix{{1, 2, 3}, {4, 5, 6}, {7, 8, 10}}).determinant(), -3, 1e-13);
  EXPECT_EQ(factorization_of(Matrix(0, 0)).determinant(), 1);
  for (int const n : {70, 71, 72, 73})
    EXPECT_NEAR(factorization_of(wilkinson<double>(n)).determinant() / std::ldexp(1, n - 1), 1, 1e-12);
  auto const diagonal = [](int large) {
    return tabulate(8, 8, [=](int i, int j) { return i != j ? 0 : i < large ? -1e300 : 1e-300; });
  };
  EXPECT_NEAR(factorization_of(diagonal(4)).determinant(), 1, 1e-14);
  auto const huge = factorization_of(diagonal(7));
  EXPECT_EQ(huge.determinant(), -HUGE_VAL);
  EXPECT_EQ(huge.log_determinant().sign, -1);
  EXPECT_NEAR(huge.log_determinant().log_modulus, 1800 * std::log(10), 1e-10);

  using T = Kokkos::complex<double>;
  auto const turned = factorization_of(Dense<T>{{T(0), T(2)}, {T(0, 3), T(1)}}).log_determinant();
  EXPECT_LT(size_of(turned.sign - T(0, -1)), 1e-15);
  EXPECT_NEAR(turned.log_modulus, std::log(6), 1e-15);
}

TEST(SingularFactorization, HasADeterminantButNoSolution) {
  using Matrix = Dense<double>;
  for (Matrix const& A : {Matrix{{1, 2}, {2, 4}}, Matrix{{1, 2}, {0, 0}}, Matrix(2, 2)}) {
    auto const lu = factorization_of(A);
    EXPECT_EQ(lu.determinant(), 0);
    EXPECT_EQ(lu.log_determinant().log_modulus, -HUGE_VAL);
    EXPECT_EQ(lu.rcond(), 0);
    EXPECT_TRUE(same(times(dense(lu.P()), A), times(dense(lu.L()), dense(lu.U()))));
    EXPECT_THROW(lu.solve(Placed<double>(A).view()), singular_matrix);
    EXPECT_THROW(lu.inverse(), singular_matrix);
  }
  EXPECT_THROW(factorization_of(Matrix{{NAN}}), not_finite);
  EXPECT_THROW(factorization_of(Matrix(2, 3)), std::invalid_argument);
  EXPECT_THROW(factorization_of(Matrix{{1e-320}}).inverse(), no_answer);
}

}  // namespace
}  // namespace semielim::test
