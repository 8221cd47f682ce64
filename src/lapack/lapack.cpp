// LAPACK's getrf, getrs, getri and gesv with the Fortran interface and 32-bit integers, on OpenMP's threads.
// The host kernels need no Kokkos, so nothing is initialised here.

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <cctype>
#include <complex>
#include <cstdio>
#include <string_view>

#include <semielim/solvers/compiled.hpp>

/// The program's, or its LAPACK's, if it has one.
extern "C" [[gnu::weak]] void xerbla_(char const* routine, int const* argument, std::size_t length);

namespace semielim::detail {
namespace {

/// OpenMP's threads do not survive a fork, and a child would wait for them for ever.
bool is_child = false;
[[maybe_unused]] int const watches_forks = pthread_atfork(nullptr, nullptr, [] { is_child = true; });

HostMachine machine() {
  return HostMachine(Threads(is_child || omp_in_parallel() != 0 ? 1 : omp_get_max_threads(),
                             [](void const* /*exec*/, int workers, Threads::Task task) {
#pragma omp parallel num_threads(workers)
                               task(0);
                             }));
}

struct Argument {
  int position;
  bool is_valid;
};

/// Sets info to 0, or reports the first argument that is not valid.
bool refuses(std::string_view routine, int* info, std::initializer_list<Argument> arguments) {
  auto const* const wrong =
      std::find_if(arguments.begin(), arguments.end(), [](Argument a) { return !a.is_valid; });
  *info = wrong == arguments.end() ? 0 : -wrong->position;
  if (*info == 0) return false;
  if (xerbla_ != nullptr) {
    xerbla_(routine.data(), &wrong->position, routine.size());
  } else {
    std::fprintf(stderr, "semielim: argument %d of %s is not valid\n", wrong->position, routine.data());
  }
  return true;
}

template <class T>
MatrixRef<T> matrix(void* data, int rows, int columns, int leading_dimension) {
  return column_major(static_cast<T*>(data), rows, columns, leading_dimension);
}

template <class T>
void getrf(char const* name, int m, int n, void* A, int lda, int* ipiv, int* info) noexcept {
  if (refuses(name, info, {{1, m >= 0}, {2, n >= 0}, {4, lda >= std::max(1, m)}})) return;
  run_getrf<plus_times<T>>(machine(), matrix<T>(A, m, n, lda), matrix<int>(ipiv, std::min(m, n), 1, m), info);
}

template <class T>
void getrs(char const* name, char trans, int n, int sides, void* A, int lda, int* ipiv, void* B, int ldb,
           int* info) noexcept {
  Op const forms[] = {Op::none, Op::transpose, Op::adjoint};
  std::size_t const op =
      std::string_view("NTC").find(static_cast<char>(std::toupper(static_cast<unsigned char>(trans))));
  int const least = std::max(1, n);
  if (refuses(name, info, {{1, op < 3}, {2, n >= 0}, {3, sides >= 0}, {5, lda >= least}, {8, ldb >= least}}))
    return;
  run_getrs<plus_times<T>>(machine(), forms[op], matrix<T const>(A, n, n, lda),
                           matrix<int const>(ipiv, n, 1, n), matrix<T>(B, n, sides, ldb));
}

template <class T>
void gesv(char const* name, int n, int sides, void* A, int lda, int* ipiv, void* B, int ldb,
          int* info) noexcept {
  int const least = std::max(1, n);
  if (refuses(name, info, {{1, n >= 0}, {2, sides >= 0}, {4, lda >= least}, {7, ldb >= least}})) return;
  getrf<T>(name, n, n, A, lda, ipiv, info);
  if (*info == 0) getrs<T>(name, 'N', n, sides, A, lda, ipiv, B, ldb, info);
}

/// It keeps a buffer of its own, so the least `work` is also the best.
template <class T>
void getri(char const* name, int n, void* A, int lda, int* ipiv, void* work, int lwork, int* info) noexcept {
  int const least = std::max(1, n);
  *static_cast<T*>(work) = T(static_cast<Real<T>>(least));
  if (refuses(name, info, {{1, n >= 0}, {3, lda >= least}, {6, lwork >= least || lwork == -1}}) ||
      lwork == -1)
    return;
  auto const LU = matrix<T>(A, n, n, lda);
  for (int k = n - 1; k >= 0; --k) *info = LU(k, k) == T(0) ? k + 1 : *info;
  if (*info != 0) return;
  run_getri<plus_times<T>>(machine(), LU, matrix<int const>(ipiv, n, 1, n));
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): an argument is a type.
#define SEMIELIM_LAPACK(x, X, T)                                                                            \
  extern "C" void x##getrf_(int const* m, int const* n, void* A, int const* lda, int* ipiv, int* info) {    \
    getrf<T>(X "GETRF", *m, *n, A, *lda, ipiv, info);                                                       \
  }                                                                                                         \
  extern "C" void x##getrs_(char const* trans, int const* n, int const* sides, void* A, int const* lda,     \
                            int* ipiv, void* B, int const* ldb, int* info) {                                \
    getrs<T>(X "GETRS", *trans, *n, *sides, A, *lda, ipiv, B, *ldb, info);                                  \
  }                                                                                                         \
  extern "C" void x##gesv_(int const* n, int const* sides, void* A, int const* lda, int* ipiv, void* B,     \
                           int const* ldb, int* info) {                                                     \
    gesv<T>(X "GESV ", *n, *sides, A, *lda, ipiv, B, *ldb, info);                                           \
  }                                                                                                         \
  extern "C" void x##getri_(int const* n, void* A, int const* lda, int* ipiv, void* work, int const* lwork, \
                            int* info) {                                                                    \
    getri<T>(X "GETRI", *n, A, *lda, ipiv, work, *lwork, info);                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

SEMIELIM_LAPACK(s, "S", float)
SEMIELIM_LAPACK(d, "D", double)
// Kokkos::complex is aligned more strictly than a Fortran array need be.
SEMIELIM_LAPACK(c, "C", std::complex<float>)
SEMIELIM_LAPACK(z, "Z", std::complex<double>)

}  // namespace semielim::detail
