// What an ohmmeter reads across each resistor of a square mesh: one matrix, and a right-hand side for each.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include <semielim/semielim.hpp>

#include "require.hpp"

int main() {
  Kokkos::ScopeGuard const kokkos;
  constexpr int side = 20, nodes = side * side;
  std::vector<std::pair<int, int>> resistors;  // of 1 Ω
  for (int v = 0; v < nodes; ++v) {
    if (v % side + 1 < side) resistors.emplace_back(v, v + 1);
    if (v + side < nodes) resistors.emplace_back(v, v + side);
  }
  int const count = static_cast<int>(resistors.size());

  // G volts = amperes. Column k drives 1 A into one end of resistor k, and out of the other.
  Kokkos::View<double**, Kokkos::HostSpace> const G("G", nodes, nodes), amperes("amperes", nodes, count);
  G(0, 0) = 1;  // Node 0 is grounded through 1 Ω, which carries no current.
  for (int k = 0; k < count; ++k) {
    auto const [a, b] = resistors[k];
    G(a, a) += 1, G(b, b) += 1;
    G(a, b) = G(b, a) = -1;
    amperes(a, k) = 1, amperes(b, k) = -1;
  }

  auto const volts = semielim::solve(Kokkos::DefaultHostExecutionSpace(), G, amperes);

  double sum = 0, least = 1, most = 0;
  for (int k = 0; k < count; ++k) {
    double const ohms = volts.x(resistors[k].first, k) - volts.x(resistors[k].second, k);
    sum += ohms;
    least = std::min(least, ohms);
    most = std::max(most, ohms);
  }
  require(std::abs(sum - (nodes - 1)) < 1e-9, "the readings add up to nodes − 1, by Foster's theorem");
  require(volts.error_bound < 1e-8, "eight digits can be trusted");
  std::printf("%d nodes, %d right-hand sides\n", nodes, count);
  std::printf("readings from %.6f Ω to %.6f Ω, and %.6f Ω in all\n", least, most, sum);
}
