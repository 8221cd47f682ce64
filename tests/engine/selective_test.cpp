// The semirings beside the tropical ones whose ⊕ picks one of its operands.

#include <cmath>
#include <cstdint>

#include "engine/semiring_suite.hpp"

namespace semielim::test {

struct Probabilities : Case<max_times<double>> {
  static double weight(Random& random) { return std::ldexp(1.0, -random.integer(0, 9)); }
};

using Selective =
    testing::Types<Case<max_min<std::uint8_t>>, Case<min_max<float>>, Probabilities, Case<or_and>>;
INSTANTIATE_TYPED_TEST_SUITE_P(Selective, SemiringSuite, Selective);

}  // namespace semielim::test
