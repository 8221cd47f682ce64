// Robertson's stiff reactions in a million cells. A team takes a cell through its time steps, and factors
// each step's matrix once, in scratch memory, for the two stages of a Rosenbrock method.

#include <cmath>
#include <cstdio>

#include <semielim/semielim.hpp>

#include "require.hpp"

constexpr int cells = 1'000'000, species = 3, steps = 2;
constexpr double duration = 0.1;
using Amounts = Kokkos::Array<double, species>;

/// A → B at the rate k1, which differs from cell to cell; 2B → B + C at k2; and B + C → A + C at k3.
struct Reactions {
  double k1, k2 = 3e7, k3 = 1e4;

  KOKKOS_FUNCTION explicit Reactions(int cell) : k1(0.02 + 0.04 * cell / cells) {}

  /// B starts where it is made as fast as it is used.
  KOKKOS_FUNCTION Amounts start() const { return {{1 - sqrt(k1 / k2), sqrt(k1 / k2), 0}}; }

  KOKKOS_FUNCTION Amounts rates(Amounts const& y) const {
    double const a = k3 * y[1] * y[2] - k1 * y[0], c = k2 * y[1] * y[1];
    return {{a, -a - c, c}};
  }

  /// The derivative of the rates by y[j].
  KOKKOS_FUNCTION Amounts slopes(Amounts const& y, int j) const {
    double const a = j == 0 ? -k1 : k3 * y[species - j], c = j == 1 ? 2 * k2 * y[1] : 0;
    return {{a, -a - c, c}};
  }
};

using Policy = Kokkos::TeamPolicy<>;
template <class T>
using Scratch = Kokkos::View<T[species], Policy::member_type::scratch_memory_space, Kokkos::MemoryUnmanaged>;

/// One step of ROS2: W u = f(y), W v = f(y + h u) − 2u, y ← y + h (3u + v)/2, where W = I − γhJ.
template <class Tile>
KOKKOS_FUNCTION void advance(Policy::member_type const& team, Reactions const& reactions, Amounts& y,
                             Tile const& W, Scratch<int> const& ipiv, Scratch<double> const& stage) {
  constexpr double h = duration / steps, gamma = 1.7071067811865475;  // 1 + 1/√2
  auto const solve = [&](Amounts x) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, species), [&](int i) { stage(i) = x[i]; });
    semielim::team::getrs(team, semielim::Op::none, W, ipiv, stage);
    for (int i = 0; i < species; ++i) x[i] = stage(i);
    team.team_barrier();  // All have read the stage before any writes the next.
    return x;
  };
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, species), [&](int j) {
    Amounts const column = reactions.slopes(y, j);
    for (int i = 0; i < species; ++i) W(i, j) = (i == j ? 1 : 0) - gamma * h * column[i];
  });
  if (semielim::team::getrf(team, W, ipiv) != 0) Kokkos::abort("a step's matrix is singular");

  Amounts const u = solve(reactions.rates(y));
  for (int i = 0; i < species; ++i) y[i] += h * u[i];
  Amounts v = reactions.rates(y);
  for (int i = 0; i < species; ++i) v[i] -= 2 * u[i];
  v = solve(v);
  for (int i = 0; i < species; ++i) y[i] += h * (u[i] + v[i]) / 2;
}

void react(Kokkos::View<double**> const& amounts) {
  auto const bytes = semielim::team::scratch_bytes<double>(species, species) + Scratch<int>::shmem_size() +
                     Scratch<double>::shmem_size();
  Kokkos::parallel_for(
      "chemistry", Policy(cells, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(bytes)),
      KOKKOS_LAMBDA(Policy::member_type const& team) {
        auto const W = semielim::team::scratch_tile<double>(team, species, species);
        Scratch<double> const stage(team.team_scratch(0));
        Scratch<int> const ipiv(team.team_scratch(0));
        int const cell = team.league_rank();
        Reactions const reactions(cell);
        Amounts y = reactions.start();
        for (int step = 0; step < steps; ++step) advance(team, reactions, y, W, ipiv, stage);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, species), [&](int i) { amounts(cell, i) = y[i]; });
      });
}

/// Explicit Euler, with steps that are short enough for it.
Amounts reference(Reactions const& reactions) {
  constexpr int short_steps = 100'000;
  Amounts y = reactions.start();
  for (int step = 0; step < short_steps; ++step) {
    Amounts const f = reactions.rates(y);
    for (int i = 0; i < species; ++i) y[i] += duration / short_steps * f[i];
  }
  return y;
}

int main() {
  Kokkos::ScopeGuard const kokkos;
  Kokkos::View<double**> const amounts("amounts", cells, species);
  react(amounts);

  auto const y = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), amounts);
  for (int cell = 0; cell < cells; ++cell) {
    require(std::abs(y(cell, 0) + y(cell, 1) + y(cell, 2) - 1) < 1e-12, "each cell keeps its mass");
  }
  std::printf("  cell         A         B         C\n");
  for (int const cell : {0, cells / 2, cells - 1}) {
    Amounts const expected = reference(Reactions(cell));
    std::printf("%6d %9.5f %9.2e %9.2e\n", cell, y(cell, 0), y(cell, 1), y(cell, 2));
    for (int i = 0; i < species; ++i) {
      require(std::abs(y(cell, i) / expected[i] - 1) < 1e-3, "the amounts are within 0.1% of Euler's");
    }
  }
}
