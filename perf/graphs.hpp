#pragma once

// Graphs of the kinds that analysts have, with about n vertices.

#include <cmath>
#include <random>
#include <string>

#include <semielim/sparse/graph.hpp>

namespace perf {

inline constexpr char const* graph_kinds[] = {"grid", "roads",    "cube",          "social",
                                              "web",  "expander", "real-expander", "dense"};

class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  double length() { return 1 + below(1000); }
  double minutes() { return (20 + below(300)) / 100.0; }
  double real() { return std::uniform_real_distribution(0.0, 10.0)(random_); }

 private:
  std::mt19937_64 random_;
};

/// Roads have gaps, and a few one-way streets.
inline semielim::graph<> lattice(int n, int dimensions, bool roads) {
  Dice dice(n);
  auto const side = static_cast<int>(std::lround(dimensions == 3 ? std::cbrt(n) : std::sqrt(n)));
  semielim::graph<> g{side * side * (dimensions == 3 ? side : 1), {}, roads};
  for (int v = 0; v < g.vertices; ++v) {
    for (int step = 1; step < g.vertices; step *= side) {
      if (v / step % side == side - 1 || (roads && dice.below(10) >= 7)) continue;
      g.arcs.push_back({v, v + step, roads ? dice.minutes() : dice.length()});
      if (roads && dice.below(20) > 0) g.arcs.push_back({v + step, v, dice.minutes()});
    }
  }
  return g;
}

inline semielim::graph<> by_preferential_attachment(int n, bool directed) {
  Dice dice(n);
  semielim::graph<> g{n, {{1, 0, 1}}, directed};
  for (int v = 2; v < n; ++v) {
    for (int k = 0; k < 8; ++k) {
      auto const picked = g.arcs[dice.below(g.arcs.size())];
      int const other = dice.below(2) == 0 ? picked.from : picked.to;
      g.arcs.push_back(dice.below(4) == 0 ? semielim::arc<>{other, v, 1} : semielim::arc<>{v, other, 1});
    }
  }
  return g;
}

inline semielim::graph<> generated_graph(std::string const& kind, int n) {
  if (kind == "grid" || kind == "roads" || kind == "cube")
    return lattice(n, kind == "cube" ? 3 : 2, kind == "roads");
  if (kind == "social" || kind == "web") return by_preferential_attachment(n, kind == "web");
  Dice dice(n);
  semielim::graph<> g{n};
  for (int a = 0; a < n * (kind == "dense" ? n / 4 : 8); ++a) {
    double const weight = kind == "real-expander" ? dice.real() : dice.length();
    int const to = dice.below(n);
    g.arcs.push_back({dice.below(n), to, weight});
  }
  return g;
}

}  // namespace perf
