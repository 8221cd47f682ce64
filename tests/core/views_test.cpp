// The public boundary: Kokkos's own View types, 64-bit offsets and wrong extents.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>

#include "support/lu.hpp"

namespace semielim::test {

using S = min_plus<float>;

Dense<float> lengths(int n) {
  Random random(41);
  return tabulate(n, n, [&](int, int) { return static_cast<float>(random.integer(1, 999)); });
}

template <class To, class From>
void assign(To const& to, From const& from) {
  Kokkos::parallel_for(
      "assign", Kokkos::RangePolicy<Device>(0, to.extent(0)), KOKKOS_LAMBDA(std::size_t i) {
        for (std::size_t j = 0; j < to.extent(1); ++j) to(i, j) = from(i, j);
      });
}

/// A closure and an LU in this square View give what they give in a plain column-major one.
template <class View>
void expect_same_results_in(View const& view) {
  int const n = view.extent(0);
  Placed<float> D(lengths(n));
  assign(view, D.view());
  closure<S>(Device(), view);
  assign(D.view(), view);
  EXPECT_TRUE(same(D.read(), textbook::closure<S>(lengths(n))));

  Random random(43);
  Dense<float> const A = random.matrix<float>(n, n), X = random.matrix<float>(n, 2);
  Placed<float> source(A), B(textbook::product<plus_times<float>>(A, X));
  Kokkos::View<int*> const ipiv("ipiv", n);
  assign(view, source.view());
  getrf(Device(), view, ipiv, Kokkos::View<int>("info"));
  getrs(Device(), Op::none, typename View::const_type(view), Kokkos::View<int const*>(ipiv), B.view());
  EXPECT_TRUE(within(1e-2, B.read(), X));
}

TEST(Views, OfEachKokkosLayoutAndTheirSubviews) {
  std::pair const rows(3, 73), columns(5, 75);
  Kokkos::View<float**, Kokkos::LayoutLeft> const left("left", 80, 80);
  Kokkos::View<float**, Kokkos::LayoutRight> const right("right", 80, 80);
  Kokkos::View<float***, Kokkos::LayoutRight> const stack("stack", 80, 80, 3);
  expect_same_results_in(left);
  expect_same_results_in(right);
  expect_same_results_in(Kokkos::subview(left, rows, columns));
  expect_same_results_in(Kokkos::subview(right, rows, columns));
  expect_same_results_in(Kokkos::subview(stack, rows, columns, 1));
}

TEST(Views, WithOffsetsPast32Bits) {
  std::size_t const n = 150, stride = 15'000'001;
  static_assert((n - 5) * stride > std::size_t(1) << 31);
  Kokkos::View<float*> span;
  try {
    // A host only backs the pages that are touched.
    span = Kokkos::View<float*>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "span"), n * stride);
  } catch (std::exception const&) {
    GTEST_SKIP() << "cannot reserve 9 GB";
  }
  using Strided = Kokkos::View<float**, Kokkos::LayoutStride>;
  expect_same_results_in(Strided(span.data(), Kokkos::LayoutStride(n, 1, n, stride)));
  expect_same_results_in(Strided(span.data(), Kokkos::LayoutStride(n, stride, n, 1)));
}

TEST(Views, WithWrongExtentsAreRefusedByName) {
  Device const exec;
  Kokkos::View<float**> const square("square", 3, 3), wide("wide", 3, 4), tall("tall", 5, 2);
  Kokkos::View<float*> const three("three", 3), five("five", 5);
  Kokkos::View<int*> const ipiv("ipiv", 3), two("two", 2);
  Kokkos::View<int> const info("info");
  std::vector<std::pair<std::function<void()>, char const*>> const calls{
      {[&] { multiply_add<S>(exec, wide, square, square); }, "3 x 4"},
      {[&] { multiply_add<S>(exec, square, square, wide); }, "3 x 4"},
      {[&] { multiply_add<S>(exec, square, five, three); }, "5 x 1"},
      {[&] { closure<S>(exec, wide); }, "3 x 4"},
      {[&] { closure<S>(exec, square, Kokkos::View<int>()); }, "info"},
      {[&] { factor<S>(exec, wide); }, "3 x 4"},
      {[&] { substitute<S>(exec, Side::left, square, tall); }, "5 x 2"},
      {[&] { substitute<S>(exec, Side::right, square, wide); }, "3 x 4"},
      {[&] { getrf(exec, wide, two, info); }, "ipiv"},
      {[&] { getrs(exec, Op::none, wide, ipiv, three); }, "3 x 4"},
      {[&] { getrs(exec, Op::none, square, ipiv, five); }, "5 x 1"},
      {[&] { getrs(exec, Op::none, square, two, three); }, "ipiv"},
      {[&] { invert(exec, wide, ipiv, info); }, "3 x 4"},
      {[&] { invert(exec, square, two, info); }, "ipiv"},
      {[&] { triangular_solve(exec, Side::left, Triangle::lower, Op::none, Diagonal::unit, square, tall); },
       "5 x 2"},
      {[&] { solve(exec, wide, three); }, "3 x 4"},
      {[&] { solve(exec, square, tall); }, "5 x 2"}};
  for (std::size_t i = 0; i < calls.size(); ++i) {
    EXPECT_THAT(calls[i].first,
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(calls[i].second)))
        << "call " << i;
  }
}

}  // namespace semielim::test
