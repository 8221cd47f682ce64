#include <functional>

#include "reference.hpp"

namespace semielim::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

std::vector<double> measured(graph<> const& g, Measure measure, bool normalised = true) {
  return centrality(Device(), g, measure, {.normalised = normalised}).values;
}

struct Shares {
  std::vector<double> of_vertices;
  std::vector<double> of_arcs;
};

/// Lists every simple path from s, and shares each target among the best ones.
void add_shares(graph<> const& g, int s, Shares& shares) {
  using Path = std::vector<std::pair<int, int>>;  // Each arc, and the vertex that it leads to.
  std::vector<std::pair<double, int>> best(g.vertices, {inf, 0});
  std::vector<std::vector<Path>> paths(g.vertices);
  Path path;
  std::function<void(int, double, int)> const walk = [&](int u, double length, int zeros) {
    if (std::pair(length, zeros) < best[u]) paths[u].clear();
    best[u] = std::min(best[u], {length, zeros});
    if (best[u] == std::pair(length, zeros)) paths[u].push_back(path);
    if (u != s && !is_crossable(g, u)) return;
    for_each_crossing(g, [&](int from, int to, int a) {
      if (from != u || to == s || std::ranges::count(path, to, &Path::value_type::second) > 0) return;
      path.emplace_back(a, to);
      walk(to, length + g.arcs[a].weight, zeros + int{g.arcs[a].weight == 0});
      path.pop_back();
    });
  };
  walk(s, 0, 0);
  for (int t = 0; t < g.vertices; ++t) {
    double const share = (g.directed ? 1 : 0.5) / static_cast<double>(paths[t].size());
    for (Path const& listed : paths[t]) {
      for (auto const& [a, v] : listed) {
        shares.of_arcs[a] += share;
        shares.of_vertices[v] += v == t ? 0 : share;
      }
    }
  }
}

TEST(Centrality, BetweennessAgreesWithAListOfAllPaths) {
  Random random(83);
  for (int turn = 0; turn < 90; ++turn) {
    int const n = random.integer(1, 8);
    auto g = random_graph(random, n, turn % 2 == 0, [&](int, int) {
      return turn % 3 == 0 ? 1.0 : random.integer(turn % 3 - 1, 3) * (turn % 5 == 0 ? 0x1p60 : 1);
    });
    Dense<int> taken(n, n);
    std::erase_if(g.arcs, [&](arc<> const& a) {
      return g.directed ? taken(a.from, a.to)++ : taken(std::min(a.from, a.to), std::max(a.from, a.to))++;
    });
    Shares shares{std::vector<double>(n), std::vector<double>(g.arcs.size())};
    for (int s = 0; s < n; ++s) add_shares(g, s, shares);
    ASSERT_THAT(measured(g, Measure::betweenness, false), Pointwise(DoubleNear(1e-12), shares.of_vertices))
        << turn;
    ASSERT_THAT(measured(g, Measure::arc_betweenness, false), Pointwise(DoubleNear(1e-12), shares.of_arcs))
        << turn;
  }
}

TEST(Centrality, TiesAreExact) {
  graph<> const g{4, {{0, 1, 0.1}, {1, 3, 0.2}, {0, 2, 0.15}, {2, 3, 0.15}}};
  EXPECT_THAT(measured(g, Measure::betweenness, false), ElementsAre(0, 0.5, 0.5, 0));
  EXPECT_THAT(measured(g, Measure::betweenness), ElementsAre(0, 0.5 / 6, 0.5 / 6, 0));
}

TEST(Centrality, AnArcOfLengthZeroIsCrossedOnce) {
  EXPECT_THAT(measured({3, {{0, 1, 0}, {1, 2, 1}}, false}, Measure::betweenness, false),
              ElementsAre(0, 1, 0));
}

TEST(Centrality, TheLightestParallelArcsShare) {
  graph<> const g{2, {{0, 1, 2}, {1, 0, 1}, {0, 1, 1}}, false};
  EXPECT_THAT(measured(g, Measure::arc_betweenness), ElementsAre(0, 0.5, 0.5));
}

TEST(Centrality, PathCountsMayPassAnyIntegerAndADouble) {
  EXPECT_NEAR(std::ranges::max(measured(grid(50, 50), Measure::betweenness, false)), 90107.69863748763, 1e-7);
  // A chain of diamonds has 2^count paths, and each of its joints lies on all that pass it.
  int const count = 1100;
  graph<> chain{3 * count + 1};
  for (int v = 0; v < 3 * count; v += 3)
    chain.arcs.insert(chain.arcs.end(), {{v, v + 1, 1}, {v, v + 2, 1}, {v + 1, v + 3, 1}, {v + 2, v + 3, 1}});
  EXPECT_EQ(measured(chain, Measure::betweenness, false)[3], 3.0 * (3 * count - 3));
}

TEST(Centrality, BetweennessRefusesNegativeWeights) {
  EXPECT_THROW(measured({2, {{0, 1, -1}}}, Measure::betweenness), std::invalid_argument);
  EXPECT_THROW(measured({2, {{0, 1, -1}}, false}, Measure::betweenness), std::invalid_argument);
}

TEST(Centrality, TheOtherMeasuresFollowFromTheDistances) {
  Random random(89);
  for (int const n : {1, 2, 7, 40, 150}) {
    auto const g = random_graph(random, n, n != 40, [&](int, int) { return random.integer(0, 30) / 4.0; });
    auto const D = bellman_ford<min_plus<double>>(g);
    std::vector<double> closeness(n), harmonic(n), eccentricity(n);
    for (int v = 0; v < n; ++v) {
      double sum = 0;
      double others = -1;
      for (int u = 0; u < n; ++u) {
        if (D(v, u) != inf) eccentricity[v] = std::max(eccentricity[v], D(v, u));
        if (D(u, v) == inf) continue;
        sum += D(u, v);
        ++others;
        if (D(u, v) > 0) harmonic[v] += 1 / D(u, v);
      }
      if (sum > 0) closeness[v] = others * others / (sum * (n - 1));
    }
    EXPECT_THAT(measured(g, Measure::closeness), Pointwise(DoubleNear(1e-12), closeness));
    EXPECT_THAT(measured(g, Measure::harmonic), Pointwise(DoubleNear(1e-11), harmonic));
    EXPECT_EQ(measured(g, Measure::eccentricity), eccentricity);
    EXPECT_TRUE(n == 1 || path_solver(Device(), g).statistics().radius == std::ranges::min(eccentricity));
  }
}

}  // namespace
}  // namespace semielim::test
