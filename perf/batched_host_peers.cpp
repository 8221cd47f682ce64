#include <dlfcn.h>

#include <Eigen/LU>
#include <filesystem>
#include <stdexcept>

#include "batched_peers.hpp"

namespace perf {
namespace {

template <class T, int order>
void eigen_getrf(RawBatch const& batch) {
  using Matrix = Eigen::Matrix<T, order, order>;
#pragma omp parallel for schedule(static)
  for (int b = 0; b < batch.count; ++b) {
    Eigen::Map<Matrix> A(reinterpret_cast<T*>(batch.matrix(b)), batch.n, batch.n);
    // The routine under PartialPivLU, which works in place and allocates nothing.
    Eigen::Map<Eigen::Matrix<int, order, 1>> ipiv(batch.ipiv + std::int64_t{b} * batch.n, batch.n);
    int swaps = 0;
    Eigen::internal::partial_lu_impl<T, Eigen::ColMajor, int, order>::blocked_lu(
        A.rows(), A.cols(), A.data(), A.rows(), ipiv.data(), swaps);
  }
}

/// Eigen is at its best with an order that is known at compile time.
template <class T, int... orders>
void eigen_any_order(RawBatch const& batch) {
  bool const fixed = ((batch.n == orders && (eigen_getrf<T, orders>(batch), true)) || ...);
  if (!fixed) eigen_getrf<T, Eigen::Dynamic>(batch);
}

template <class T>
BatchedPeer eigen(RawBatch const& batch) {
  return {"Eigen", [batch] { eigen_any_order<T, 2, 3, 4, 5, 8, 16>(batch); }, 0, false};
}

/// The library's batch call if it has one, and else a threaded loop over its one-thread getrf.
BatchedPeer lapack(std::string const& path, RawBatch const& batch) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
  std::string const name = std::filesystem::path(path).stem();
  std::string const routine = "sdcz"[batch.precision] + std::string("getrf_");
  if (void* const symbol = dlsym(library, (routine + "batch_strided").c_str())) {
    return {name, [batch, symbol] {
              using In = int const*;
              int const stride = batch.n * batch.n;
              reinterpret_cast<void (*)(In, In, void*, In, In, int*, In, In, int*)>(symbol)(
                  &batch.n, &batch.n, batch.A, &batch.n, &stride, batch.ipiv, &batch.n, &batch.count,
                  batch.info);
            }};
  }
  if (void* const symbol = dlsym(library, "openblas_set_num_threads"))
    reinterpret_cast<void (*)(int)>(symbol)(1);
  using Getrf = void (*)(int const*, int const*, void*, int const*, int*, int*);
  auto const getrf = reinterpret_cast<Getrf>(dlsym(library, routine.c_str()));
  if (getrf == nullptr) throw std::runtime_error(path + " has no " + routine);
  return {name, [batch, getrf] {
#pragma omp parallel for schedule(static)
            for (int b = 0; b < batch.count; ++b) {
              getrf(&batch.n, &batch.n, batch.matrix(b), &batch.n, batch.ipiv + std::int64_t{b} * batch.n,
                    batch.info + b);
            }
          }};
}

}  // namespace

std::vector<BatchedPeer> batched_peers(std::string const& routine, RawBatch const& batch,
                                       std::vector<std::string> const& paths) {
  std::vector<BatchedPeer> peers;
  if (routine != "getrf") return peers;
  if (batch.precision < 2) peers.push_back(batch.precision == 0 ? eigen<float>(batch) : eigen<double>(batch));
  for (std::string const& path : paths) peers.push_back(lapack(path, batch));
  return peers;
}

}  // namespace perf
