#include <semielim/solvers/solve.hpp>

namespace semielim::detail::solving {

SEMIELIM_SOLVE_INSTANCE(, Kokkos::complex<double>)
SEMIELIM_SOLVE_INSTANCE(, Kokkos::complex<float>)

}  // namespace semielim::detail::solving
