#pragma once

// What differs between compilers, and between Kokkos 3.4 and 5.

#include <Kokkos_Core.hpp>
#include <type_traits>

#define SEMIELIM_PRAGMA(text) _Pragma(#text)

// SEMIELIM_PLAIN_KERNELS makes the host kernels slow, but quick to compile, for sanitizers and linters: one
// variant of each, and no forced unrolling or inlining. It must be defined in all files or in none.

// SEMIELIM_UNROLL fully unrolls a loop with constant bounds, so that the arrays it indexes stay in registers.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define SEMIELIM_ON_DEVICE 1
#define SEMIELIM_UNROLL SEMIELIM_PRAGMA(unroll)
#elif defined(SEMIELIM_PLAIN_KERNELS)
#define SEMIELIM_ON_DEVICE 0
#define SEMIELIM_UNROLL
#elif defined(__clang__)
#define SEMIELIM_ON_DEVICE 0
#define SEMIELIM_UNROLL SEMIELIM_PRAGMA(unroll)
#else
#define SEMIELIM_ON_DEVICE 0
#define SEMIELIM_UNROLL SEMIELIM_PRAGMA(GCC unroll 64)
#endif

#if SEMIELIM_ON_DEVICE
#define SEMIELIM_UNROLL_ON_DEVICE(times) SEMIELIM_PRAGMA(unroll times)
#else
#define SEMIELIM_UNROLL_ON_DEVICE(times)
#endif

// Host kernels are inlined into one wrapper per instruction set, and only there become vector code.
#ifdef SEMIELIM_PLAIN_KERNELS
#define SEMIELIM_INLINE inline
#else
#define SEMIELIM_INLINE [[gnu::always_inline]] inline
#endif

// The same for a lambda, which GCC's `flatten` does not reach inside a function that is always inlined.
#if defined(SEMIELIM_PLAIN_KERNELS) || SEMIELIM_ON_DEVICE
#define SEMIELIM_INLINE_LAMBDA
#else
#define SEMIELIM_INLINE_LAMBDA __attribute__((always_inline))
#endif

#ifdef __NVCC__
#pragma nv_diag_suppress 1675  // nvcc passes "#pragma GCC" on to the host compiler, but warns about it.
#endif

namespace semielim::detail {

/// Whether kernels on `Exec` are ordinary host code.
template <class Exec>
inline constexpr bool runs_on_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Host memory that a device's kernels can reach.
#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
using PinnedSpace = Kokkos::SharedHostPinnedSpace;
#else
using PinnedSpace = Kokkos::HostSpace;
#endif

/// How many threads a kernel launched here on a host `exec` would get.
template <class Exec>
int available_threads([[maybe_unused]] Exec const& exec) {
#ifdef KOKKOS_ENABLE_OPENMP
  if constexpr (std::is_same_v<Exec, Kokkos::OpenMP>) {
    if (omp_in_parallel() != 0) return 1;
#if KOKKOS_VERSION < 40000
    // concurrency() counts the hardware's threads there, and only the initialising thread has a pool.
    return Kokkos::Impl::t_openmp_instance == nullptr ? 1 : Kokkos::OpenMP::impl_thread_pool_size();
#endif
  }
#endif
  return exec.concurrency();
}

/// Names the enclosing scope in Kokkos Tools profiles.
class Region {
 public:
  explicit Region(char const* name) : active_(Kokkos::Profiling::profileLibraryLoaded()) {
    if (active_) Kokkos::Profiling::pushRegion(name);
  }
  ~Region() {
    if (active_) Kokkos::Profiling::popRegion();
  }
  Region(Region const&) = delete;
  Region& operator=(Region const&) = delete;

 private:
  bool active_;
};

}  // namespace semielim::detail
