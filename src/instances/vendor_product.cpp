#include <semielim/kernels/cuda/vendor_product.hpp>

#ifdef SEMIELIM_HAS_KOKKOS_KERNELS
#include <KokkosKernels_config.h>
#endif
#ifdef KOKKOSKERNELS_ENABLE_TPL_CUBLAS
#include <KokkosBlas3_gemm.hpp>
#endif

#include <mutex>

namespace semielim::detail::cuda {

#ifdef KOKKOSKERNELS_ENABLE_TPL_CUBLAS
namespace {

/// Kokkos Kernels has one cuBLAS handle, and sets its stream for each call.
std::mutex handle_mutex;

template <class T>
Index leading_dimension(MatrixRef<T> X) {
  return X.columns == 1 ? X.rows : X.column_stride;
}

template <class T>
bool is_blas_matrix(MatrixRef<T> X) {
  return X.row_stride == 1 && leading_dimension(X) >= X.rows &&
         larger(leading_dimension(X), X.columns) <= Limits<int>::top;
}

template <class T>
auto view_of(MatrixRef<T> X) {
  using View = Kokkos::View<T**, Kokkos::LayoutLeft, Kokkos::Device<Kokkos::Cuda, Kokkos::CudaSpace>,
                            Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  return Kokkos::subview(View(X.data, leading_dimension(X), X.columns), Kokkos::pair<Index, Index>(0, X.rows),
                         Kokkos::ALL);
}

}  // namespace

template <class T>
bool vendor_product(Kokkos::Cuda const& exec, bool negated, MatrixRef<T const> A, MatrixRef<T const> B,
                    MatrixRef<T> C) {
  auto const a = A.in_memory_order();
  auto const b = B.in_memory_order();
  if (!is_blas_matrix(a) || !is_blas_matrix(b) || !is_blas_matrix(C) || C.columns == 1) return false;
  // Kokkos Kernels sums a small Aᵀ·B with atomics, whose rounding differs from run to run.
  constexpr Index summed_with_atomics = 1600;
  if (A.is_row_major() && C.rows * C.columns < summed_with_atomics) return false;

  std::scoped_lock const lock(handle_mutex);
  KokkosBlas::gemm(exec, A.is_row_major() ? "T" : "N", B.is_row_major() ? "T" : "N", T(negated ? -1 : 1),
                   view_of(a), view_of(b), T(1), view_of(C));
  return true;
}
#else
template <class T>
bool vendor_product(Kokkos::Cuda const&, bool, MatrixRef<T const>, MatrixRef<T const>, MatrixRef<T>) {
  return false;
}
#endif

#define SEMIELIM_VENDOR_PRODUCT(T)                                                                \
  template bool vendor_product(Kokkos::Cuda const&, bool, MatrixRef<T const>, MatrixRef<T const>, \
                               MatrixRef<T>);
SEMIELIM_VENDOR_PRODUCT(double)
SEMIELIM_VENDOR_PRODUCT(float)
SEMIELIM_VENDOR_PRODUCT(Kokkos::complex<double>)
SEMIELIM_VENDOR_PRODUCT(Kokkos::complex<float>)

}  // namespace semielim::detail::cuda
