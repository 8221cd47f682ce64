#pragma once

// Other libraries' LU routines, on column-major matrices in the default memory space.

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
  std::function<void(int m, int n, T* A, int* ipiv, int* info)> getrf;
  std::function<void(int n, int sides, T* LU, int* ipiv, T* B, int* info)> getrs;
  std::function<void(int n, T* LU, int* ipiv, int* info)> getri;  ///< if it has one
};

/// A shared library with the Fortran interface.
template <class T>
LuPeer<T> lapack_peer(std::string const& path, int order) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  auto const routine = [&](char const* name) {
    void* const symbol =
        library == nullptr ? nullptr : dlsym(library, ("sdcz"[precision<T>] + std::string(name)).c_str());
    if (symbol == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
    return symbol;
  };
  auto const getrf = reinterpret_cast<void (*)(int*, int*, T*, int*, int*, int*)>(routine("getrf_"));
  auto const getrs =
      reinterpret_cast<void (*)(char const*, int*, int*, T*, int*, int*, T*, int*, int*, std::size_t)>(
          routine("getrs_"));
  auto const getri = reinterpret_cast<void (*)(int*, T*, int*, int*, T*, int*, int*)>(routine("getri_"));
  Kokkos::View<T*, Kokkos::HostSpace> const work("perf::work", 512 * order);
  return {std::filesystem::path(path).stem(),
          [=](int m, int n, T* A, int* ipiv, int* info) { getrf(&m, &n, A, &m, ipiv, info); },
          [=](int n, int sides, T* LU, int* ipiv, T* B, int* info) {
            getrs("N", &n, &sides, LU, &n, ipiv, B, &n, info, 1);
          },
          [=](int n, T* LU, int* ipiv, int* info) {
            int room = work.extent_int(0);
            getri(&n, LU, &n, ipiv, work.data(), &room, info);
          }};
}

#ifdef KOKKOS_ENABLE_CUDA
template <class T, class U, auto size, auto getrf, auto getrs>
LuPeer<T> cusolver_peer(int rows, int columns) {
  cusolverDnHandle_t created = nullptr;
  require(cusolverDnCreate(&created) == CUSOLVER_STATUS_SUCCESS, "cusolverDnCreate");
  std::shared_ptr<cusolverDnContext> const handle(created, cusolverDnDestroy);
  int entries = 0;
  size(created, rows, columns, nullptr, rows, &entries);
  Kokkos::View<T*> const work("perf::cusolver", entries);
  return {"cuSOLVER",
          [=](int m, int n, T* A, int* ipiv, int* info) {
            getrf(handle.get(), m, n, reinterpret_cast<U*>(A), m, reinterpret_cast<U*>(work.data()), ipiv,
                  info);
          },
          [=](int n, int sides, T* LU, int* ipiv, T* B, int* info) {
            getrs(handle.get(), CUBLAS_OP_N, n, sides, reinterpret_cast<U*>(LU), n, ipiv,
                  reinterpret_cast<U*>(B), n, info);
          },
          nullptr};
}
#endif

template <class T>
std::vector<LuPeer<T>> lu_peers([[maybe_unused]] Arguments const& arguments, [[maybe_unused]] int m, int n) {
  std::vector<LuPeer<T>> peers;
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (precision<T> == 0)
    peers.push_back(
        cusolver_peer<T, float, cusolverDnSgetrf_bufferSize, cusolverDnSgetrf, cusolverDnSgetrs>(m, n));
  if constexpr (precision<T> == 1)
    peers.push_back(
        cusolver_peer<T, double, cusolverDnDgetrf_bufferSize, cusolverDnDgetrf, cusolverDnDgetrs>(m, n));
  if constexpr (precision<T> == 2)
    peers.push_back(
        cusolver_peer<T, cuComplex, cusolverDnCgetrf_bufferSize, cusolverDnCgetrf, cusolverDnCgetrs>(m, n));
  if constexpr (precision<T> == 3)
    peers.push_back(
        cusolver_peer<T, cuDoubleComplex, cusolverDnZgetrf_bufferSize, cusolverDnZgetrf, cusolverDnZgetrs>(
            m, n));
#else
  for (std::string const& path : arguments.paths) peers.push_back(lapack_peer<T>(path, n));
#endif
  return peers;
}

}  // namespace perf
