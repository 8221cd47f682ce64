#pragma once

// The tests that every semiring passes, on every layout and at awkward sizes. Weights are chosen so that
// the arithmetic is exact, and so the results must equal the textbook's in whatever order they are summed.

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include <semielim/semielim.hpp>

#include "support/placed.hpp"
#include "support/sizes.hpp"
#include "support/textbook.hpp"

namespace semielim::test {

/// A row of the suite. A derived struct may replace `weight`, `arc` and `largest`.
template <class Algebra, class Space = Device>
struct Case {
  using S = Algebra;
  using T = typename S::value_type;
  using Exec = Space;
  static constexpr int largest = 1000;

  static T weight(Random& random) { return static_cast<T>(random.integer(0, 99)); }
  /// The arc from i to j in a graph whose closure exists.
  static T arc(T const& weight, int /*i*/, int /*j*/) { return weight; }
};

template <class C>
class SemiringSuite : public testing::Test {
 protected:
  using T = typename C::T;

  Dense<T> sparse(int rows, int columns, double density) {
    return tabulate(rows, columns,
                    [&](int, int) -> T { return random.chance(density) ? C::weight(random) : C::S::zero(); });
  }

  /// With so few arcs, best paths are long and some pairs have none.
  Dense<T> graph(int n) {
    return tabulate(n, n, [&](int i, int j) -> T {
      return random.chance(2.5 / (n + 2)) ? C::arc(C::weight(random), i, j) : C::S::zero();
    });
  }

  /// An operand with a few terms in each sum of `depth`, so that a term left out shows even if ⊕ selects.
  Dense<T> operand(int rows, int columns, int depth) {
    return sparse(rows, columns, 1.5 / std::sqrt(depth + 2.0));
  }

  static Placed<T, typename C::Exec> place(Dense<T> const& A, Layout layout) {
    return Placed<T, typename C::Exec>(A, layout);
  }

  Random random{7};
  typename C::Exec exec;
};

TYPED_TEST_SUITE_P(SemiringSuite);

TYPED_TEST_P(SemiringSuite, MultiplyAdd) {
  using S = typename TypeParam::S;
  for (auto const [m, n, depth] : product_shapes(TypeParam::largest)) {
    auto const A = this->operand(m, depth, depth), B = this->operand(depth, n, depth),
               C = this->sparse(m, n, 0.3);
    auto const expected = textbook::multiply_add<S>(A, B, C);
    for (Layout const layout : layouts) {
      auto a = this->place(A, after(layout, m)), b = this->place(B, after(layout, n)),
           c = this->place(C, layout);
      multiply_add<S>(this->exec, a.view(), b.view(), c.view());
      ASSERT_TRUE(same(c.read(), expected)) << m << " x " << n << " x " << depth << ", " << layout;
      ASSERT_TRUE(same(a.read(), A) && same(b.read(), B));
    }
  }
}

TYPED_TEST_P(SemiringSuite, MatrixTimesVector) {
  using S = typename TypeParam::S;
  for (auto const [m, n] : rectangles(TypeParam::largest)) {
    auto const A = this->operand(m, n, n), x = this->operand(n, 1, n), y = this->sparse(m, 1, 0.3);
    auto const expected = textbook::multiply_add<S>(A, x, y);
    for (Layout const layout : layouts) {
      auto a = this->place(A, layout), in = this->place(x, after(layout, m)),
           out = this->place(y, after(layout, n));
      multiply_add<S>(this->exec, a.view(), in.first_column(), out.first_column());
      ASSERT_TRUE(same(out.read(), expected)) << m << " x " << n << ", " << layout;
    }
  }
}

TYPED_TEST_P(SemiringSuite, Closure) {
  using S = typename TypeParam::S;
  for (int const n : orders(TypeParam::largest)) {
    auto const A = this->graph(n);
    auto const expected = textbook::closure<S>(A);
    for (Layout const layout : layouts) {
      auto D = this->place(A, layout);
      auto info = ints<typename TypeParam::Exec>();
      closure<S>(this->exec, D.view(), info.scalar());
      ASSERT_TRUE(same(D.read(), expected)) << "n = " << n << ", " << layout;
      ASSERT_EQ(info.read()(0, 0), 0) << "n = " << n << ", " << layout;
    }
  }
}

TYPED_TEST_P(SemiringSuite, FactorAndSubstitute) {
  using S = typename TypeParam::S;
  for (int const n : orders(TypeParam::largest)) {
    int const sides = side_count(n);
    auto const A = this->graph(n), star = textbook::closure<S>(A);
    auto const targets = this->sparse(n, sides, 2.0 / (n + 2)),
               sources = this->sparse(sides, n, 2.0 / (n + 2));
    auto const to_targets = textbook::product<S>(star, targets),
               from_sources = textbook::product<S>(sources, star);
    for (Layout const layout : layouts) {
      auto LU = this->place(A, layout);
      auto left = this->place(targets, after(layout, n)), right = this->place(sources, after(layout, n));
      factor<S>(this->exec, LU.view());
      substitute<S>(this->exec, Side::left, LU.view(), left.view());
      substitute<S>(this->exec, Side::right, LU.view(), right.view());
      ASSERT_TRUE(same(left.read(), to_targets)) << "A*⊗B, n = " << n << ", " << layout;
      ASSERT_TRUE(same(right.read(), from_sources)) << "B⊗A*, n = " << n << ", " << layout;
      LU.read();
    }
  }
}

REGISTER_TYPED_TEST_SUITE_P(SemiringSuite, MultiplyAdd, MatrixTimesVector, Closure, FactorAndSubstitute);

}  // namespace semielim::test
