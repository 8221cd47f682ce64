#include <semielim/solvers/solve.hpp>

namespace semielim::detail::solving {

SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, double);
SEMIELIM_SOLVE_INSTANCE(Kokkos::DefaultExecutionSpace, float);

}  // namespace semielim::detail::solving
