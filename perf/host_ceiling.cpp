#include "host_ceiling.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <numeric>
#include <thread>
#include <vector>

#include <semielim/kernels/simd/tiles.hpp>

namespace perf {
namespace {

namespace simd = semielim::detail::simd;
constexpr int depth = 64;
constexpr int most_columns = semielim::detail::tuning::host_tile_columns;

template <class T>
struct alignas(64) Operands {
  T a[depth * 256 / sizeof(T)];
  T b[depth * most_columns];
  T c[most_columns * 256 / sizeof(T)];
};

template <class T, bool scales>
struct RegisterTile {
  /// Returns the operations done.
  template <simd::Isa isa>
  SEMIELIM_INLINE static double run(Operands<T>* operands, int repeats) {
    constexpr int lanes = simd::lanes_of<T>(isa);
    constexpr int vectors = simd::tile_of(isa).vectors;
    constexpr int columns = semielim::detail::tuning::host_columns_of(simd::tile_of(isa), scales);
    T const one = simd::hidden_one<T>();
    using V = simd::Vector<T, lanes>;
    V c[columns * vectors];
    SEMIELIM_UNROLL
    for (int e = 0; e < columns * vectors; ++e) simd::load(c[e], operands->c + e * lanes);
    for (int repeat = 0; repeat < repeats; ++repeat) {
      T const* a = operands->a;
      T const* b = operands->b;
      asm volatile("" : "+r"(a), "+r"(b));  // Or the compiler would see that every repeat has the same sums.
      for (int step = 0; step < depth; ++step, a += vectors * lanes, b += columns) {
        SEMIELIM_UNROLL
        for (int e = 0; e < columns * vectors; ++e) {
          V sum;
          simd::load(sum, a + e % vectors * lanes);
          if constexpr (scales) sum *= one;
          sum += b[e / vectors];
          simd::map_lanes(c[e], [](T best, T next) { return semielim::min_of(best, next); }, c[e], sum);
        }
      }
    }
    SEMIELIM_UNROLL
    for (int e = 0; e < columns * vectors; ++e) simd::store(operands->c + e * lanes, c[e]);
    return 2.0 * repeats * depth * columns * vectors * lanes;
  }
};

template <class T, bool scales>
double median_rate() {
  Operands<T> operands{};
  for (std::size_t i = 0; i < std::size(operands.a); ++i) operands.a[i] = static_cast<T>(i * 7919 % 1009);
  for (std::size_t i = 0; i < std::size(operands.b); ++i) operands.b[i] = static_cast<T>(i * 104729 % 1013);
  std::fill(std::begin(operands.c), std::end(operands.c), T(3000));
  std::vector<double> rates(31);
  for (double& rate : rates) {
    auto const start = std::chrono::steady_clock::now();
    double const operations = simd::dispatch<RegisterTile<T, scales>>(&operands, 20'000);
    rate = operations / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(rates.begin(), rates.end());
  return rates[rates.size() / 2];
}

}  // namespace

template <class T>
double host_ceiling(int threads) {
  std::vector<double> rates(threads);
  {
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (double& rate : rates)
      workers.emplace_back([&rate] {
        rate = std::max(median_rate<T, false>(), median_rate<T, std::is_floating_point_v<T>>());
      });
  }
  return std::accumulate(rates.begin(), rates.end(), 0.0);
}

template double host_ceiling<double>(int);
template double host_ceiling<float>(int);
template double host_ceiling<std::int32_t>(int);
template double host_ceiling<std::uint16_t>(int);

}  // namespace perf
