// One loop inverts a matrix and closes a graph. Only the algebra and the pivot differ.

#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include <semielim/semielim.hpp>

#include "require.hpp"

constexpr int n = 3;
using Table = std::array<std::array<double, n>, n>;
using Numbers = semielim::plus_times<double>;
using Paths = semielim::min_plus<double>;

/// x_ij ← x_ij ⊕ x_ik ⊗ s ⊗ x_kj, where s = pivot(x_kk).
template <class S>
void eliminate(Table& x, int k, double s) {
  for (int i = 0; i < n; ++i) {
    if (i == k) continue;
    x[i][k] = S::mul(x[i][k], s);
    for (int j = 0; j < n; ++j) {
      if (j != k) x[i][j] = S::add(x[i][j], S::mul(x[i][k], x[k][j]));
    }
  }
  for (int j = 0; j < n; ++j) x[k][j] = j == k ? s : S::mul(s, x[k][j]);
}

void print(std::string const& label, Table const& left, Table const& right) {
  std::printf("\n");
  for (int i = 0; i < n; ++i) {
    std::printf("%-6s", i == 0 ? label.c_str() : "");
    for (double const entry : left[i]) std::printf("%6g", entry + 0.0);  // −0 + 0 is 0
    std::printf("    |");
    for (double const entry : right[i]) std::printf("%6g", entry);
    std::printf("\n");
  }
}

Kokkos::View<double**, Kokkos::HostSpace> view_of(Table const& x) {
  Kokkos::View<double**, Kokkos::HostSpace> view("table", n, n);
  for (int e = 0; e < n * n; ++e) view(e / n, e % n) = x[e / n][e % n];
  return view;
}

int main() {
  Kokkos::ScopeGuard const kokkos;
  Kokkos::DefaultHostExecutionSpace const exec;
  double const none = Paths::zero();
  Table system{{{2, 1, 1}, {4, 3, 3}, {8, 7, 9}}};
  Table graph{{{0, 4, 9}, {none, 0, 3}, {2, none, 0}}};
  std::array<double, n> const b{7, 19, 49};

  auto const inverse = semielim::factorize(exec, view_of(system)).inverse();
  auto const distances = view_of(graph);
  semielim::closure<Paths>(exec, distances);

  std::printf("       (+, ×), s = −1/a     |  (min, +), s = star(a)\n");
  print("start", system, graph);
  for (int k = 0; k < n; ++k) {
    eliminate<Numbers>(system, k, -1 / system[k][k]);
    eliminate<Paths>(graph, k, Paths::star(graph[k][k]));
    print("k = " + std::to_string(k), system, graph);
  }

  std::array<double, n> x{};
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      require(std::abs(system[i][j] + inverse(i, j)) < 1e-13, "the loop leaves the negated inverse");
      require(graph[i][j] == distances(i, j), "the loop leaves the closure");
      x[i] -= system[i][j] * b[j];
    }
  }
  std::printf("\nA x = (%g, %g, %g) has x = (%g, %g, %g)\n", b[0], b[1], b[2], x[0], x[1], x[2]);
}
