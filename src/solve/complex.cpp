#include <semielim/solvers/solve.hpp>

namespace semielim::detail::solving {

SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, Kokkos::complex<double>);
SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, Kokkos::complex<float>);

}  // namespace semielim::detail::solving
