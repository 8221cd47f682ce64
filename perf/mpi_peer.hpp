#pragma once

// ScaLAPACK, from shared libraries that are named at run time.

#include <dlfcn.h>

#include <array>
#include <stdexcept>

#include <semielim/mpi.hpp>

#include "harness.hpp"

namespace perf {

/// Works in place on the local arrays of semielim's matrices, which shows that the layouts are the same.
class Scalapack {
 public:
  using Matrix = semielim::mpi::matrix<double>;

  /// The BLAS to put under ScaLAPACK comes first.
  static void load(std::vector<std::string> const& paths) {
    for (std::string const& path : paths) {
      // NOLINTNEXTLINE(concurrency-mt-unsafe)
      if (dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr) throw std::runtime_error(dlerror());
    }
    if (dlsym(RTLD_DEFAULT, "openblas_set_num_threads") != nullptr) call("openblas_set_num_threads", 1);
  }

  explicit Scalapack(semielim::mpi::grid const& ranks) {
    call("Cblacs_get", 0, 0, &context_);
    call("Cblacs_gridinit", &context_, "Row", ranks.rows(), ranks.columns());
  }

  void getrf(Matrix const& A) const {
    auto a = descriptor(A);
    std::vector<int> ipiv(A.rows() + A.layout().row_block);
    int info = 0;
    call("pdgetrf_", &a[2], &a[3], A.local().data(), &first, &first, a.data(), ipiv.data(), &info);
    require(info == 0, "pdgetrf");
  }

  void gemm(Matrix const& A, Matrix const& B, Matrix const& C) const {
    auto a = descriptor(A), b = descriptor(B), c = descriptor(C);
    double const one = 1;
    call("pdgemm_", "N", "N", &c[2], &c[3], &a[3], &one, A.local().data(), &first, &first, a.data(),
         B.local().data(), &first, &first, b.data(), &one, C.local().data(), &first, &first, c.data());
  }

 private:
  static constexpr int first = 1;

  template <class... Arguments>
  static void call(char const* name, Arguments... arguments) {
    void* const symbol = dlsym(RTLD_DEFAULT, name);
    if (symbol == nullptr) throw std::runtime_error(std::string("no library has ") + name);
    reinterpret_cast<void (*)(Arguments...)>(symbol)(arguments...);
  }

  std::array<int, 9> descriptor(Matrix const& A) const {
    auto const narrow = [](auto value) { return static_cast<int>(value); };
    return {1,
            context_,
            narrow(A.rows()),
            narrow(A.columns()),
            narrow(A.layout().row_block),
            narrow(A.layout().column_block),
            0,
            0,
            narrow(A.local().stride(1))};
  }

  int context_ = 0;
};

}  // namespace perf
