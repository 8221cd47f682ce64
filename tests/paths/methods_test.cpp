// Every method, on seeded random graphs, against Bellman–Ford.

#include <set>

#include "reference.hpp"
#include "support/at_once.hpp"

namespace semielim::test {
namespace {

constexpr std::array sizes{1, 2, 3, 5, 9, 17, 30, 33, 64, 70, 129, 150, 270};

template <class S>
double fold(graph<> const& g, route const& found) {
  double value = S::one();
  for (std::size_t step = 0; step < found.arcs.size(); ++step) {
    auto const [from, to, weight] = g.arcs.at(found.arcs[step]);
    int const u = found.vertices.at(step);
    int const v = found.vertices.at(step + 1);
    EXPECT_TRUE((from == u && to == v) || (!g.directed && from == v && to == u));
    EXPECT_TRUE(step == 0 || is_crossable(g, u));
    value = S::mul(value, weight);
  }
  return value;
}

/// Walks a route and each tree of predecessors, taking the best arc for every step.
template <class S>
void check_paths(graph<> const& g, Goal goal, Dense<double> const& expected, Random& random) {
  int const n = g.vertices;
  for (int turn = 0; turn < 8; ++turn) {
    int const from = random.integer(0, n - 1);
    int const to = random.integer(0, n - 1);
    route const found = best_route(g, from, to, goal);
    ASSERT_TRUE(close({{found.value, found.vertices.empty() ? S::zero() : fold<S>(g, found)}},
                      {{expected(from, to), expected(from, to)}}));
    ASSERT_TRUE(found.vertices.empty() || (found.vertices.front() == from && found.vertices.back() == to));
  }
  Dense<double> best(n, n, S::zero());
  for_each_crossing(g, [&](int u, int v, int a) { best(u, v) = S::add(best(u, v), g.arcs[a].weight); });
  auto const before = path_solver(Device(), g, {goal}).predecessors();
  ASSERT_TRUE(close(tabulate(n, n,
                             [&](int s, int v) {
                               double value = S::one();
                               for (int steps = 0; before(s, v) >= 0 && steps < n; ++steps, v = before(s, v))
                                 value = S::mul(before(s, v) == s || is_crossable(g, before(s, v))
                                                    ? best(before(s, v), v)
                                                    : NAN,
                                                value);
                               return v == s ? value : S::zero();
                             }),
                    expected));
}

void check_statistics(path_statistics const& found, Dense<double> const& table, selection const& chosen,
                      double absent) {
  std::vector<double> values;
  for (int i = 0; i < table.rows; ++i) {
    for (int j = 0; j < table.columns; ++j) {
      bool const same_vertex =
          (chosen.sources ? (*chosen.sources)[i] : i) == (chosen.targets ? (*chosen.targets)[j] : j);
      if (!same_vertex && table(i, j) != absent) values.push_back(table(i, j));
    }
  }
  ASSERT_EQ(found.reachable_pairs, std::ssize(values));
  if (values.empty()) return;
  auto const mean = static_cast<double>(std::accumulate(values.begin(), values.end(), 0.0L) / values.size());
  ASSERT_TRUE(close({{found.least, found.diameter, found.mean}},
                    {{std::ranges::min(values), std::ranges::max(values), mean}}));
}

/// Adds the algorithms and types that ran to `seen`.
void check_methods(graph<> const& g, Goal goal, Dense<double> const& expected, double absent, Random& random,
                   std::set<std::string>& seen) {
  selection chosen{std::vector<int>(random.integer(1, 140)), std::vector<int>(random.integer(1, 70))};
  for (auto* list : {&*chosen.sources, &*chosen.targets}) {
    for (int& v : *list) v = random.integer(0, g.vertices - 1);
  }
  auto const part =
      tabulate(static_cast<int>(chosen.sources->size()), static_cast<int>(chosen.targets->size()),
               [&](int i, int j) { return expected((*chosen.sources)[i], (*chosen.targets)[j]); });
  for (Method const method : methods) {
    for (bool const few : {false, true}) {
      path_options options{goal, method};
      if (few)
        options = {
            goal, method, 1, {}, [](std::int64_t done, std::int64_t total) { EXPECT_LE(done, total); }};
      path_solver const solver(Device(), g, options);
      SCOPED_TRACE(solver.plan().algorithm + " in " + solver.plan().type);
      seen.insert({solver.plan().algorithm, solver.plan().type});
      ASSERT_TRUE(method == Method::automatic || solver.plan().method == method);
      selection const asked = few ? chosen : selection{};
      Dense<double> const& table = few ? part : expected;
      ASSERT_TRUE(close(table_of(solver.table(asked).values), table));
      check_statistics(solver.statistics(asked), table, asked, absent);

      Dense<double> streamed(table.rows, table.columns, NAN);
      auto const statistics = solver.for_each_block(asked, [&](path_block const& block) {
        std::copy_n(block.values.data(), block.values.size(), &streamed(static_cast<int>(block.first), 0));
      });
      ASSERT_TRUE(close(streamed, table));
      check_statistics(statistics, table, asked, absent);
    }
  }
}

/// weight(random) gives a number that is not negative. With `shifts`, some arcs become negative, but no
/// cycle.
template <class S, class Weight>
std::set<std::string> check(Goal goal, Weight const& weight, bool shifts = false) {
  Random random(61);
  std::set<std::string> seen;
  for (int const n : sizes) {
    SCOPED_TRACE(n);
    std::vector<double> height(n);
    for (double& h : height) h = shifts ? weight(random) : 0;
    auto const g = random_graph(random, n, shifts || random.chance(0.6), [&](int from, int to) {
      return (goal == Goal::longest ? -1 : 1) * (weight(random) + (height[from] - height[to]));
    });
    auto const expected = bellman_ford<S>(g);
    check_methods(g, goal, expected, S::zero(), random, seen);
    check_paths<S>(g, goal, expected, random);
  }
  return seen;
}

using Shortest = min_plus<double>;
using testing::Contains;
using testing::IsSupersetOf;

double small(Random& random) { return random.integer(0, 4); }
double large(Random& random) { return random.integer(1, 100'000); }
double real(Random& random) { return std::abs(random.uniform<double>()) / 3 + 1e-3; }

TEST(Methods, Unweighted) {
  EXPECT_THAT(check<Shortest>(Goal::shortest, [](Random&) { return 2.5; }),
              Contains("bit-parallel breadth-first search"));
}

TEST(Methods, SmallWeightsWithZeros) {
  EXPECT_THAT(check<Shortest>(Goal::shortest, small),
              IsSupersetOf({"uint16", "dense closure", "sparse elimination", "Dijkstra search",
                            "relaxation for many sources at once"}));
}

TEST(Methods, PositiveWeightsWithTies) {
  check<Shortest>(Goal::shortest, [](Random& random) { return small(random) + 1; });
}

TEST(Methods, LargeWeights) { EXPECT_THAT(check<Shortest>(Goal::shortest, large), Contains("int32")); }

TEST(Methods, HugeWeights) {
  EXPECT_THAT(check<Shortest>(Goal::shortest, [](Random& random) { return large(random) * 1e6 + 1; }),
              Contains("double"));
}

TEST(Methods, Decimals) {
  EXPECT_THAT(check<Shortest>(Goal::shortest, [](Random& random) { return large(random) / 1000; }),
              Contains("int32"));
}

TEST(Methods, RealWeights) { check<Shortest>(Goal::shortest, real); }
TEST(Methods, NegativeWeightsAndCyclesOfLengthZero) { check<Shortest>(Goal::shortest, small, true); }
TEST(Methods, NegativeRealWeights) { check<Shortest>(Goal::shortest, real, true); }
TEST(Methods, Longest) { check<max_plus<double>>(Goal::longest, small, true); }
TEST(Methods, Widest) { check<max_min<double>>(Goal::widest, small); }
TEST(Methods, Minimax) { check<min_max<double>>(Goal::minimax, real, true); }

TEST(Methods, MostReliable) {
  check<max_times<double>>(Goal::reliable, [](Random& random) { return random.integer(0, 10) / 10.0; });
}

TEST(Methods, MoreWidthsThanSixteenBitsCanRank) {
  Random random(67);
  graph<> g{300};
  for (int a = 0; a < 60'000; ++a)
    g.arcs.push_back({a / 200, random.integer(0, 299), random.uniform<double>()});
  for (int a = 0; a < 30'000; ++a) g.arcs.push_back({a / 100, a % 100 * 3, random.uniform<double>()});
  auto const first = all_pairs(Device(), g, {Goal::widest, Method::dense});
  EXPECT_EQ(first.plan.type, "int32");
  EXPECT_EQ(table_of(first.values)(3, 200), fold<max_min<double>>(g, best_route(g, 3, 200, Goal::widest)));
  for (Method const method : methods)
    EXPECT_TRUE(same(values_of(g, method, Goal::widest), table_of(first.values)));
}

TEST(Methods, ReachabilityAndCounts) {
  Random random(71);
  std::set<std::string> seen;
  for (int const n : sizes) {
    auto g = random_graph(random, n, true, [](int, int) { return 1.0; });
    auto const reached = bellman_ford<max_times<double>>(g);
    check_methods(g, Goal::reachable, reached, 0, random, seen);
    reachability const bits(g);
    ASSERT_TRUE(same(tabulate(n, n, [&](int i, int j) { return bits(i, j) ? 1.0 : 0.0; }), reached));
    ASSERT_EQ(best_route(g, 0, n - 1, Goal::reachable).value, reached(0, n - 1));

    // Only the arcs that go forwards in some order of the vertices.
    std::erase_if(g.arcs, [](arc<> const& a) { return (a.from ^ 5) >= (a.to ^ 5); });
    auto const counts = bellman_ford<plus_times<double>>(g);
    check_methods(g, Goal::count, counts, 0, random, seen);
    ASSERT_TRUE(close({{best_route(g, 0, n / 2, Goal::count).value}}, {{counts(0, n / 2)}}));
  }
}

/// Ordered by the first number and then by the second.
struct Pairs {
  using value_type = std::pair<double, double>;
  static value_type zero() { return {inf, inf}; }
  static value_type one() { return {0, 0}; }
  static value_type add(value_type a, value_type b) { return std::min(a, b); }
  static value_type mul(value_type a, value_type b) { return {a.first + b.first, a.second + b.second}; }
};

TEST(Methods, TheSecondColumnIsTheLeastAmongTheBestPaths) {
  Random random(73);
  for (int const n : sizes) {
    auto const both = random_graph(random, n, random.chance(0.5), [&](int, int) {
      return std::pair(small(random), n % 2 == 0 ? small(random) / 4 : real(random));
    });
    graph<> g{n, {}, both.directed, both.uncrossable};
    for (auto const& [from, to, weight] : both.arcs) {
      g.arcs.push_back({from, to, weight.first});
      g.second.push_back(weight.second);
    }
    if (g.arcs.empty()) continue;
    auto const best = bellman_ford<Pairs>(both);
    auto const expected =
        tabulate(n, n, [&](int i, int j) { return best(i, j).first == inf ? NAN : best(i, j).second; });
    path_solver const solver(Device(), g);
    ASSERT_TRUE(close(table_of(solver.table().second), expected)) << n;
    Dense<double> streamed(n, n);
    solver.for_each_block({}, [&](path_block const& block) {
      std::copy_n(block.second.data(), block.second.size(), &streamed(static_cast<int>(block.first), 0));
    });
    ASSERT_TRUE(close(streamed, expected));
    ASSERT_TRUE(close({{best_route(g, n / 2, n / 3).second}}, {{expected(n / 2, n / 3)}}));
  }
}

TEST(ManyThreads, Paths) {
  for (Method const method : {Method::dense, Method::sparse, Method::search}) {
    expect_the_same_at_once([=](int seed) {
      Random random(seed);
      auto const g =
          random_graph(random, 400, true, [&](int, int) -> double { return random.integer(1, 99); });
      return tabulate(400, 1,
                      [sources = path_solver(Device(), g, {Goal::shortest, method}).statistics().sources](
                          int v, int) { return sources[v].sum; });
    });
  }
}

}  // namespace
}  // namespace semielim::test
