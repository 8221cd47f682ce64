// The widest path, the most reliable path and the critical path are one call with three goals.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>

#include <semielim/paths.hpp>

#include "require.hpp"

using semielim::Goal;
using Extend = std::function<double(double, double)>;

/// The greatest value of any path from a vertex to the last one, by trying them all. The graph is acyclic.
double try_all(semielim::graph<> const& graph, int from, double so_far, Extend const& extend) {
  if (from == graph.vertices - 1) return so_far;
  double best = -HUGE_VAL;
  for (auto const& arc : graph.arcs) {
    if (arc.from == from) best = std::max(best, try_all(graph, arc.to, extend(so_far, arc.weight), extend));
  }
  return best;
}

void report(char const* title, char const* unit, std::vector<char const*> const& names,
            semielim::graph<> const& graph, Goal goal, double empty_path, Extend const& extend) {
  auto const route = semielim::best_route(graph, 0, graph.vertices - 1, goal);

  double along = empty_path;
  for (int const arc : route.arcs) along = extend(along, graph.arcs[arc].weight);
  require(std::abs(along - route.value) < 1e-12, "the route has its value");
  require(std::abs(try_all(graph, 0, empty_path, extend) - route.value) < 1e-12, "no path is better");

  std::printf("%-14s %6.4g %-7s", title, route.value, unit);
  for (int const v : route.vertices) std::printf("%s%s", v == 0 ? " " : " → ", names[v]);
  std::printf("\n");
}

int main() {
  Kokkos::ScopeGuard const kokkos;
  std::vector const sites{"office", "mast", "exchange", "relay", "island"};
  semielim::graph<> const bandwidth{
      5, {{0, 1, 400}, {0, 2, 100}, {1, 2, 150}, {1, 3, 300}, {2, 4, 200}, {3, 4, 250}}};
  semielim::graph<> const uptime{
      5, {{0, 1, 0.95}, {0, 2, 0.999}, {1, 2, 0.99}, {1, 3, 0.9}, {2, 4, 0.98}, {3, 4, 0.97}}};
  report("widest", "Mbit/s", sites, bandwidth, Goal::widest, HUGE_VAL,
         [](double a, double b) { return std::min(a, b); });
  report("most reliable", "", sites, uptime, Goal::reliable, 1, std::multiplies());

  // An arc leads from a task to one that waits for it, and weighs the days that the first takes.
  std::vector const tasks{"footings", "walls", "drains", "roof", "wiring", "plaster", "done"};
  semielim::graph<> const house{
      7, {{0, 1, 5}, {0, 2, 5}, {1, 3, 12}, {1, 4, 12}, {2, 6, 9}, {3, 5, 8}, {4, 5, 6}, {5, 6, 7}}};
  report("critical", "days", tasks, house, Goal::longest, 0, std::plus());
}
