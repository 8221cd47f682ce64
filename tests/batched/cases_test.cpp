// Batches whose pivots are known: from reference LAPACK, or because they are easy to get wrong.

#include <gmock/gmock.h>

#include "support/batch.hpp"

extern "C" void dgetrf_(int const* m, int const* n, double* A, int const* lda, int* ipiv,
                        int* info);  // NOLINT

namespace semielim::test {
namespace {

using Matrix = Dense<double>;
using testing::HasSubstr;
using testing::ThrowsMessage;

textbook::Factors<double> lapack(Matrix const& A) {
  Matrix by_columns = textbook::apply(Op::transpose, A);
  Dense<int> ipiv(std::min(A.rows, A.columns), 1);
  int info = 0;
  dgetrf_(&A.rows, &A.columns, &by_columns(0, 0), &A.rows, &ipiv(0, 0), &info);
  return {textbook::apply(Op::transpose, by_columns), ipiv, info};
}

template <class Exec>
class BatchedCases : public testing::Test {
 protected:
  void expect_as_lapack(Matrices<double> const& A, double tolerance, Stacking stacking = Stacking::columns) {
    auto const factors = factored_batch<Exec>(A, stacking);
    for (std::size_t b = 0; b < A.size(); ++b) {
      auto const expected = lapack(A[b]);
      ASSERT_TRUE(same(factors[b].ipiv, expected.ipiv)) << "matrix " << b << " of order " << A[b].rows;
      ASSERT_EQ(factors[b].info, expected.info);
      ASSERT_TRUE(within(tolerance, factors[b].LU, expected.LU));
    }
  }

  Random random{5};
};

#ifdef KOKKOS_ENABLE_CUDA
using Spaces = testing::Types<Device, Host, OneThread>;
#else
using Spaces = testing::Types<Device, OneThread>;
#endif
TYPED_TEST_SUITE(BatchedCases, Spaces);

/// A in the top left corner of the identity, so that every kernel meets it.
template <class T>
Dense<T> embedded(Dense<T> const& A, int n) {
  n = std::max(n, A.rows);
  return tabulate(n, n, [&](int i, int j) { return i < A.rows && j < A.rows ? A(i, j) : T(i == j ? 1 : 0); });
}

constexpr std::array orders{2, 3, 4, 6, 11, 16, 19, 23, 32, 40, 90, 140};

TYPED_TEST(BatchedCases, RandomMatricesGetLapacksPivots) {
  for (int const n : orders) {
    this->expect_as_lapack(
        several(n < 50 ? 100 : 5, [&](int) { return this->random.template matrix<double>(n, n); }), 1e-9,
        after(Stacking::rows, n));
  }
}

/// Each row is a signed run of ones. Every entry stays 0 or ±1, so the arithmetic is exact and every step is
/// a tie.
TYPED_TEST(BatchedCases, TotallyUnimodularMatricesGetLapacksPivots) {
  auto const runs = [&](int n) {
    Matrix A(n, n);
    for (int i = 0; i < n; ++i) {
      int const a = this->random.integer(0, n - 1), b = this->random.integer(0, n - 1);
      double const sign = this->random.chance(0.5) ? 1 : -1;
      for (int j = std::min(a, b); j <= std::max(a, b); ++j) A(i, j) = sign;
    }
    return A;
  };
  for (int const n : orders)
    this->expect_as_lapack(several(n < 50 ? 50 : 5, [&](int) { return runs(n); }), 0);
}

TYPED_TEST(BatchedCases, MagnitudesThatDifferInTheLastBitAreToldApart) {
  for (int const n : orders) {
    this->expect_as_lapack(
        several(n,
                [&](int b) {
                  return tabulate(n, 1, [&](int i, int) { return i == b ? -std::nextafter(1.0, 2.0) : 1.0; });
                }),
        1e-15);
  }
}

TYPED_TEST(BatchedCases, KnownMatrices) {
  Matrices<double> const known{{{1, 2, 3}, {4, 5, 6}, {7, 8, 10}},
                               {{1e-20, 1}, {1, 1}},
                               {{0, 2}, {-3, 0}},
                               {{1, 2}, {-1, 3}},
                               Matrix(3, 3, 1),
                               {{1, 0, 2}, {3, 0, 4}, {5, 0, 7}},
                               {{1e-310, 1}, {5e-311, 3}}};
  std::vector<std::array<int, 3>> const pivots_and_info{{3, 3, 0}, {2, 2, 0}, {2, 2, 0}, {1, 2, 0},
                                                        {1, 2, 2}, {3, 2, 2}, {1, 2, 0}};
  for (int const n : orders) {
    auto const factors = factored_batch<TypeParam>(
        several(known.size(), [&](int b) { return embedded(known[b], n); }), Stacking::columns, n == 2);
    for (std::size_t b = 0; b < known.size(); ++b) {
      EXPECT_EQ((std::array{factors[b].ipiv(0, 0), factors[b].ipiv(1, 0), factors[b].info}),
                pivots_and_info[b])
          << b << " at order " << n;
      EXPECT_TRUE(std::isfinite(textbook::one_norm(factors[b].LU)));
    }
    EXPECT_NEAR(factors.back().LU(1, 0), 0.5, 1e-13);
    using T = Kokkos::complex<double>;
    Matrices<T> const complex{embedded(Dense<T>{{T(5), T(1)}, {T(3, 3), T(2)}}, n)};
    EXPECT_EQ(factored_batch<TypeParam>(complex, Stacking::rows)[0].ipiv(0, 0), 2);
  }
}

TYPED_TEST(BatchedCases, TheLastOfAnInterleavedBatchGetsTheSameBits) {
  Stack<double, TypeParam> LU(Matrices<double>(3, this->random.template matrix<double>(200, 200)),
                              Stacking::interleaved);
  Stack<double, TypeParam> X(Matrices<double>(3, Matrix(200, 1, 1)), Stacking::interleaved);
  auto ipiv = pivots_for<TypeParam>(LU.read(), Stacking::rows);
  auto info = ints<TypeParam>(3);
  batched::gesv(TypeParam(), LU.view(), ipiv.first_columns(), X.view(), info.contiguous());
  EXPECT_TRUE(same(X.read()[2], X.read()[0]));
}

TYPED_TEST(BatchedCases, ASingularMatrixKeepsItsRightHandSide) {
  for (int const n : orders) {
    auto A = several(9, [&](int) { return this->random.template matrix<double>(n, n); });
    for (int i = 0; i < n; ++i) A[5](i, n / 2) = 0;
    auto const B = several(9, [&](int) { return this->random.template matrix<double>(n, 2); });
    Stack<double, TypeParam> LU(A, Stacking::columns), X(B, after(Stacking::columns, n));
    auto ipiv = pivots_for<TypeParam>(A, Stacking::rows);
    auto info = ints<TypeParam>(9);
    batched::gesv(TypeParam(), LU.view(), ipiv.first_columns(), X.view(), info.contiguous());
    EXPECT_TRUE(same(info.read(), tabulate(9, 1, [&](int b, int) { return b == 5 ? n / 2 + 1 : 0; })));
    auto const solutions = X.read();
    EXPECT_TRUE(same(solutions[5], B[5]));
    for (int const b : {4, 6}) EXPECT_LT(solving_error(Op::none, A[b], solutions[b], B[b]), 30);
  }
}

TYPED_TEST(BatchedCases, APanelKeepsAnEarlierInfo) {
  for (int const n : orders) {
    Matrices<double> const A{Matrix(n, n, 1), Matrix(n, n, 1), embedded(Matrix{{2}}, n)};
    Stack<double, TypeParam> LU(A, Stacking::rows);
    auto ipiv = pivots_for<TypeParam>(A, Stacking::rows);
    Placed<int, TypeParam> info(Dense<int>{{0}, {7}, {3}});
    batched::panel(TypeParam(), LU.view(), ipiv.first_columns(), info.contiguous(), 2, 10);
    EXPECT_TRUE(same(info.read(), {{12}, {7}, {3}}));
    EXPECT_EQ(ipiv.read()[0](1, 0), 12);
  }
}

TYPED_TEST(BatchedCases, ABadSizeIsReportedAndItsMatrixLeftAlone) {
  for (int const n : {3, 20, 50}) {
    auto const A = several(3, [&](int) { return this->random.template matrix<double>(n, n); });
    Stack<double, TypeParam> LU(A, Stacking::columns);
    auto ipiv = pivots_for<TypeParam>(A, Stacking::rows);
    auto info = ints<TypeParam>(3);
    Placed<int, TypeParam> sizes(Dense<int>{{-1}, {n}, {n + 1}});
    batched::getrf(TypeParam(), LU.view(), ipiv.first_columns(), info.contiguous(), sizes.contiguous());
    EXPECT_TRUE(same(info.read(), {{bad_size}, {0}, {bad_size}}));
    for (int const b : {0, 2}) EXPECT_TRUE(same(LU.read()[b], A[b]));
  }
}

TYPED_TEST(BatchedCases, EmptyLongAndWideBatches) {
  EXPECT_TRUE(factored_batch<TypeParam>(Matrices<double>{}, Stacking::rows).empty());
  EXPECT_EQ(factored_batch<TypeParam>(Matrices<double>(3, Matrix(0, 0)), Stacking::rows)[2].info, 0);
  this->expect_as_lapack(several(70'001, [&](int) { return this->random.template matrix<double>(2, 2); }),
                         1e-9);
  for (int const n : {4, 7}) {
    this->expect_as_lapack(several(3000, [&](int) { return this->random.template matrix<double>(n, n); }),
                           1e-9);
  }
  for (int const n : {5, 40}) {
    auto const A = several(2, [&](int) { return this->random.template matrix<double>(n, n); });
    auto const B = several(2, [&](int) { return this->random.template matrix<double>(n, 1109); });
    Stack<double, TypeParam> LU(A, Stacking::columns), X(B, Stacking::columns);
    auto ipiv = pivots_for<TypeParam>(A, Stacking::rows);
    auto info = ints<TypeParam>(2);
    batched::gesv(TypeParam(), LU.view(), ipiv.first_columns(), X.view(), info.contiguous());
    EXPECT_LT(solving_error(Op::none, A[1], X.read()[1], B[1]), 30);
  }
}

TEST(BatchedViews, WrongExtentsAreNamed) {
  Kokkos::View<double***> const A("A", 5, 3, 3), wide("wide", 5, 3, 4);
  Kokkos::View<double**> const b("b", 5, 2);
  Kokkos::View<int**> const ipiv("ipiv", 5, 3), few("few", 5, 2);
  Kokkos::View<int*> const info("info", 5), four("four", 4);
  auto const refuses = [](char const* text) { return ThrowsMessage<std::invalid_argument>(HasSubstr(text)); };
  EXPECT_THAT([&] { batched::getrf(Device(), A, few, info); }, refuses("A is 5 x 3 x 3 and ipiv is 5 x 2"));
  EXPECT_THAT([&] { batched::getrf(Device(), A, ipiv, four); }, refuses("info is 4"));
  EXPECT_THAT([&] { batched::getrf(Device(), A, ipiv, info, four); }, refuses("sizes is 4"));
  EXPECT_THAT([&] { batched::gesv(Device(), A, ipiv, b, info); }, refuses("B is 5 x 2"));
  EXPECT_THAT([&] { batched::getri(Device(), wide, ipiv, A); }, refuses("must be square"));
  EXPECT_THAT([&] { batched::getri(Device(), A, ipiv, A); }, refuses("over the factors"));
  EXPECT_THAT([&] { batched::panel(Device(), A, ipiv, info, 4, 0); }, refuses("steps is 4"));
}

TEST(BatchedViews, AWarmCallNeitherAllocatesNorWaits) {
  static int events = 0;
  namespace tools = Kokkos::Tools::Experimental;
  for (int const n : {4, 50}) {
    Kokkos::View<double***> const A("A", 20, n, n);
    Kokkos::View<int**> const ipiv("ipiv", 20, n);
    Kokkos::View<int*> const info("info", 20);
    Device const exec;
    batched::getrf(exec, A, ipiv, info);
    tools::set_allocate_data_callback(
        [](Kokkos::Tools::SpaceHandle, char const*, void const*, std::uint64_t) { ++events; });
    if (!detail::runs_on_host<Device>)
      tools::set_begin_fence_callback([](char const*, std::uint32_t, std::uint64_t*) { ++events; });
    batched::getrf(exec, A, ipiv, info);
    tools::set_allocate_data_callback(nullptr);
    tools::set_begin_fence_callback(nullptr);
    EXPECT_EQ(events, 0);
  }
}

/// Two matrices that lie more than 2^31 entries apart. The memory between them is never touched.
TEST(LargeBatch, OffsetsPass2To31) {
  std::size_t const apart = (std::size_t{1} << 31) + 1000;
  for (int const n : {3, 40}) {
    Kokkos::View<float*> const memory(Kokkos::view_alloc(Kokkos::WithoutInitializing, "memory"),
                                      apart + n * n);
    auto const A = Random(1).matrix<float>(n, n);
    Kokkos::View<float const*, Kokkos::HostSpace> const given(&A(0, 0), n * n);
    for (std::size_t const first : {std::size_t{0}, apart}) {
      Kokkos::deep_copy(Kokkos::subview(memory, std::pair{first, first + n * n}), given);
    }
    auto ipiv = pivots_for<Device>(Matrices<float>(2, A), Stacking::rows);
    auto info = ints(2);
    Kokkos::View<float***, Kokkos::LayoutStride> const batch(memory.data(),
                                                             Kokkos::LayoutStride(2, apart, n, n, n, 1));
    batched::getrf(Device(), batch, ipiv.first_columns(), info.contiguous());
    EXPECT_TRUE(same(ipiv.read()[1], textbook::lu<plus_times<float>>(A).ipiv));
  }
}

/// Too large for any batched kernel on a GPU.
TEST(LargeBatch, SolvesOneMatrixAfterAnother) {
  Random random(8);
  for (int const n : {1100, 2060}) {
    auto const A = several(2, [&](int) { return random.matrix<double>(n, n); });
    auto const B = several(2, [&](int) { return random.matrix<double>(n, 1); });
    Stack<double> LU(A, Stacking::columns), X(B, Stacking::columns), Y(B, Stacking::rows);
    auto ipiv = pivots_for<Device>(A, Stacking::rows);
    auto info = ints(2);
    batched::gesv(Device(), LU.view(), ipiv.first_columns(), X.view(), info.contiguous());
    batched::getrs(Device(), Op::transpose, LU.view(), ipiv.first_columns(), Y.view());
    EXPECT_LT(solving_error(Op::none, A[1], X.read()[1], B[1]), 30);
    EXPECT_LT(solving_error(Op::transpose, A[1], Y.read()[1], B[1]), 30);
  }
}

}  // namespace
}  // namespace semielim::test
