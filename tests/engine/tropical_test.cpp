#include <cstdint>

#include "engine/semiring_suite.hpp"

namespace semielim::test {

/// A potential on the vertices makes about half of the arcs improve a path, and leaves every cycle's length.
template <class S, int sign, class Exec = Device>
struct MixedSigns : Case<S, Exec> {
  using T = typename S::value_type;
  static T weight(Random& random) { return static_cast<T>(sign * random.integer(-30, 69)); }
  static T arc(T weight, int i, int j) {
    return static_cast<T>(weight + sign * 30 + i * 37 % 101 - j * 37 % 101);
  }
};

using MinPlus = testing::Types<Case<min_plus<double>>, Case<min_plus<float>>, Case<min_plus<std::int32_t>>,
                               Case<min_plus<std::int64_t>>, Case<min_plus<std::uint16_t>>,
                               MixedSigns<min_plus<double>, 1, Host>, MixedSigns<min_plus<float>, 1>,
                               MixedSigns<min_plus<std::int32_t>, 1>>;
INSTANTIATE_TYPED_TEST_SUITE_P(MinPlus, SemiringSuite, MinPlus);

using MaxPlus = MixedSigns<max_plus<std::int16_t>, -1>;
INSTANTIATE_TYPED_TEST_SUITE_P(MaxPlus, SemiringSuite, MaxPlus);

}  // namespace semielim::test
