#pragma once

// Graphs of the kinds that analysts have, with about n vertices.

#include <cmath>
#include <random>
#include <string>

#include <semielim/sparse/graph.hpp>

namespace perf {

inline constexpr char const* graph_kinds[] = {"grid", "roads",    "cube",          "social",
                                              "web",  "expander", "real-expander", "dense"};

inline semielim::graph<> generated_graph(std::string const& kind, int n) {
  std::mt19937_64 random(n);
  auto const below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  semielim::graph<> g{
      n, {}, kind == "roads" || kind == "web" || kind == "dense" || kind.ends_with("expander")};
  auto const join = [&](int from, int to, double weight) { g.arcs.push_back({from, to, weight}); };

  if (kind == "grid" || kind == "roads" || kind == "cube") {
    auto const side = static_cast<int>(std::lround(kind == "cube" ? std::cbrt(n) : std::sqrt(n)));
    g.vertices = side * side * (kind == "cube" ? side : 1);
    for (int v = 0; v < g.vertices; ++v) {
      for (int step = 1; step < g.vertices; step *= side) {
        if (v / step % side == side - 1) continue;
        if (kind != "roads") {
          join(v, v + step, 1 + below(1000));
        } else if (below(10) < 7) {
          // Minutes with two decimals, and a few one-way streets.
          join(v, v + step, (20 + below(300)) / 100.0);
          if (below(20) > 0) join(v + step, v, (20 + below(300)) / 100.0);
        }
      }
    }
  } else if (kind == "social" || kind == "web") {
    // By preferential attachment.
    join(1, 0, 1);
    for (int v = 2; v < n; ++v) {
      for (int k = 0; k < 8; ++k) {
        auto const picked = g.arcs[below(g.arcs.size())];
        int const other = below(2) == 0 ? picked.from : picked.to;
        below(4) == 0 ? join(other, v, 1) : join(v, other, 1);
      }
    }
  } else {
    for (int a = 0; a < n * (kind == "dense" ? n / 4 : 8); ++a)
      join(below(n), below(n),
           kind == "real-expander" ? std::uniform_real_distribution(0.0, 10.0)(random) : 1 + below(1000));
  }
  return g;
}

}  // namespace perf
