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
  std::function<void(bool transposed, int n, int sides, T* LU, int* ipiv, T* B, int* info)> getrs;
  std::function<void(int n, T* LU, int* ipiv, int* info)> getri;  ///< if it has one
  /// The solve with the same checks as ours, if it has one. It overwrites b with x.
  std::function<void(int n, T* A, int* ipiv, T* b, int* info)> gesvx;
};

template <class T, class R = semielim::detail::Real<T>>
decltype(LuPeer<T>::gesvx) lapack_gesvx(void* symbol, int order) {
  if (symbol == nullptr) return nullptr;
  auto const gesvx = reinterpret_cast<void (*)(char const*, char const*, int*, int*, T*, int*, T*, int*, int*,
                                               char*, R*, R*, T*, int*, T*, int*, R*, R*, R*, T*, R*, int*,
                                               std::size_t, std::size_t, std::size_t)>(symbol);
  Kokkos::View<T**, Kokkos::LayoutLeft, Kokkos::HostSpace> const room("perf::gesvx", order, order + 5);
  Kokkos::View<R**, Kokkos::LayoutLeft, Kokkos::HostSpace> const reals("perf::gesvx", order, 4);
  return [=](int n, T* A, int* ipiv, T* b, int* info) {
    int one = 1;
    char equilibrated = 'N';
    R errors[3];
    gesvx("E", "N", &n, &one, A, &n, &room(0, 5), &n, ipiv, &equilibrated, &reals(0, 0), &reals(0, 1), b, &n,
          room.data(), &n, errors, errors + 1, errors + 2, &room(0, 1), &reals(0, 2), info, 1, 1, 1);
    std::copy_n(room.data(), n, b);
  };
}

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
          [=](bool transposed, int n, int sides, T* LU, int* ipiv, T* B, int* info) {
            getrs(transposed ? "T" : "N", &n, &sides, LU, &n, ipiv, B, &n, info, 1);
          },
          [=](int n, T* LU, int* ipiv, int* info) {
            int room = work.extent_int(0);
            getri(&n, LU, &n, ipiv, work.data(), &room, info);
          },
          lapack_gesvx<T>(dlsym(library, ("sdcz"[precision<T>] + std::string("gesvx_")).c_str()), order)};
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
          [=](bool transposed, int n, int sides, T* LU, int* ipiv, T* B, int* info) {
            getrs(handle.get(), transposed ? CUBLAS_OP_T : CUBLAS_OP_N, n, sides, reinterpret_cast<U*>(LU), n,
                  ipiv, reinterpret_cast<U*>(B), n, info);
          },
          nullptr, nullptr};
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
  peers.reserve(arguments.paths.size());
  for (std::string const& path : arguments.paths) peers.push_back(lapack_peer<T>(path, n));
#endif
  return peers;
}

}  // namespace perf
