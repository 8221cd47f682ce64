// Semirings as a user writes them, with no hints.

#include <cmath>

#include "engine/semiring_suite.hpp"

namespace semielim::test {

struct PlainMinPlus {
  using value_type = float;
  KOKKOS_FUNCTION static float zero() { return INFINITY; }
  KOKKOS_FUNCTION static float one() { return 0; }
  KOKKOS_FUNCTION static float add(float a, float b) { return b < a ? b : a; }
  KOKKOS_FUNCTION static float mul(float a, float b) { return a + b; }
  KOKKOS_FUNCTION static float star(float a) { return a < 0 ? -INFINITY : 0; }
};

/// The cost of going from each of two states to each.
struct Costs {
  float stay, go, back, remain;

  friend bool operator==(Costs const& a, Costs const& b) {
    return a.stay == b.stay && a.go == b.go && a.back == b.back && a.remain == b.remain;
  }
};

/// 2 × 2 matrices of non-negative costs over min-plus: a struct, and a ⊗ that does not commute.
struct TwoStates {
  using value_type = Costs;
  KOKKOS_FUNCTION static Costs zero() { return {INFINITY, INFINITY, INFINITY, INFINITY}; }
  KOKKOS_FUNCTION static Costs one() { return {0, INFINITY, INFINITY, 0}; }
  KOKKOS_FUNCTION static Costs star(Costs a) { return add(one(), a); }

  KOKKOS_FUNCTION static Costs add(Costs a, Costs b) {
    return {min_of(a.stay, b.stay), min_of(a.go, b.go), min_of(a.back, b.back), min_of(a.remain, b.remain)};
  }
  KOKKOS_FUNCTION static Costs mul(Costs a, Costs b) {
    return add({a.stay + b.stay, a.stay + b.go, a.back + b.stay, a.back + b.go},
               {a.go + b.back, a.go + b.remain, a.remain + b.back, a.remain + b.remain});
  }
};

struct TwoStateCosts : Case<TwoStates> {
  static constexpr int largest = 400;
  static Costs weight(Random& random) {
    auto const cost = [&] { return static_cast<float>(random.integer(0, 99)); };
    return {cost(), cost(), cost(), cost()};
  }
};

using Users = testing::Types<Case<PlainMinPlus>, TwoStateCosts>;
INSTANTIATE_TYPED_TEST_SUITE_P(User, SemiringSuite, Users);

}  // namespace semielim::test
