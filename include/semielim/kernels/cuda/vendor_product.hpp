#pragma once

// Ordinary products on the vendor's BLAS, which alone reaches the tensor cores.

#include <semielim/algebra/plus_times.hpp>
#include <semielim/core/matrix_ref.hpp>

namespace semielim::detail::cuda {

template <class S, class T = Value<S>>
concept VendorAlgebra = std::is_same_v<S, plus_times<T>> && std::is_floating_point_v<Real<T>>;

/// C ← C ± A·B. Does nothing and returns false if the library was built without cuBLAS, or for layouts that
/// the BLAS cannot express.
template <class T>
bool vendor_product(Kokkos::Cuda const& exec, bool negated, MatrixRef<T const> A, MatrixRef<T const> B,
                    MatrixRef<T> C);

}  // namespace semielim::detail::cuda
