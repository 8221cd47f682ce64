// Small graphs that path libraries tend to get wrong, on every method.

#include "reference.hpp"

namespace semielim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Property;
using testing::Throws;
using testing::ThrowsMessage;

enum Name { a, b, c, d };

class EachMethod : public testing::TestWithParam<Method> {
 protected:
  static Dense<double> values(graph<> const& g, Goal goal = Goal::shortest) {
    return values_of(g, GetParam(), goal);
  }

  static std::vector<int> cycle_in(graph<> const& g, Goal goal = Goal::shortest) {
    try {
      values(g, goal);
    } catch (cycle_error const& error) {
      return error.vertices();
    }
    return {};
  }
};

INSTANTIATE_TEST_SUITE_P(Paths, EachMethod, testing::ValuesIn(methods));

TEST_P(EachMethod, ZeroAndTinyWeightsAreArcs) {
  EXPECT_EQ(values({3, {{a, b, 0}, {b, c, 2}, {a, c, 5}}})(a, c), 2);
  EXPECT_EQ(values({3, {{a, b, 1e-9}, {b, c, 1e-9}, {a, c, 1e-8}}})(a, c), 2e-9);
  EXPECT_EQ(values({3, {{a, b, 1e-40}, {b, c, 2e-40}, {a, c, 1e-39}}})(a, c), 3e-40);
}

TEST_P(EachMethod, LoopsAndParallelArcs) {
  EXPECT_EQ(values({2, {{a, a, 4}, {a, b, 1}}})(a, a), 0);
  EXPECT_THAT(cycle_in({2, {{a, a, -1}, {a, b, 1}}}), ElementsAre(a));
  for (graph<> const& g : {graph<>{2, {{a, b, 3}, {a, b, 7}}}, graph<>{2, {{a, b, 7}, {a, b, 3}}}}) {
    EXPECT_EQ(values(g)(a, b), 3);
    EXPECT_EQ(values(g, Goal::widest)(a, b), 7);
    EXPECT_EQ(values(g, Goal::count)(a, b), 2);
    EXPECT_EQ(path_solver(Device(), g).plan().merged, 1);
  }
}

TEST_P(EachMethod, AbsentArcs) {
  EXPECT_EQ(values({2, {{a, b, 1}}})(b, a), inf);
  EXPECT_EQ(values({2, {{a, b, 1}}, false})(b, a), 1);
  EXPECT_EQ(values({2, {{a, b, inf}}})(a, b), inf);
  EXPECT_TRUE(same(values({3, {{a, b, -5}}}), {{0, -5, inf}, {inf, 0, inf}, {inf, inf, 0}}));
  EXPECT_EQ(values({}).rows, 0);
}

TEST_P(EachMethod, NoDistanceIsCutShortByItsType) {
  for (double const half : {16383.0, 16384.0, 536870911.0, 536870912.0, 2e9, 0x1p53, 1e150}) {
    graph<> const g{4, {{a, b, half}, {b, c, half}, {d, a, 1}}};
    EXPECT_EQ(values(g)(a, c), 2 * half);
    EXPECT_EQ(values(g)(d, c), 2 * half + 1);
  }
  double const odd = 0x1p53 - 1;
  graph<> const cancelling{5, {{0, 1, odd}, {1, 2, odd - 1}, {2, 3, 1 - odd}, {3, 4, 1 - odd}}};
  EXPECT_EQ(values(cancelling)(0, 4), 1);
  EXPECT_EQ(best_route(cancelling, 0, 4).value, 1);
  EXPECT_THROW(values({3, {{a, b, 1e308}, {b, c, 1e308}}}), std::invalid_argument);
}

TEST_P(EachMethod, AUniformGraphMayBeLongerThanSixteenBits) {
  if (GetParam() == Method::dense) GTEST_SKIP();
  auto const table =
      path_solver(Device(), grid(1, 40'000), {Goal::shortest, GetParam(), 1}).table({{{0}}, {{39'999}}});
  EXPECT_EQ(table_of(table.values)(0, 0), 39'999);
}

TEST_P(EachMethod, CyclesAreReportedWithTheirVertices) {
  graph<> const g{4, {{a, b, 1}, {c, d, -2}, {d, c, 1}}};
  EXPECT_THAT(cycle_in(g), ElementsAre(c, d));
  EXPECT_EQ(best_route(g, a, b).value, 1);
  EXPECT_THAT([&] { best_route(g, c, d); }, Throws<cycle_error>(Property(&cycle_error::length, -1)));
  EXPECT_THAT(cycle_in({3, {{c, b, -1}}, false}), ElementsAre(b, c));
  graph<> const ring{4, {{a, b, 1}, {b, d, 1}, {d, c, 1}, {c, b, 1}}};
  EXPECT_THAT(cycle_in(ring, Goal::longest), ElementsAre(b, d, c));
  EXPECT_THAT(cycle_in(ring, Goal::count), ElementsAre(b, d, c));
  EXPECT_EQ(values({2, {{a, b, -2}, {b, a, 1}}, true, {a}})(a, a), 0);
}

TEST_P(EachMethod, DecimalsAreSummedExactly) {
  graph<> g{4, {{a, b, 0.1}, {b, c, 0.7}, {c, a, -0.8}}};
  EXPECT_EQ(values(g)(a, c), 0.8);
  g.arcs.push_back({a, d, 1e10 / 3 + 1e-6});
  g.arcs.push_back({d, d, 1e-9});
  EXPECT_THROW(values(g), doubtful_cycle);
}

TEST_P(EachMethod, AHugeNegativeArcSpoilsNoOtherPair) {
  graph<> const g{
      4, {{d, b, -1e18}, {d, c, -1e18}, {a, b, 63.5}, {a, c, 65}, {c, b, -10}}, true, {}, {0, 0, 1, 5, 5}};
  auto const table = all_pairs(Device(), g, {Goal::shortest, GetParam()});
  EXPECT_EQ(table_of(table.values)(a, b), 55);
  EXPECT_EQ(table_of(table.second)(a, b), 10);
}

TEST_P(EachMethod, ATinyReliabilityIsStillAPath) {
  EXPECT_GT(values({3, {{a, b, 1e-200}, {b, c, 1e-200}}}, Goal::reliable)(a, c), 0);
}

TEST_P(EachMethod, PathsAreCountedOnce) {
  EXPECT_EQ(values({4, {{2, 0, 1}, {0, 1, 1}, {1, 3, 1}}}, Goal::count)(2, 3), 1);
}

TEST_P(EachMethod, PredecessorsDoNotLoopOnACycleOfLengthZero) {
  graph<> const g{4, {{1, 3, 1}, {3, 0, 0}, {0, 2, 0}, {2, 0, 0}}};
  EXPECT_THAT(best_route(g, 1, 2).vertices, ElementsAre(1, 3, 0, 2));
  auto const before = path_solver(Device(), g, {Goal::shortest, GetParam()}).predecessors({{{1}}});
  EXPECT_TRUE(same(table_of(before), {{3, -1, 0, 1}}));
}

TEST_P(EachMethod, NewWeightsGiveNewAnswers) {
  graph<> g = grid(6, 7);
  path_solver solver(Device(), g, {Goal::shortest, GetParam()});
  for (double const weight : {0.25, 70000.0, inf}) {
    g.arcs[3].weight = g.arcs[40].weight = weight;
    solver.reweight(g);
    EXPECT_TRUE(same(table_of(solver.table().values), bellman_ford<min_plus<double>>(g)));
  }
  graph<> bad = g;
  bad.arcs[0].weight = -1;
  EXPECT_THROW(solver.reweight(bad), cycle_error);
  EXPECT_TRUE(same(table_of(solver.table().values), bellman_ford<min_plus<double>>(g)));
}

TEST(Paths, BadInputIsRefused) {
  auto const refuses = [](graph<> const& g, char const* words, Goal goal = Goal::shortest) {
    EXPECT_THAT([&] { all_pairs(Device(), g, {goal}); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(words)));
  };
  refuses({2, {{a, c, 1}}}, "vertex 2");
  refuses({2, {{a, b, 1}}, true, {-1}}, "vertex -1");
  refuses({-1}, "vertices");
  refuses({2, {{a, b, NAN}}}, "number");
  refuses({2, {{a, b, -inf}}}, "no value");
  refuses({2, {{a, b, 1.5}}}, "between 0 and 1", Goal::reliable);
  refuses({2, {{a, b, 1}}, true, {}, {1, 2}}, "second column");
  EXPECT_THROW(path_solver(Device(), grid(2, 2)).table({{{4}}}), std::invalid_argument);
  EXPECT_THROW(best_route(grid(2, 2), 0, 4), std::invalid_argument);
}

TEST(Paths, TheMethodFollowsTheStructureAndTheMemory) {
  Random random(79);
  graph<> roads = grid(60, 60);
  for (arc<>& street : roads.arcs) street.weight = random.integer(1, 1000);
  graph<> expander{3000};
  for (int k = 0; k < 20'000; ++k)
    expander.arcs.push_back({random.integer(0, 2999), random.integer(0, 2999), 1});
  graph<> complete{400};
  for (int k = 0; k < 400 * 400; ++k)
    complete.arcs.push_back({k / 400, k % 400, 1.0 * random.integer(1, 1000)});
  EXPECT_EQ(path_solver(Host(), roads).plan().method, Method::sparse);
  EXPECT_EQ(path_solver(Host(), roads, {.expected_sources = 1}).plan().method, Method::search);
  graph<> depot = roads;
  for (int v = 0; v < roads.vertices; ++v) depot.arcs.push_back({roads.vertices, v, 1e6});
  ++depot.vertices;
  EXPECT_EQ(path_solver(Host(), depot).plan().method, Method::sparse);
  graph<> couples{100'000};
  for (int v = 0; v < couples.vertices; v += 2) couples.arcs.push_back({v, v + 1, 1});
  path_solver const fragments(Host(), couples);
  EXPECT_EQ(fragments.plan().algorithm, "Dijkstra search");
  EXPECT_EQ(fragments.statistics().reachable_pairs, 50'000);
  EXPECT_EQ(path_solver(Host(), expander).plan().method, Method::search);
  EXPECT_EQ(path_solver(Host(), complete).plan().method, Method::dense);
  EXPECT_THAT([&] { path_solver(Host(), roads, {.method = Method::dense, .memory = 1e7}); },
              ThrowsMessage<std::length_error>(HasSubstr("GB")));
}

TEST(Route, IsSummedExactlyWhateverTheOtherArcsWeigh) {
  graph<> const g{4, {{0, 1, 0.1}, {1, 2, 0.7}, {0, 2, 1e3 / 3}, {2, 3, 1e-9 / 7}}};
  EXPECT_EQ(best_route(g, 0, 2).value, 0.8);
  EXPECT_EQ(best_route({4, {{0, 1, 0.1}, {2, 3, 1e308}}}, 0, 1).value, 0.1);
  graph<> const tied{5, {{0, 1, 0.1}, {1, 2, 0.2}, {0, 2, 0.3}, {3, 4, 100.0 / 3}}, true, {}, {1, 1, 9, 1}};
  EXPECT_EQ(best_route(tied, 0, 2).second, 2);
}

}  // namespace
}  // namespace semielim::test
