// Shamir's secret sharing: an exact Vandermonde solve in GF(p) finds a polynomial from its values.

#include <cstdint>
#include <cstdio>

#include <semielim/semielim.hpp>

#include "require.hpp"

int main() {
  Kokkos::ScopeGuard const kokkos;
  constexpr std::uint32_t p = 1'000'000'007;
  constexpr int n = 4;
  // The constant term is the secret. Real use needs the others to be random.
  std::uint64_t const polynomial[n] = {314'159'265, 862'803'482, 534'211'706, 798'214'808};
  std::uint64_t const holders[n] = {2, 3, 5, 8};

  Kokkos::View<std::uint32_t**, Kokkos::HostSpace> const V("V", n, n);
  Kokkos::View<std::uint32_t*, Kokkos::HostSpace> const shares("shares", n);
  for (int i = 0; i < n; ++i) {
    std::uint64_t power = 1;
    for (int j = 0; j < n; ++j, power = power * holders[i] % p) {
      V(i, j) = power;
      shares(i) = (shares(i) + polynomial[j] * power) % p;
    }
    std::printf("holder %d has %u\n", static_cast<int>(holders[i]), shares(i));
  }

  auto const found =
      semielim::solve<semielim::prime_field<p>>(Kokkos::DefaultHostExecutionSpace(), V, shares);

  for (int j = 0; j < n; ++j) require(found(j) == polynomial[j], "every coefficient is exact");
  std::printf("together they find %u\n", found(0));
}
