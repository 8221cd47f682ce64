#include <gmock/gmock.h>

#include "support/batch.hpp"

namespace semielim::test {
namespace {

/// Sparse graphs whose weights keep the arithmetic exact.
template <class S, class T = typename S::value_type>
Dense<T> graph(Random& random, int n) {
  return tabulate(n, n, [&](int, int) -> T {
    return random.chance(2.5 / (n + 2)) ? T(random.integer(1, 99)) : S::zero();
  });
}

template <class S>
class BatchedClosure : public testing::Test {};
using Semirings = testing::Types<min_plus<double>, min_plus<int>, or_and>;
TYPED_TEST_SUITE(BatchedClosure, Semirings);

TYPED_TEST(BatchedClosure, EqualsTheTextbooks) {
  Random random(4);
  for (bool const mixed : {false, true}) {
    for (int const n : {1, 3, 8, 13, 16, 17, 33, 70, 130}) {
      auto const graphs = several(
          n < 50 ? 41 : 5, [&](int) { return graph<TypeParam>(random, mixed ? random.integer(0, n) : n); });
      Stack<typename TypeParam::value_type> D(graphs, after(Stacking::columns, n));
      auto sizes = shapes_of<Device>(graphs);
      auto info = ints(graphs.size());
      if (mixed) {
        batched::closure<TypeParam>(Device(), D.view(), info.contiguous(), sizes.first_column());
        EXPECT_TRUE(same(info.read(), Dense<int>(graphs.size(), 1, 0)));
      } else {
        batched::closure<TypeParam>(Device(), D.view());
      }
      auto const closures = D.read();
      for (std::size_t b = 0; b < graphs.size(); ++b) {
        ASSERT_TRUE(same(closures[b], textbook::closure<TypeParam>(graphs[b])))
            << "graph " << b << " has " << graphs[b].rows << " of up to " << n << " vertices";
      }
    }
  }
}

/// Graph 1 has a→b:1, c→d:−2 and d→c:1, and graph 2 has a→b and b→c of weight `large`.
template <class S, class T = typename S::value_type>
Matrices<T> troubled(int n, T large) {
  Matrices<T> graphs(4, Dense<T>(n, n, S::zero()));
  graphs[1](0, 1) = graphs[1](n - 1, 2) = 1;
  graphs[1](2, n - 1) = -2;
  graphs[2](0, 1) = graphs[2](1, n - 1) = large;
  return graphs;
}

TEST(BatchedClosures, EachGraphHasItsOwnVerdict) {
  using S = min_plus<double>;
  for (int const n : {4, 15, 50}) {
    auto graphs = troubled<S>(n, 1e308);
    graphs[3](1, 0) = NAN;
    Stack<double> D(graphs, after(Stacking::columns, n));
    auto info = ints(4);
    batched::closure<S>(Device(), D.view(), info.contiguous());
    EXPECT_TRUE(same(info.read(), {{0}, {n}, {closure_overflow}, {closure_nan}}));
    auto const distances = D.read()[1];
    EXPECT_EQ(std::count(std::begin(distances.entries), std::end(distances.entries), -HUGE_VAL), 4);
    EXPECT_EQ(distances(0, 1), 1);
  }
}

TEST(BatchedClosures, AVerdictIsFoundInAnyRunOfAnyLayout) {
  using S = min_plus<double>;
  Random random(5);
  for (auto const [n, count] : {std::array{20, 300}, {50, 19}}) {
    auto graphs = several(count, [&, order = n](int) { return graph<S>(random, order); });
    graphs[count - 2] = troubled<S>(n, 1e308)[2];
    graphs[count / 2](1, 0) = NAN;
    Dense<int> expected(count, 1, 0);
    expected(count - 2, 0) = closure_overflow;
    expected(count / 2, 0) = closure_nan;
    for (Stacking const stacking : stackings) {
      Stack<double> D(graphs, stacking);
      auto info = ints(count);
      batched::closure<S>(Device(), D.view(), info.contiguous());
      EXPECT_TRUE(same(info.read(), expected));
      auto const closures = D.read();
      for (int const b : {0, 8, count - 1})
        EXPECT_TRUE(same(closures[b], textbook::closure<S>(graphs[b]))) << b;
    }
  }
}

TEST(BatchedClosures, IntegersThrowForTheFirstGraphWithoutAnAnswer) {
  using S = min_plus<int>;
  auto graphs = troubled<S>(6, 1'000'000'000);
  Stack<int> cycle(graphs, Stacking::rows);
  EXPECT_THAT([&] { batched::closure<S>(Device(), cycle.view()); },
              testing::ThrowsMessage<no_closure>(testing::HasSubstr("negative cycle), in graph 1 ")));
  graphs[1] = graphs[0];
  Stack<int> overflow(graphs, Stacking::rows);
  EXPECT_THAT([&] { batched::closure<S>(Device(), overflow.view()); },
              testing::ThrowsMessage<no_closure>(testing::HasSubstr("wider type), in graph 2 ")));
}

}  // namespace
}  // namespace semielim::test
