#include <semielim/solvers/solve.hpp>

namespace semielim::detail::solving {

SEMIELIM_SOLVE_INSTANCE(, double)
SEMIELIM_SOLVE_INSTANCE(, float)

}  // namespace semielim::detail::solving
