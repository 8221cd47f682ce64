// Travel times, a route and the central junctions of a town on a river. Draws them in roads.svg.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <random>

#include <semielim/paths.hpp>

#include "require.hpp"

constexpr int columns = 20, rows = 11, n = columns * rows;
constexpr int west_bank = 9, high_street = 7;  // a column and a row
constexpr int depot = columns + 1, customer = 4 * columns - 2;

struct Town {
  std::vector<int> x, y;  ///< in units of 10 m
  semielim::graph<> roads{n, {}, /*directed=*/false};
};

/// A crooked grid with gaps and two bridges. The weights are whole seconds.
Town build_town() {
  Town town;
  std::minstd_rand random(7);
  for (int v = 0; v < n; ++v) {
    town.x.push_back(12 + 36 * (v % columns) + (v % columns > west_bank ? 20 : 0) + random() % 18);
    town.y.push_back(12 + 36 * (v / columns) + random() % 18);
  }
  auto const join = [&](int a, int b, double metres_per_second) {
    int const east = town.x[a] - town.x[b], south = town.y[a] - town.y[b];
    double const metres = 10 * std::sqrt(east * east + south * south);
    town.roads.arcs.push_back({a, b, std::round(metres / metres_per_second)});
  };
  for (int v = 0; v < n; ++v) {
    int const row = v / columns, column = v % columns;
    bool const eastwards = row == high_street || (column == west_bank ? row == 0 : random() % 3 != 0);
    if (column + 1 < columns && eastwards) join(v, v + 1, row == high_street ? 20 : 8);
    if (row + 1 < rows) join(v, v + columns, 8);
  }
  return town;
}

void draw(Town const& town, auto const& seconds, semielim::route const& route,
          std::vector<int> const& central) {
  std::ofstream svg("roads.svg");
  auto const at = [&](int v) { return std::to_string(town.x[v]) + ' ' + std::to_string(town.y[v]); };
  auto const circle = [&](int v, int radius) -> std::ostream& {
    return svg << "<circle cx='" << town.x[v] << "' cy='" << town.y[v] << "' r='" << radius << "'";
  };
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='746' height='428' font-family='sans-serif'>\n"
      << "<rect width='746' height='428' fill='white'/><rect x='361' width='24' height='402' "
         "fill='#cfe6f5'/>\n"
      << "<path stroke='#aaa' fill='none' d='";
  for (auto const& road : town.roads.arcs) svg << 'M' << at(road.from) << 'L' << at(road.to);
  svg << "'/>\n<polyline stroke='#d62728' stroke-width='4' fill='none' points='";
  for (int const v : route.vertices) svg << at(v) << ' ';
  svg << "'/>\n";
  char const* const bands[] = {"#e6c700", "#5ec962", "#21918c", "#3b528b", "#440154"};
  for (int v = 0; v < n; ++v) {
    circle(v, 4) << " fill='" << bands[static_cast<int>(std::min(seconds(depot, v) / 180, 4.0))] << "'/>\n";
  }
  for (int const v : central) circle(v, 9) << " fill='none' stroke='black' stroke-width='2'/>\n";
  for (int band = 0; band < 5; ++band) {
    svg << "<circle cx='" << 20 + 130 * band << "' cy='414' r='5' fill='" << bands[band] << "'/><text x='"
        << 30 + 130 * band << "' y='419' font-size='13'>" << 3 * band
        << (band < 4 ? " to " + std::to_string(3 * band + 3) + " min" : " min or more") << "</text>\n";
  }
  svg << "</svg>\n";
}

/// The textbook Floyd–Warshall, which here also counts the shortest paths.
void check(semielim::graph<> const& roads, auto const& seconds, auto const& betweenness) {
  std::vector d(n, std::vector(n, HUGE_VAL)), ways(n, std::vector(n, 1.0));
  auto const each_pair_across = [](int k, auto const& visit) {
    for (int e = 0; e < n * n; ++e) {
      if (e / n != k && e % n != k && e / n != e % n) visit(e / n, e % n);
    }
  };
  for (auto const& [a, b, weight] : roads.arcs) d[a][b] = d[b][a] = weight;
  for (int k = 0; k < n; ++k) {
    each_pair_across(k, [&](int i, int j) {
      double const detour = d[i][k] + d[k][j];
      if (detour < d[i][j]) d[i][j] = detour, ways[i][j] = 0;
      if (detour == d[i][j] && detour < HUGE_VAL) ways[i][j] += ways[i][k] * ways[k][j];
    });
  }
  for (int k = 0; k < n; ++k) {
    for (int j = 0; j < n; ++j) require(seconds(k, j) == (k == j ? 0 : d[k][j]), "the times agree");
    double shares = 0;
    each_pair_across(k, [&](int i, int j) {
      if (d[i][k] + d[k][j] == d[i][j]) shares += ways[i][k] * ways[k][j] / ways[i][j];
    });
    require(std::abs(shares / ((n - 1) * (n - 2)) - betweenness[k]) < 1e-12, "the centralities agree");
  }
}

int main() {
  Kokkos::ScopeGuard const kokkos;
  Kokkos::DefaultHostExecutionSpace const exec;
  Town const town = build_town();

  auto const seconds = semielim::all_pairs(exec, town.roads).values;
  auto const route = semielim::best_route(town.roads, depot, customer);
  auto const betweenness = semielim::centrality(exec, town.roads, semielim::Measure::betweenness).values;

  check(town.roads, seconds, betweenness);
  double driven = 0;
  for (int const road : route.arcs) driven += town.roads.arcs[road].weight;
  require(driven == seconds(depot, customer), "the route takes the least time");

  std::vector<int> central(n);
  std::iota(central.begin(), central.end(), 0);
  std::stable_sort(central.begin(), central.end(),
                   [&](int a, int b) { return betweenness[a] > betweenness[b]; });
  central.resize(4);
  std::printf("%d junctions, %zu roads\n", n, town.roads.arcs.size());
  std::printf("from %d to %d: %g s, along %zu roads\n", depot, customer, route.value, route.arcs.size());
  for (int const v : central)
    std::printf("junction %d is on %.1f%% of all routes\n", v, 100 * betweenness[v]);
  draw(town, seconds, route, central);
}
