// Calls from several host threads at once, each on data of its own.

#include "support/at_once.hpp"
#include "support/lu.hpp"

namespace semielim::test {
namespace {

template <class Exec>
class ManyThreads : public testing::Test {
 protected:
  /// Large enough that a call would start threads of its own, and that a device solves it.
  static constexpr int n = 270;
};
using Spaces =
    std::conditional_t<detail::runs_on_host<Device>, testing::Types<Host>, testing::Types<Host, Device>>;
TYPED_TEST_SUITE(ManyThreads, Spaces);

TYPED_TEST(ManyThreads, Closure) {
  expect_the_same_at_once([](int seed) {
    Random random(seed);
    int const n = TestFixture::n;
    Placed<double, TypeParam> D(tabulate(n, n, [&](int, int) -> double { return random.integer(1, 999); }));
    closure<min_plus<double>>(TypeParam(), D.view());
    return D.read();
  });
}

TYPED_TEST(ManyThreads, Inverse) {
  expect_the_same_at_once([](int seed) {
    Placed<double, TypeParam> A(Random(seed).matrix<double>(TestFixture::n, TestFixture::n));
    auto ipiv = ints<TypeParam>(TestFixture::n);
    auto info = ints<TypeParam>();
    getrf(TypeParam(), A.view(), ipiv.contiguous(), info.scalar());
    getri(TypeParam(), A.view(), ipiv.contiguous());
    return A.read();
  });
}

TYPED_TEST(ManyThreads, Solve) {
  expect_the_same_at_once([](int seed) {
    Random random(seed);
    int const n = TestFixture::n;
    Placed<double, TypeParam> A(random.matrix<double>(n, n)), b(random.matrix<double>(n, 1));
    Dense<double> x(n, 1);
    detail::download(TypeParam(), solve(TypeParam(), A.view(), b.first_column()).x, &x(0, 0));
    return x;
  });
}

TYPED_TEST(ManyThreads, Batches) {
  expect_the_same_at_once([](int seed) {
    using Memory = typename TypeParam::memory_space;
    int const count = 500;
    int const n = 6;
    Placed<double, TypeParam> A(Random(seed).matrix<double>(count * n * n, 1));
    auto ipiv = ints<TypeParam>(count * n);
    auto info = ints<TypeParam>(count);
    batched::getrf(TypeParam(), Kokkos::View<double***, Memory>(A.view().data(), count, n, n),
                   Kokkos::View<int**, Memory>(ipiv.view().data(), count, n), info.contiguous());
    return A.read();
  });
}

}  // namespace
}  // namespace semielim::test
