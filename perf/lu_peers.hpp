#pragma once

// Other libraries' getrf, on a square column-major matrix in the default memory space.

#include <dlfcn.h>

#include <filesystem>
#include <functional>
#include <stdexcept>

#include "harness.hpp"
#ifdef KOKKOS_ENABLE_CUDA
#include <cusolverDn.h>
#endif

namespace perf {

template <class T>
struct LuPeer {
  std::string name;
  std::function<void(int n, T* A, int* ipiv, int* info)> getrf;
};

/// 0 to 3 for LAPACK's s, d, c and z.
template <class T>
inline constexpr int precision = (semielim::detail::Complex<T> ? 2 : 0) +
                                 (sizeof(semielim::detail::Real<T>) == 8 ? 1 : 0);

/// The getrf of a shared library with the Fortran interface.
template <class T>
LuPeer<T> lapack_peer(std::string const& path) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const symbol =
      library == nullptr ? nullptr : dlsym(library, ("sdcz"[precision<T>] + std::string("getrf_")).c_str());
  if (symbol == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
  auto const getrf = reinterpret_cast<void (*)(int*, int*, T*, int*, int*, int*)>(symbol);
  return {std::filesystem::path(path).stem(),
          [getrf](int n, T* A, int* ipiv, int* info) { getrf(&n, &n, A, &n, ipiv, info); }};
}

#ifdef KOKKOS_ENABLE_CUDA
template <class T, class U>
LuPeer<T> cusolver_peer(int order, cusolverStatus_t (*size)(cusolverDnHandle_t, int, int, U*, int, int*),
                        cusolverStatus_t (*getrf)(cusolverDnHandle_t, int, int, U*, int, U*, int*, int*)) {
  cusolverDnHandle_t created = nullptr;
  require(cusolverDnCreate(&created) == CUSOLVER_STATUS_SUCCESS, "cusolverDnCreate");
  std::shared_ptr<cusolverDnContext> const handle(created, cusolverDnDestroy);
  int entries = 0;
  size(created, order, order, nullptr, order, &entries);
  Kokkos::View<T*> const work("perf::cusolver", entries);
  return {"cuSOLVER", [=](int n, T* A, int* ipiv, int* info) {
            getrf(handle.get(), n, n, reinterpret_cast<U*>(A), n, reinterpret_cast<U*>(work.data()), ipiv,
                  info);
          }};
}
#endif

template <class T>
std::vector<LuPeer<T>> lu_peers([[maybe_unused]] Arguments const& arguments, [[maybe_unused]] int n) {
  std::vector<LuPeer<T>> peers;
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (precision<T> == 0)
    peers.push_back(cusolver_peer<T>(n, cusolverDnSgetrf_bufferSize, cusolverDnSgetrf));
  if constexpr (precision<T> == 1)
    peers.push_back(cusolver_peer<T>(n, cusolverDnDgetrf_bufferSize, cusolverDnDgetrf));
  if constexpr (precision<T> == 2)
    peers.push_back(cusolver_peer<T>(n, cusolverDnCgetrf_bufferSize, cusolverDnCgetrf));
  if constexpr (precision<T> == 3)
    peers.push_back(cusolver_peer<T>(n, cusolverDnZgetrf_bufferSize, cusolverDnZgetrf));
#else
  for (std::string const& path : arguments.paths) peers.push_back(lapack_peer<T>(path));
#endif
  return peers;
}

}  // namespace perf
