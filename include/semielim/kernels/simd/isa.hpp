#pragma once

// Chooses the instruction set at run time, so that a plain build gets the widest vectors and still runs on an
// older processor.

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::simd {

enum class Isa { baseline, avx2, avx512 };

constexpr std::string_view name_of(Isa isa) {
  return isa == Isa::avx512 ? "avx512" : isa == Isa::avx2 ? "avx2" : "baseline";
}

constexpr tuning::HostTile tile_of(Isa isa) {
  return isa == Isa::avx512 ? tuning::avx512_tile
         : isa == Isa::avx2 ? tuning::avx2_tile
                            : tuning::baseline_tile;
}

inline Isa widest_supported_isa() {
#if defined(__x86_64__) && !SEMIELIM_ON_DEVICE
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return Isa::baseline;
  bool const avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return avx512 ? Isa::avx512 : Isa::avx2;
#else
  return Isa::baseline;
#endif
}

#ifdef SEMIELIM_PLAIN_KERNELS
/// Plain kernels run on any processor. They take the widest tiles, which reach furthest past an edge.
constexpr Isa active_isa() { return Isa::avx512; }
#else
/// The widest instruction set that the processor has and that SEMIELIM_ISA allows.
inline Isa active_isa() {
  static Isa const isa = [] {
    char const* const cap = std::getenv("SEMIELIM_ISA");  // NOLINT(concurrency-mt-unsafe)
    if (cap == nullptr || *cap == '\0') return widest_supported_isa();
    for (Isa const candidate : {Isa::baseline, Isa::avx2, Isa::avx512}) {
      if (name_of(candidate) == cap) return std::min(candidate, widest_supported_isa());
    }
    throw std::invalid_argument(std::string("SEMIELIM_ISA is \"") + cap +
                                "\" (use baseline, avx2 or avx512)");
  }();
  return isa;
}
#endif

/// Whether a kernel of additions and comparisons leaves the pipes for fused multiply-adds idle.
inline bool has_idle_multipliers() {
#if defined(__x86_64__) && !SEMIELIM_ON_DEVICE
  return active_isa() != Isa::baseline && __builtin_cpu_is("amd");
#else
  return false;
#endif
}

template <class T>
constexpr int lanes_of(Isa isa) {
  return tile_of(isa).vector_bytes / static_cast<int>(sizeof(T));
}

#ifdef __x86_64__
#ifdef __clang__
#define SEMIELIM_AVX512 gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma"), clang::min_vector_width(512)
#else
#define SEMIELIM_AVX512 gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma,prefer-vector-width=512")
#endif

template <class Kernel, class... Args>
[[SEMIELIM_AVX512, gnu::flatten, gnu::noinline]] auto run_avx512(Args const&... args) {
  return Kernel::template run<Isa::avx512>(args...);
}

template <class Kernel, class... Args>
[[gnu::target("avx2,fma"), gnu::flatten, gnu::noinline]] auto run_avx2(Args const&... args) {
  return Kernel::template run<Isa::avx2>(args...);
}
#undef SEMIELIM_AVX512
#endif

template <class Kernel, class... Args>
[[gnu::flatten, gnu::noinline]] auto run_baseline(Args const&... args) {
  return Kernel::template run<Isa::baseline>(args...);
}

/// Calls `Kernel::run<isa>(args...)`, compiled for the active instruction set.
template <class Kernel, class... Args>
auto dispatch(Args const&... args) {
#ifdef SEMIELIM_PLAIN_KERNELS
  return Kernel::template run<active_isa()>(args...);
#else
#ifdef __x86_64__
  Isa const isa = active_isa();
  if (isa == Isa::avx512) return run_avx512<Kernel>(args...);
  if (isa == Isa::avx2) return run_avx2<Kernel>(args...);
#endif
  return run_baseline<Kernel>(args...);
#endif
}

}  // namespace semielim::detail::simd
