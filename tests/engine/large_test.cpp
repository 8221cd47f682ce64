// Orders at which the widest blocks are used, checked in O(n²) by what characterises the answer.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/graphs.hpp"
#include "support/lu.hpp"

namespace semielim::test {
namespace {

std::vector<int> large_orders() {
  if (detail::runs_on_host<Device>) return {1031, 3011};
  return {1031, 3011, 6007, 12011};
}

/// With positive weights, only the true distances satisfy d(s, v) = min over arcs u→v of d(s, u) + w.
TEST(Large, AClosureSatisfiesBellmansEquations) {
  Random random(53);
  for (int const n : large_orders()) {
    std::vector<Arc<float>> arcs(3 * n);
    for (Arc<float>& arc : arcs) {
      arc = {random.integer(0, n - 1), random.integer(0, n - 1), static_cast<float>(random.integer(1, 99))};
    }
    auto const result = closure_of<min_plus<float>>(n, arcs);
    Dense<float> relaxed = identity<min_plus<float>>(n);
    for (int s = 0; s < n; ++s) {
      for (auto const [u, v, weight] : arcs) relaxed(s, v) = std::min(relaxed(s, v), result.D(s, u) + weight);
    }
    EXPECT_EQ(result.info, 0);
    EXPECT_TRUE(same(result.D, relaxed)) << "n = " << n;
  }
}

TEST(Large, FactorsAndInversesSolveASystem) {
  using F = plus_times<double>;
  Random random(59);
  for (int const n : large_orders()) {
    auto const A = random.matrix<double>(n, n), x = random.matrix<double>(n, 1),
               b = textbook::product<F>(A, x);
    EXPECT_TRUE(within(1e-6, solved(Op::none, A, b), x)) << "n = " << n;
    EXPECT_TRUE(within(1e-6, textbook::product<F>(inverted(A).X, b), x)) << "n = " << n;
  }
}

}  // namespace
}  // namespace semielim::test
