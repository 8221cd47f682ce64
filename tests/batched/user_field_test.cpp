// An exact field in batches: as a number, and as a user's struct that only the portable kernels take.

#include <gtest/gtest.h>

#include "support/batch.hpp"

namespace semielim::test {

using Modulo13 = prime_field<13>;

struct Boxed {
  unsigned value = 0;
  unsigned unused[2] = {};

  KOKKOS_FUNCTION operator unsigned() const { return value; }  // NOLINT(google-explicit-constructor)
};

struct BoxedModulo13 {
  using value_type = Boxed;
  KOKKOS_FUNCTION static Boxed zero() { return {0}; }
  KOKKOS_FUNCTION static Boxed one() { return {1}; }
  KOKKOS_FUNCTION static Boxed add(Boxed a, Boxed b) { return {Modulo13::add(a, b)}; }
  KOKKOS_FUNCTION static Boxed mul(Boxed a, Boxed b) { return {Modulo13::mul(a, b)}; }
  KOKKOS_FUNCTION static Boxed negate(Boxed a) { return {Modulo13::negate(a)}; }
  KOKKOS_FUNCTION static Boxed divide(Boxed a, Boxed b) { return {Modulo13::divide(a, b)}; }
  KOKKOS_FUNCTION static float magnitude(Boxed a) { return Modulo13::magnitude(a); }
};

namespace {

template <class F>
class BatchedUserField : public testing::Test {};
using Fields = testing::Types<Modulo13, BoxedModulo13>;
TYPED_TEST_SUITE(BatchedUserField, Fields);

TYPED_TEST(BatchedUserField, FactorsAndSolvesExactly) {
  using T = typename TypeParam::value_type;
  Random random(13);
  auto const residues = [&](int m, int n) {
    return several(30, [&](int) {
      return tabulate(m, n, [&](int, int) { return T{unsigned(random.integer(0, 12))}; });
    });
  };
  for (int const n : {1, 5, 14, 35, 70}) {
    auto const A = residues(n, n), B = residues(n, 3);
    Stack<T> LU(A, after(Stacking::columns, n)), X(B, Stacking::rows);
    auto ipiv = pivots_for<Device>(A, Stacking::rows);
    auto info = ints(A.size());
    batched::gesv<TypeParam>(Device(), LU.view(), ipiv.first_columns(), X.view(), info.contiguous());
    auto const factors = read_factors(LU, ipiv, info);
    auto const solutions = X.read();
    for (std::size_t b = 0; b < A.size(); ++b) {
      auto const expected = textbook::lu<TypeParam>(A[b]);
      ASSERT_EQ(factors[b].info, expected.info);
      ASSERT_TRUE(same(factors[b].ipiv, expected.ipiv));
      ASSERT_TRUE(same(factors[b].LU, expected.LU));
      ASSERT_TRUE(
          same(expected.info != 0 ? solutions[b] : textbook::product<TypeParam>(A[b], solutions[b]), B[b]));
    }
  }
}

}  // namespace
}  // namespace semielim::test
