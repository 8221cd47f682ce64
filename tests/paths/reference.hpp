#pragma once

// Random graphs, and the textbook algorithms that the path methods are compared with.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include <semielim/paths.hpp>

#include "support/placed.hpp"

namespace semielim::test {

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr std::array methods{Method::automatic, Method::dense, Method::sparse, Method::search};

template <class View>
auto table_of(View const& view) {
  auto const host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  return tabulate(view.extent_int(0), view.extent_int(1), [&](int i, int j) { return host(i, j); });
}

inline Dense<double> values_of(graph<> const& g, Method method, Goal goal = Goal::shortest) {
  return table_of(all_pairs(Device(), g, {goal, method}).values);
}

inline testing::AssertionResult close(Dense<double> const& actual, Dense<double> const& expected) {
  return compare(actual, expected, [](double a, double b) {
    return a == b || std::abs(a - b) <= 1e-12 * (1 + std::abs(a)) || (std::isnan(a) && std::isnan(b));
  });
}

/// Most arcs join near vertices, so that the fronts and the trees are deep. Some graphs are undirected, and
/// some have uncrossable vertices. weight(from, to) makes each weight.
template <class Weight>
auto random_graph(Random& random, int n, bool directed, Weight const& weight) {
  graph<decltype(weight(0, 0))> g{n, {}, directed};
  int const reach = random.chance(0.3) ? n : random.integer(1, 20);
  for (int a = n * random.integer(1, 10) / 2; a > 0; --a) {
    int const from = random.integer(0, n - 1);
    int const to = std::clamp(from + random.integer(-reach, reach), 0, n - 1);
    g.arcs.push_back({from, to, weight(from, to)});
  }
  for (int v = random.chance(0.4) ? n / 8 + 1 : 0; v > 0; --v)
    g.uncrossable.push_back(random.integer(0, n - 1));
  return g;
}

template <class T>
bool is_crossable(graph<T> const& g, int v) {
  return std::ranges::count(g.uncrossable, v) == 0;
}

/// Calls visit(from, to, index) for each way in which an arc can be crossed.
template <class T, class Visit>
void for_each_crossing(graph<T> const& g, Visit const& visit) {
  for (int a = 0; a < std::ssize(g.arcs); ++a) {
    visit(g.arcs[a].from, g.arcs[a].to, a);
    if (!g.directed && g.arcs[a].from != g.arcs[a].to) visit(g.arcs[a].to, g.arcs[a].from, a);
  }
}

/// Bellman–Ford over a semiring: x ← e ⊕ x⊗A, until nothing changes.
template <class S, class T = typename S::value_type>
Dense<T> bellman_ford(graph<T> const& g) {
  Dense<T> D(g.vertices, g.vertices, S::zero());
  std::vector<char> crossable(g.vertices, 1);
  for (int const v : g.uncrossable) crossable[v] = 0;
  for (int s = 0; s < g.vertices; ++s) {
    for (int round = 0, changed = 1; changed != 0 && round <= 2 * g.vertices; ++round) {
      Dense<T> next(1, g.vertices, S::zero());
      next(0, s) = S::one();
      for_each_crossing(g, [&](int u, int v, int a) {
        if ((crossable[u] != 0 || u == s) && (crossable[v] != 0 || v != s))
          next(0, v) = S::add(next(0, v), S::mul(D(s, u), g.arcs[a].weight));
      });
      changed = 0;
      for (int v = 0; v < g.vertices; ++v)
        changed |= int{!(std::exchange(D(s, v), next(0, v)) == next(0, v))};
    }
  }
  return D;
}

inline graph<> grid(int rows, int columns) {
  graph<> g{rows * columns, {}, false};
  for (int v = 0; v < g.vertices; ++v) {
    if ((v + 1) % columns != 0) g.arcs.push_back({v, v + 1, 1});
    if (v + columns < g.vertices) g.arcs.push_back({v, v + columns, 1});
  }
  return g;
}

}  // namespace semielim::test
