#pragma once

// The batched kernels that the library holds compiled. src/instances/CMakeLists.txt builds the same list.

#include <semielim/batched/run/select.hpp>
#include <semielim/solvers/compiled.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and keywords.
#define SEMIELIM_BATCHED_ON_HOST(linkage, Rule) \
  linkage template void run_on_host<Rule>(Threads const&, Job<Rule::T> const&);

#ifdef KOKKOS_ENABLE_CUDA
#define SEMIELIM_BATCHED(linkage, Rule)   \
  SEMIELIM_BATCHED_ON_HOST(linkage, Rule) \
  linkage template void cuda::run<Rule>(Kokkos::Cuda const&, Job<Rule::T> const&);
#else
#define SEMIELIM_BATCHED(linkage, Rule) SEMIELIM_BATCHED_ON_HOST(linkage, Rule)
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace semielim::detail {

SEMIELIM_BATCHED(extern, Factoring<plus_times<double>>)
SEMIELIM_BATCHED(extern, Factoring<plus_times<float>>)
SEMIELIM_BATCHED(extern, Factoring<plus_times<Kokkos::complex<double>>>)
SEMIELIM_BATCHED(extern, Factoring<plus_times<Kokkos::complex<float>>>)

}  // namespace semielim::detail
