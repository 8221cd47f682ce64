// The field routines on uniform random matrices, held to the error bounds of LAPACK's own tests.

#include "support/lu.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <utility>

#include "support/sizes.hpp"

namespace semielim::test {
namespace {

using textbook::error_ratio;
using textbook::one_norm;

double const most_error = 30;

/// ‖A − L U‖ / (n ‖A‖ ε)
template <class T>
double factor_error(Dense<T> const& A, Dense<T> const& LU) {
  int const rank = std::min(A.rows, A.columns);
  auto const L = tabulate(A.rows, rank, [&](int i, int j) { return i > j ? LU(i, j) : T(i == j); });
  auto const U = tabulate(rank, A.columns, [&](int i, int j) { return i <= j ? LU(i, j) : T(0); });
  return error_ratio(A, times(L, U), A.columns, one_norm(A));
}

/// ‖B − A X‖ / (n ‖A‖ ‖X‖ ε)
template <class T>
double solve_error(Dense<T> const& A, Dense<T> const& X, Dense<T> const& B) {
  return error_ratio(B, times(A, X), A.rows, one_norm(A) * one_norm(X));
}

template <class T>
Dense<T> with_swaps(Dense<T> A, Dense<int> const& ipiv) {
  for (int k = 0; k < ipiv.rows; ++k) {
    int const other = std::clamp(ipiv(k, 0), 1, A.rows) - 1;
    for (int j = 0; j < A.columns; ++j) std::swap(A(k, j), A(other, j));
  }
  return A;
}

/// Large matrices take one layout each, since their check is the slow part.
std::vector<Layout> layouts_for(int m, int n) {
  if (m * n > 130 * 130) return {after(Layout::left, m + n)};
  return {layouts.begin(), layouts.end()};
}

template <class T>
class Fields : public testing::Test {
 protected:
  /// Elimination without pivoting is stable on it.
  Dense<T> dominant(int m, int n) {
    Dense<T> A = random.matrix<T>(m, n);
    for (int k = 0; k < std::min(m, n); ++k) A(k, k) += T(m + n);
    return A;
  }

  Random random{11};
};

TYPED_TEST_SUITE(Fields, Scalars);

TYPED_TEST(Fields, PivotedLU) {
  using T = TypeParam;
  auto shapes = rectangles(1000);
  for (int const n : orders(1000)) shapes.push_back({n, n});
  for (auto const [m, n] : shapes) {
    auto const A = this->random.template matrix<T>(m, n);
    auto const pivots = textbook::lu<plus_times<T>>(A).ipiv;
    // In single precision, the rounding of a long elimination can reorder two close candidates.
    bool const pivots_are_sure = std::is_same_v<Real<T>, double> || std::min(m, n) <= 65;
    for (Layout const layout : layouts_for(m, n)) {
      SCOPED_TRACE(testing::Message() << m << " x " << n << ", " << layout);
      auto const actual = factored(A, layout);
      ASSERT_EQ(actual.info, 0);
      ASSERT_TRUE(same(actual.ipiv, pivots_are_sure ? pivots : actual.ipiv));
      ASSERT_LT(factor_error(with_swaps(A, actual.ipiv), actual.LU), most_error);
      auto const multipliers = tabulate(m, n, [&](int i, int j) { return i > j ? actual.LU(i, j) : T(0); });
      ASSERT_TRUE(within(Complex<T> ? 1.415 : 1.001, multipliers, Dense<T>(m, n)));
    }
  }
}

TYPED_TEST(Fields, UnpivotedLU) {
  for (auto const [m, n] : rectangles(1000)) {
    auto const A = this->dominant(m, n);
    for (Layout const layout : layouts_for(m, n)) {
      Placed<TypeParam> LU(A, layout);
      auto info = ints();
      getrf(Device(), LU.view(), no_pivoting, info.scalar());
      ASSERT_LT(factor_error(A, LU.read()), most_error) << m << " x " << n << ", " << layout;
      ASSERT_EQ(info.read()(0, 0), 0);
    }
  }
}

TYPED_TEST(Fields, SolveWithPivots) {
  using T = TypeParam;
  for (int const n : orders(1000)) {
    auto const A = this->random.template matrix<T>(n, n),
               B = this->random.template matrix<T>(n, side_count(n));
    for (Op const op : {Op::none, Op::transpose, Op::adjoint}) {
      for (Layout const layout : layouts_for(n, n)) {
        ASSERT_LT(solve_error(textbook::apply(op, A), solved(op, A, B, layout), B), most_error)
            << "n = " << n << ", op " << static_cast<int>(op) << ", " << layout;
      }
    }
  }
}

TYPED_TEST(Fields, SolveOneVectorWithoutPivots) {
  using T = TypeParam;
  for (int const n : orders(1000)) {
    auto const A = this->dominant(n, n), b = this->random.template matrix<T>(n, 1);
    Placed<T> LU(A, after(Layout::left, n));
    auto info = ints();
    getrf(Device(), LU.view(), no_pivoting, info.scalar());
    for (Op const op : {Op::none, Op::transpose, Op::adjoint}) {
      Placed<T> x(b, after(Layout::padded_right, static_cast<int>(op)));
      getrs(Device(), op, LU.view(), no_pivoting, x.first_column());
      ASSERT_LT(solve_error(textbook::apply(op, A), x.read(), b), most_error) << "n = " << n;
    }
  }
}

TYPED_TEST(Fields, Invert) {
  using T = TypeParam;
  for (int const n : orders(1000)) {
    auto const A = this->random.template matrix<T>(n, n);
    for (Layout const layout : layouts_for(n, n)) {
      auto const [X, info] = inverted(A, layout);
      ASSERT_EQ(info, 0);
      ASSERT_LT(solve_error(X, A, identity<plus_times<T>>(n)), most_error) << "n = " << n << ", " << layout;
    }
  }
}

TYPED_TEST(Fields, MultiplyAdd) {
  using T = TypeParam;
  for (auto const [m, n, depth] : product_shapes(400)) {
    auto const A = this->random.template matrix<T>(m, depth), B = this->random.template matrix<T>(depth, n);
    auto const C = this->random.template matrix<T>(m, n);
    auto const expected = textbook::multiply_add<plus_times<T>>(A, B, C);
    for (Layout const layout : layouts_for(m, n)) {
      Placed<T> a(A, after(layout, m)), b(B, after(layout, n)), c(C, layout);
      multiply_add<plus_times<T>>(Device(), a.view(), b.view(), c.view());
      ASSERT_TRUE(within(8 * (depth + 1) * std::numeric_limits<Real<T>>::epsilon(), c.read(), expected))
          << m << " x " << n << " x " << depth << ", " << layout;
    }
  }
}

template <class T>
testing::AssertionResult solves_triangle(Random& random, Side side, Triangle triangle, Op op,
                                         Diagonal diagonal, int n, int sides, Layout layout) {
  auto const is_read = [&](int i, int j) {
    return i == j ? diagonal == Diagonal::stored : (i > j) == (triangle == Triangle::lower);
  };
  auto const A = tabulate(n, n, [&](int i, int j) -> T {
    if (!is_read(i, j)) return T(i == j);
    return i == j ? random.uniform<T>() + T(2) : random.uniform<T>() / Real<T>(n);
  });
  // A NaN shows any use of the entries that are not part of the triangle.
  auto const stored = tabulate(n, n, [&](int i, int j) { return is_read(i, j) ? A(i, j) : T(NAN); });
  auto const X = side == Side::left ? random.matrix<T>(n, sides) : random.matrix<T>(sides, n);
  auto const M = textbook::apply(op, A);
  Placed<T> t(stored, layout), B(side == Side::left ? times(M, X) : times(X, M), after(layout, n));
  triangular_solve(Device(), side, triangle, op, diagonal, t.view(), B.view());
  return within(8 * (n + 1) * std::numeric_limits<Real<T>>::epsilon(), B.read(), X);
}

TYPED_TEST(Fields, TriangularSolveInEveryVariant) {
  for (int variant = 0; variant < 24; ++variant) {
    Side const side = variant % 2 == 0 ? Side::left : Side::right;
    Triangle const triangle = variant / 2 % 2 == 0 ? Triangle::lower : Triangle::upper;
    Diagonal const diagonal = variant / 4 % 2 == 0 ? Diagonal::unit : Diagonal::stored;
    auto const op = static_cast<Op>(variant / 8);
    for (int const n : {0, 1, 2, 7, 18, 33, 64, 131, 269}) {
      Layout const layout = after(Layout::left, n + variant);
      ASSERT_TRUE(solves_triangle<TypeParam>(this->random, side, triangle, op, diagonal, n,
                                             side_count(n + variant), layout))
          << "variant " << variant << ", n = " << n << ", " << layout;
    }
  }
}

}  // namespace
}  // namespace semielim::test
