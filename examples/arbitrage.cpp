// Rates multiply, so their negated logarithms add, and a round of trades that gains is a negative cycle.

#include <array>
#include <cmath>
#include <cstdio>

#include <semielim/paths.hpp>

#include "require.hpp"

constexpr int n = 5;
constexpr std::array<char const*, n> names{"USD", "EUR", "GBP", "JPY", "CHF"};
using Rates = std::array<std::array<double, n>, n>;

/// The currencies of a round of trades that gains, or none.
std::vector<int> find_arbitrage(Rates const& rates) {
  semielim::graph<> market{n};
  for (int from = 0; from < n; ++from) {
    for (int to = 0; to < n; ++to) {
      if (from != to) market.arcs.push_back({from, to, -std::log(rates[from][to])});
    }
  }
  try {
    semielim::all_pairs(Kokkos::DefaultHostExecutionSpace(), market);
    return {};
  } catch (semielim::cycle_error const& cycle) {
    return cycle.vertices();
  }
}

int main() {
  Kokkos::ScopeGuard const kokkos;
  std::array<double, n> const dollars{1, 1.08, 1.27, 0.0067, 1.13};
  double const after_fee = 0.998;
  Rates rates{};
  for (int e = 0; e < n * n; ++e) rates[e / n][e % n] = after_fee * dollars[e / n] / dollars[e % n];
  require(find_arbitrage(rates).empty(), "consistent rates with a fee allow no gain");
  std::printf("consistent rates: no arbitrage\n");

  // Neither quote is wrong by enough to pay for the trade back.
  rates[1][2] *= 1.0035;
  rates[2][3] *= 1.0035;
  std::vector<int> const round = find_arbitrage(rates);
  require(!round.empty(), "the stale quotes are found");
  double money = 1000;
  std::printf("two stale quotes: %.2f %s", money, names[round[0]]);
  for (std::size_t trade = 0; trade < round.size(); ++trade) {
    int const next = round[(trade + 1) % round.size()];
    money *= rates[round[trade]][next];
    std::printf(" → %.2f %s", money, names[next]);
  }
  std::printf("\n");
  require(money > 1000, "the trades gain");
}
