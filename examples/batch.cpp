// Many small systems, solved as one batch and again inside a kernel that assembles them in scratch memory.

#include <cstdio>

#include <semielim/semielim.hpp>

namespace {

constexpr int count = 1000;
constexpr int n = 12;

/// System b has the solution x = (1, 1, …), and a zero diagonal that forces row swaps.
KOKKOS_INLINE_FUNCTION double entry(int b, int i, int j) { return i == j ? 0 : 1.0 + b; }
KOKKOS_INLINE_FUNCTION double side(int b) { return (n - 1) * (1.0 + b); }

using Vectors = Kokkos::View<double**>;

void solve_as_batch(Vectors const& x, Kokkos::View<int**> const& ipiv) {
  Kokkos::View<double***> const A("A", count, n, n);
  Kokkos::View<int*> const info("info", count);
  Kokkos::parallel_for(
      count, KOKKOS_LAMBDA(int b) {
        for (int e = 0; e < n * n; ++e) A(b, e / n, e % n) = entry(b, e / n, e % n);
        for (int i = 0; i < n; ++i) x(b, i) = side(b);
      });
  semielim::batched::gesv(Kokkos::DefaultExecutionSpace(), A, ipiv, x, info);
}

void solve_in_teams(Vectors const& x, Kokkos::View<int**> const& ipiv) {
  using Policy = Kokkos::TeamPolicy<>;
  auto const bytes = semielim::team::scratch_bytes<double>(n, n);
  Kokkos::parallel_for(
      Policy(count, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(bytes)),
      KOKKOS_LAMBDA(Policy::member_type const& member) {
        int const b = member.league_rank();
        auto const A = semielim::team::scratch_tile<double>(member, n, n);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(member, n), [&](int i) {
          for (int j = 0; j < n; ++j) A(i, j) = entry(b, i, j);
          x(b, i) = side(b);
        });
        semielim::team::gesv(member, A, Kokkos::subview(ipiv, b, Kokkos::ALL),
                             Kokkos::subview(x, b, Kokkos::ALL));
      });
}

}  // namespace

int main() {
  Kokkos::ScopeGuard const kokkos;
  for (auto* const solve : {solve_as_batch, solve_in_teams}) {
    Vectors const x("x", count, n);
    solve(x, Kokkos::View<int**>("ipiv", count, n));
    std::printf("%.9f ", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x)(count - 1, 0));
  }
  std::printf("\n");
}
