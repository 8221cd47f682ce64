// Only a matrix keeps the widths of a bottleneck as doubles, so that semiring needs no other method.

#include "closure_engine.hpp"

namespace semielim::detail::paths {

template std::unique_ptr<Engine> close_in_place<min_max<double>>(Place const&, Network const&, Choice const&,
                                                                 std::span<double>);

}  // namespace semielim::detail::paths
