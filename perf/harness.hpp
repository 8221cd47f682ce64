#pragma once

// What the benchmarks share: arguments, inputs and the clock.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include <semielim/semielim.hpp>

namespace perf {

using Exec = Kokkos::DefaultExecutionSpace;
using Index = std::int64_t;
using c128 = Kokkos::complex<double>;
using c64 = Kokkos::complex<float>;
inline constexpr bool on_host = semielim::detail::runs_on_host<Exec>;

/// Numbers on the command line are sizes, paths are peers, and other words choose cases.
struct Arguments {
  std::vector<Index> sizes;
  std::vector<std::string> paths;
  std::vector<std::string> words;

  Arguments(int argc, char** argv, std::vector<Index> const& usual_sizes) {
    for (std::string const& word : std::vector<std::string>(argv + 1, argv + argc)) {
      if (word.find_first_not_of("0123456789") == std::string::npos) {
        sizes.push_back(std::stoll(word));
      } else {
        (word.find('/') == std::string::npos ? words : paths).push_back(word);
      }
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);  // A run that is cut short keeps its lines.
    if (sizes.empty()) sizes = usual_sizes;
  }

  bool has(std::string const& word) const {
    return std::find(words.begin(), words.end(), word) != words.end();
  }
  bool wants(std::string const& name) const { return words.empty() || has(name); }

  /// Those of `choices` that were given, or else the first `usual` of them.
  std::vector<std::string> among(std::vector<std::string> choices, std::size_t usual) const {
    std::vector<std::string> given;
    std::copy_if(choices.begin(), choices.end(), std::back_inserter(given),
                 [&](auto const& c) { return has(c); });
    choices.resize(usual);
    return given.empty() ? choices : given;
  }
};

/// A benchmark's Kokkos, and what that leaves of the command line.
struct Session : private Kokkos::ScopeGuard, Arguments {
  Session(int argc, char** argv, std::vector<Index> const& host_sizes, std::vector<Index> const& device_sizes)
      : Kokkos::ScopeGuard(argc, argv), Arguments(argc, argv, on_host ? host_sizes : device_sizes) {}
};

/// A uniform number in [0, 1) that depends on i and j alone, so that any device can make or check an entry.
KOKKOS_INLINE_FUNCTION double uniform(Index i, Index j) {
  auto x = (static_cast<std::uint64_t>(i) << 32U) + static_cast<std::uint64_t>(j) + 1;
  for (int round = 0; round < 3; ++round) {
    x *= 0xd6e8feb86659fd93U;
    x ^= x >> 32U;
  }
  return static_cast<double>(x >> 11U) * 0x1p-53;
}

/// Each part is uniform in [−1, 1).
template <class T>
struct UniformEntries {
  KOKKOS_FUNCTION T operator()(Index i, Index j) const {
    if constexpr (semielim::detail::Complex<T>) {
      return T(2 * uniform(i, j) - 1, 2 * uniform(-1 - i, j) - 1);
    } else {
      return static_cast<T>(2 * uniform(i, j) - 1);
    }
  }
};

/// 0 to 3 for LAPACK's s, d, c and z.
template <class T>
inline constexpr int precision =
    (semielim::detail::Complex<T> ? 2 : 0) + (sizeof(semielim::detail::Real<T>) == 8 ? 1 : 0);

inline std::vector<std::string> const types{"f64", "f32", "c128", "c64"};

/// Calls visit(T()) for one of those names.
template <class Visit>
void with_type(std::string const& type, Visit const& visit) {
  if (type == "f64") visit(double());
  if (type == "f32") visit(float());
  if (type == "c128") visit(c128());
  if (type == "c64") visit(c64());
}

template <class View, class Entry>
void generate(View const& A, Entry entry) {
  Index const rows = A.extent(0);
  Kokkos::parallel_for(
      "perf::generate",
      Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>(0, rows * static_cast<Index>(A.extent(1))),
      KOKKOS_LAMBDA(Index e) { A(e % rows, e / rows) = entry(e % rows, e / rows); });
}

/// Between Views of one shape, without gaps. On a host, a Kokkos copy would wake our threads.
template <class View>
void copy_span(View const& from, View const& to) {
  using Span = Kokkos::View<typename View::value_type*, Kokkos::MemoryUnmanaged>;
  if constexpr (on_host) {
    std::copy_n(from.data(), from.span(), to.data());
  } else {
    Kokkos::deep_copy(Exec(), Span(to.data(), to.span()), Span(from.data(), from.span()));
  }
}

template <class Run>
double seconds_of(Run const& run) {
  Kokkos::fence();
  auto const start = std::chrono::steady_clock::now();
  run();
  Kokkos::fence();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median time of `run`, each after an untimed `reset`: one warm-up, then at least three runs and `least`
/// seconds.
template <class Reset, class Run>
double median_seconds(Reset const& reset, Run const& run, double least = 0.3) {
  std::vector<double> times;
  reset();
  run();
  double total = 0;
  while (times.size() < 3 || (total < least && times.size() < 2000)) {
    reset();
    total += times.emplace_back(seconds_of(run));
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// The same for a `run` that overwrites A, which starts as `input` each time.
template <class View, class Run>
double median_seconds_from(View const& input, View const& A, Run const& run) {
  // The threads of the library before this one spin for a while.
  if (on_host) std::this_thread::sleep_for(std::chrono::milliseconds(200));
  return median_seconds([&] { copy_span(input, A); }, run, on_host ? 0.1 : 0.03);
}

/// The last column of X, in host memory.
template <class View, class T = typename View::value_type>
auto last_column(View const& X) {
  Kokkos::View<T*> const column("perf::column", X.extent(0));
  Kokkos::deep_copy(column, Kokkos::subview(X, Kokkos::ALL, X.extent(1) - 1));
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), column);
}

inline void require(bool correct, char const* what) {
  if (correct) return;
  std::printf("\nWRONG RESULT: %s\n", what);
  std::fflush(stdout);
  std::_Exit(EXIT_FAILURE);  // Kokkos is still alive.
}

}  // namespace perf
