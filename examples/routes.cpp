#include <cstdio>

#include <semielim/paths.hpp>

int main() {
  Kokkos::ScopeGuard const kokkos;
  Kokkos::DefaultHostExecutionSpace const exec;
  semielim::graph<> const roads{4, {{0, 1, 0.1}, {1, 2, 0.7}, {0, 2, 1.5}, {2, 3, 2}}, /*directed=*/false};

  auto const table = semielim::all_pairs(exec, roads);
  std::printf("from 0 to 3: %g, by", table.values(0, 3));
  for (int const town : semielim::best_route(roads, 0, 3).vertices) std::printf(" %d", town);
  std::printf("\n");  // from 0 to 3: 2.8, by 0 1 2 3
}
