#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>

#include "batched_peers.hpp"

namespace perf {
namespace {

/// The device array of pointers that cuBLAS wants. Making it is not timed.
template <class T>
std::shared_ptr<T*> pointers(void* first, std::int64_t entries, int count) {
  std::vector<T*> host(count);
  for (int b = 0; b < count; ++b) host[b] = static_cast<T*>(first) + b * entries;
  T** device = nullptr;
  cudaMalloc(&device, count * sizeof(T*));
  cudaMemcpy(device, host.data(), count * sizeof(T*), cudaMemcpyHostToDevice);
  return {device, cudaFree};
}

template <class T, auto getrf, auto getrs, auto getri>
BatchedPeer cublas(std::string const& routine, RawBatch const& batch) {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    throw std::runtime_error("cublasCreate");
  int const n = batch.n;
  auto const A = pointers<T>(batch.A, n * n, batch.count);
  auto const B = routine == "getrf" ? A : pointers<T>(batch.B, routine == "getri" ? n * n : n, batch.count);
  return {"cuBLAS", [=] {
            int wrong_argument = 0;
            if (routine == "getri") {
              getri(handle, n, A.get(), n, batch.ipiv, B.get(), n, batch.info, batch.count);
            } else {
              getrf(handle, n, A.get(), n, batch.ipiv, batch.info, batch.count);
            }
            if (routine != "gesv") return;
            getrs(handle, CUBLAS_OP_N, n, 1, A.get(), n, batch.ipiv, B.get(), n, &wrong_argument,
                  batch.count);
          }};
}

/// The script starts once, reads a question from its input, and answers on a named pipe.
double magma_seconds(std::string const& python, RawBatch const& batch) {
  static auto const answers =
      std::filesystem::temp_directory_path() / ("semielim-magma-" + std::to_string(getpid()));
  static std::unique_ptr<FILE, int (*)(FILE*)> const questions(
      [&] {
        mkfifo(answers.c_str(), 0600);
        char const* const moved = std::getenv("MAGMA_PEER");
        return popen(
            ("'" + python + "' '" + (moved ? moved : MAGMA_PEER) + "' > " + answers.string()).c_str(), "w");
      }(),
      pclose);
  static std::ifstream answer(answers);
  std::filesystem::remove(answers);
  std::fprintf(questions.get(), "%d %d %d\n", batch.precision, batch.n, batch.count);
  std::fflush(questions.get());
  double seconds = 0;
  if (!(answer >> seconds)) throw std::runtime_error("magma_peer.py gave no answer");
  return seconds;
}

}  // namespace

std::vector<BatchedPeer> batched_peers(std::string const& routine, RawBatch const& batch,
                                       std::vector<std::string> const& paths) {
  constexpr decltype(&cublas<float, cublasSgetrfBatched, cublasSgetrsBatched, cublasSgetriBatched>)
      by_precision[] = {
          cublas<float, cublasSgetrfBatched, cublasSgetrsBatched, cublasSgetriBatched>,
          cublas<double, cublasDgetrfBatched, cublasDgetrsBatched, cublasDgetriBatched>,
          cublas<cuComplex, cublasCgetrfBatched, cublasCgetrsBatched, cublasCgetriBatched>,
          cublas<cuDoubleComplex, cublasZgetrfBatched, cublasZgetrsBatched, cublasZgetriBatched>};
  std::vector<BatchedPeer> peers{by_precision[batch.precision](routine, batch)};
  if (routine == "getrf" && !paths.empty())
    peers.push_back({"MAGMA", nullptr, magma_seconds(paths[0], batch)});
  return peers;
}

}  // namespace perf
