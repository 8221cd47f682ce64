#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <vector>

#include <semielim/algebra/bottleneck.hpp>
#include <semielim/algebra/max_times.hpp>
#include <semielim/algebra/or_and.hpp>
#include <semielim/algebra/plus_times.hpp>
#include <semielim/algebra/tropical.hpp>

#include "support/dense.hpp"

namespace semielim::test {
namespace {

using Kokkos::complex;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t, std::uint16_t, std::uint32_t, std::uint64_t,
    std::uint8_t;

// Samples are small integers or their quarters, whose sums and products of three are exact in every type.
template <class S, class T = typename S::value_type>
T sample(Random& random) {
  if constexpr (std::is_same_v<T, bool>) {
    return random.chance(0.5);
  } else if constexpr (Complex<T>) {
    return T(random.integer(-8, 8), random.integer(-8, 8)) / Real<T>(4);
  } else {
    bool const takes_negatives = static_cast<double>(S::mul(static_cast<T>(-1), S::one())) < 0;
    T const value = static_cast<T>(random.integer(takes_negatives ? -15 : 0, 15));
    return std::is_floating_point_v<T> ? value / 4 : value;
  }
}

/// The identities, the value of a divergent star where there is one, and seeded samples.
template <class S, class T = typename S::value_type>
std::vector<T> values() {
  Random random(1);
  std::vector<T> result{S::zero(), S::one()};
  for (int count = 0; count < 24; ++count) result.push_back(sample<S>(random));
  if constexpr (detail::HasUnbounded<S>) {
    auto const divergent =
        std::find_if(result.begin(), result.end(), [](T a) { return S::unbounded(S::star(a)); });
    if (divergent != result.end()) result.push_back(S::star(*divergent));
  }
  return result;
}

/// Collects the first law that fails. One assertion per type keeps this file quick to compile.
class Verdict {
 public:
  template <class... T>
  void require(bool holds, char const* law, T const&... operands) {
    if (!holds && failure_.empty())
      failure_ = (std::string(law) + " fails for") + ((" " + testing::PrintToString(operands)) + ...);
  }
  std::string const& failure() const { return failure_; }

 private:
  std::string failure_;
};

template <class S, class T = typename S::value_type>
void check_operations(Verdict& verdict, std::vector<T> const& all) {
  for (T const a : all) {
    verdict.require(S::add(a, S::zero()) == a, "a ⊕ 0 = a", a);
    verdict.require(S::mul(a, S::one()) == a && S::mul(S::one(), a) == a, "a ⊗ 1 = 1 ⊗ a = a", a);
    verdict.require(S::mul(a, S::zero()) == S::zero() && S::mul(S::zero(), a) == S::zero(),
                    "a ⊗ 0 = 0 ⊗ a = 0", a);
    for (T const b : all) {
      verdict.require(S::add(a, b) == S::add(b, a), "⊕ commutes", a, b);
      verdict.require(!S::commutative || S::mul(a, b) == S::mul(b, a), "the hint that ⊗ commutes", a, b);
      for (T const c : all) {
        verdict.require(S::add(S::add(a, b), c) == S::add(a, S::add(b, c)), "⊕ associates", a, b, c);
        verdict.require(S::mul(S::mul(a, b), c) == S::mul(a, S::mul(b, c)), "⊗ associates", a, b, c);
        verdict.require(S::mul(a, S::add(b, c)) == S::add(S::mul(a, b), S::mul(a, c)), "left distribution", a,
                        b, c);
        verdict.require(S::mul(S::add(a, b), c) == S::add(S::mul(a, c), S::mul(b, c)), "right distribution",
                        a, b, c);
        verdict.require(detail::update<S>(c, a, b) == S::add(c, S::mul(a, b)), "the multiply_add hint", a, b,
                        c);
      }
    }
  }
}

template <class S, class T = typename S::value_type>
void check_star(Verdict& verdict, std::vector<T> const& all) {
  for (T const a : all) {
    T const star = S::star(a);
    T const unrolled = S::add(S::one(), S::mul(a, star));
    bool holds = unrolled == star;
    if constexpr (detail::HasUnbounded<S>) {
      if (S::unbounded(star)) {
        holds = S::unbounded(unrolled);
        verdict.require(S::mul(S::zero(), star) == S::zero() && S::mul(star, S::zero()) == S::zero(),
                        "0 ⊗ a* = 0", a);
      } else if constexpr (std::is_floating_point_v<Real<T>>) {
        holds = size_of(unrolled - star) <= 4 * std::numeric_limits<Real<T>>::epsilon() * size_of(star);
      }
    }
    verdict.require(holds, "a* = 1 ⊕ a ⊗ a*", a);
  }
}

/// `Fast` gives the results of S on these values.
template <class S, class Fast, class T = typename S::value_type>
void check_agreement(Verdict& verdict, std::vector<T> const& all) {
  verdict.require(T(Fast::zero()) == S::zero() && T(Fast::one()) == S::one(), "the same identities",
                  S::zero());
  for (T const a : all) {
    verdict.require(T(Fast::star(a)) == S::star(a), "the same star", a);
    for (T const b : all) {
      for (T const c : all) {
        verdict.require(T(detail::update<Fast>(c, a, b)) == S::add(c, S::mul(a, b)), "the same c ⊕ a⊗b", a, b,
                        c);
      }
    }
  }
}

template <class S>
std::string first_broken_law() {
  static_assert(ClosedSemiring<S>);
  Verdict verdict;
  auto all = values<S>();
  check_operations<S>(verdict, all);
  check_star<detail::Closed<S>>(verdict, all);
  if constexpr (requires { typename S::stored_as; }) check_agreement<S, typename S::stored_as>(verdict, all);
  if constexpr (detail::HasRestriction<S>) {
    std::erase_if(all, [](auto a) { return !S::restricted::contains(a); });
    verdict.require(all.size() > 5, "the restriction is not trivial", all.size());
    check_agreement<S, typename S::restricted>(verdict, all);
  }
  return verdict.failure();
}

/// One result for each type, in their order.
template <template <class> class S, class... T>
void expect_laws() {
  std::vector<std::string> const failures{first_broken_law<S<T>>()...};
  EXPECT_EQ(failures, std::vector<std::string>(sizeof...(T)));
}

template <template <class> class S>
void expect_laws_for_signed_types() {
  expect_laws<S, float, double, int8_t, int16_t, int32_t, int64_t>();
}

template <template <class> class S>
void expect_laws_for_real_types() {
  expect_laws_for_signed_types<S>();
  expect_laws<S, uint8_t, uint16_t, uint32_t, uint64_t>();
}

TEST(Laws, MinPlus) { expect_laws_for_real_types<min_plus>(); }
TEST(Laws, MaxPlus) { expect_laws_for_signed_types<max_plus>(); }
TEST(Laws, MaxMin) { expect_laws_for_real_types<max_min>(); }
TEST(Laws, MinMax) { expect_laws_for_real_types<min_max>(); }
TEST(Laws, MaxTimes) { expect_laws<max_times, float, double>(); }
TEST(Laws, OrAnd) { EXPECT_EQ(first_broken_law<or_and>(), ""); }

TEST(Laws, PlusTimes) {
  expect_laws_for_real_types<plus_times>();
  expect_laws<plus_times, complex<float>, complex<double>>();
}

TEST(Laws, AnIntegerPastInfinityIsNoArc) {
  using S = min_plus<int>;
  int const huge = std::numeric_limits<int>::max();
  EXPECT_EQ(S::mul(huge, -5), S::zero());
  EXPECT_EQ(S::mul(huge, huge), S::zero());
  EXPECT_EQ(min_plus<uint8_t>::mul(255, 255), min_plus<uint8_t>::zero());
}

TEST(Laws, ComplexDivisionDoesNotOverflowOnTheWay) {
  using T = complex<double>;
  EXPECT_EQ(plus_times<T>::divide(T(0x1p1000, 0x1p1000), T(0, 0x1p1000)), T(1, -1));
  EXPECT_EQ(plus_times<T>::divide(T(0x1p-1000, 0), T(0x1p-1000, 0x1p-1000)), T(0.5, -0.5));
}

}  // namespace
}  // namespace semielim::test
