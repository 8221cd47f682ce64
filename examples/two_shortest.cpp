// A semiring whose values are structs: the two least distinct lengths of the walks between two vertices.

#include <cmath>
#include <cstdio>
#include <set>

#include <semielim/semielim.hpp>

#include "require.hpp"

struct Lengths {
  float best, next;
};

/// For positive weights.
struct two_shortest {
  using value_type = Lengths;
  static constexpr bool commutative = true;

  KOKKOS_FUNCTION static Lengths zero() { return {HUGE_VALF, HUGE_VALF}; }
  KOKKOS_FUNCTION static Lengths one() { return {0, HUGE_VALF}; }
  KOKKOS_FUNCTION static Lengths add(Lengths a, Lengths b) {
    float const best = semielim::min_of(a.best, b.best);
    return {best, semielim::min_of(a.best == best ? a.next : a.best, b.best == best ? b.next : b.best)};
  }
  KOKKOS_FUNCTION static Lengths mul(Lengths a, Lengths b) {
    return {a.best + b.best, semielim::min_of(a.best + b.next, a.next + b.best)};
  }
  /// Stay, or go once round the shortest cycle.
  KOKKOS_FUNCTION static Lengths star(Lengths a) { return add(one(), a); }
};

constexpr int n = 4;
constexpr struct {
  int from, to;
  float length;
} arcs[] = {{0, 1, 2}, {0, 2, 7}, {1, 2, 3}, {1, 3, 9}, {2, 3, 4}, {2, 1, 1}, {3, 0, 5}};

/// Lists the lengths up to 40 of all walks, by their last vertex.
void walk(int at, float length, std::set<float> (&found)[n]) {
  if (length > 40 || !found[at].insert(length).second) return;
  for (auto const& arc : arcs) {
    if (arc.from == at) walk(arc.to, length + arc.length, found);
  }
}

int main() {
  Kokkos::ScopeGuard const kokkos;
  Kokkos::View<Lengths**, Kokkos::HostSpace> const D("D", n, n);
  for (int e = 0; e < n * n; ++e) D(e / n, e % n) = two_shortest::zero();
  for (auto const& arc : arcs) D(arc.from, arc.to).best = arc.length;

  semielim::closure<two_shortest>(Kokkos::DefaultHostExecutionSpace(), D);

  for (int from = 0; from < n; ++from) {
    std::set<float> found[n];
    walk(from, 0, found);
    std::printf("from %d:", from);
    for (int to = 0; to < n; ++to) {
      auto const [best, next] = D(from, to);
      require(found[to].size() > 1 && best == *found[to].begin() && next == *++found[to].begin(),
              "these are the two shortest walks");
      std::printf("   %2g then %2g", best, next);
    }
    std::printf("\n");
  }
}
