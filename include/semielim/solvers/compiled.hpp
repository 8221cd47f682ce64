#pragma once

// The algebras that the library holds compiled, so that a user's file does not instantiate their kernels.
// src/instances/CMakeLists.txt builds the same list.

#include <cstdint>

#include <semielim/algebra/tropical.hpp>
#include <semielim/solvers/factor.hpp>
#include <semielim/solvers/getri.hpp>
#include <semielim/solvers/getrs.hpp>
#include <semielim/solvers/invert.hpp>
#include <semielim/solvers/multiply_add.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and keywords.
#define SEMIELIM_PRODUCT_ON(linkage, S, Machine)                                                \
  linkage template void run_multiply_add<S, Machine>(Machine const&, MatrixRef<Value<S> const>, \
                                                     MatrixRef<Value<S> const>, MatrixRef<Value<S>>);

#define SEMIELIM_SEMIRING_ON(linkage, S, Machine)                                                   \
  SEMIELIM_PRODUCT_ON(linkage, S, Machine)                                                          \
  linkage template void run_closure<S, Machine>(Machine const&, MatrixRef<Value<S>>, int*);         \
  linkage template void eliminate_jordan<S, Machine>(Machine const&, MatrixRef<Value<S>>, int*);    \
  linkage template void run_factor<S, Machine>(Machine const&, MatrixRef<Value<S>>, int*);          \
  linkage template void run_substitute<S, Machine>(Machine const&, Side, MatrixRef<Value<S> const>, \
                                                   MatrixRef<Value<S>>, int*);

#define SEMIELIM_FIELD_ON(linkage, F, Machine)                                                             \
  SEMIELIM_PRODUCT_ON(linkage, F, Machine)                                                                 \
  linkage template void run_getrf<F, Machine>(Machine const&, MatrixRef<Value<F>>, MatrixRef<int>, int*);  \
  linkage template void run_invert<F, Machine>(Machine const&, MatrixRef<Value<F>>, MatrixRef<int>, int*); \
  linkage template void run_getri<F, Machine>(Machine const&, MatrixRef<Value<F>>, MatrixRef<int const>);  \
  linkage template void run_getrs<F, Machine>(Machine const&, Op, MatrixRef<Value<F> const>,               \
                                              MatrixRef<int const>, MatrixRef<Value<F>>);                  \
  linkage template void run_triangular_solve<Dividing<F>, Machine>(                                        \
      Machine const&, Side, Triangle, Op, Diagonal, MatrixRef<Value<F> const>, MatrixRef<Value<F>>);

#ifdef KOKKOS_ENABLE_CUDA
#define SEMIELIM_COMPILED(linkage, kind, S) \
  SEMIELIM_##kind##_ON(linkage, S, HostMachine) SEMIELIM_##kind##_ON(linkage, S, CudaMachine)
#else
#define SEMIELIM_COMPILED(linkage, kind, S) SEMIELIM_##kind##_ON(linkage, S, HostMachine)
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace semielim::detail {

SEMIELIM_COMPILED(extern, SEMIRING, min_plus<double>)
SEMIELIM_COMPILED(extern, SEMIRING, min_plus<float>)
SEMIELIM_COMPILED(extern, SEMIRING, min_plus<std::int64_t>)
SEMIELIM_COMPILED(extern, SEMIRING, min_plus<std::int32_t>)
SEMIELIM_COMPILED(extern, SEMIRING, min_plus<std::uint16_t>)
SEMIELIM_COMPILED(extern, FIELD, plus_times<double>)
SEMIELIM_COMPILED(extern, FIELD, plus_times<float>)
SEMIELIM_COMPILED(extern, FIELD, plus_times<Kokkos::complex<double>>)
SEMIELIM_COMPILED(extern, FIELD, plus_times<Kokkos::complex<float>>)

}  // namespace semielim::detail
