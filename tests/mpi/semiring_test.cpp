// Products and closures, against the textbook's loops.

#include <gmock/gmock.h>

#include "support.hpp"

namespace semielim::test {

/// The shortest path's length, and its first arc: a struct, and a ⊗ that does not commute.
struct Route {
  int length;
  int first_arc;
  friend bool operator==(Route, Route) = default;
};

struct FirstArc {
  using value_type = Route;
  static constexpr int far = 1 << 20;
  KOKKOS_FUNCTION static Route zero() { return {far, 0}; }
  KOKKOS_FUNCTION static Route one() { return {0, 0}; }
  KOKKOS_FUNCTION static Route star(Route /*a*/) { return one(); }
  KOKKOS_FUNCTION static Route add(Route a, Route b) {
    return b.length < a.length || (b.length == a.length && b.first_arc < a.first_arc) ? b : a;
  }
  KOKKOS_FUNCTION static Route mul(Route a, Route b) {
    if (a.length == far || b.length == far) return zero();
    return {a.length + b.length, a.length == 0 ? b.first_arc : a.first_arc};
  }
};

namespace {

template <class S, class T = typename S::value_type>
Dense<T> arcs(int rows, int columns, Random& random, double density = 0.5) {
  return tabulate(rows, columns, [&](int i, int j) -> T {
    if (!random.chance(density)) return S::zero();
    if constexpr (std::is_same_v<T, Route>) {
      return {random.integer(1, 9), random.integer(1, 999)};
    } else {
      return random.integer(0, 30) + 4 * (i % 5 - j % 5);  // Negative arcs, but no negative cycle.
    }
  });
}

template <class S>
void check_products() {
  using T = typename S::value_type;
  on_each_layout([](mpi::grid const& ranks, mpi::layout layout) {
    Random random(1);
    for (auto const [m, k, n] : {std::array{31, 43, 26}, {2, 1, 3}, {3, 0, 2}}) {
      Dense<T> const a = arcs<S>(m, k, random), b = arcs<S>(k, n, random), c = arcs<S>(m, n, random);
      Wrapped<T> A(a, ranks, layout), B(b, ranks, layout, Layout::right);
      for (auto const method : {mpi::Product::summa, mpi::Product::ring, mpi::Product::cannon}) {
        Wrapped<T> C(c, ranks, layout);
        auto const multiply = [&] { mpi::multiply_add<S>(Device(), A.matrix, B.matrix, C.matrix, method); };
        if ((method == mpi::Product::ring && std::min(ranks.rows(), ranks.columns()) > 1) ||
            (method == mpi::Product::cannon && ranks.rows() != ranks.columns())) {
          EXPECT_THAT(thrown<std::invalid_argument>(multiply), testing::HasSubstr("SUMMA takes any"));
          continue;
        }
        multiply();
        EXPECT_TRUE(same(C.whole(), textbook::multiply_add<S>(a, b, c))) << static_cast<int>(method);
      }
      Dense<T> const x = arcs<S>(k, 1, random), y = arcs<S>(m, 1, random);
      Wrapped<T> X(x, ranks, mpi::layout::cyclic()), Y(y, ranks, layout);
      mpi::multiply_vector<S>(Device(), A.matrix, X.matrix, Y.matrix);
      EXPECT_TRUE(same(Y.whole(), textbook::multiply_add<S>(a, x, y)));
    }
  });
}

TEST(Products, CountEveryTermOnce) { check_products<plus_times<double>>(); }
TEST(Products, KeepTheOrderOfFactors) { check_products<FirstArc>(); }

TEST(Products, TakeFactorsOnOtherGrids) {
  using S = min_plus<double>;
  Random random(2);
  // More steps than SUMMA broadcasts at a time, and more rows than a host updates between polls.
  auto const a = arcs<S>(800, 1100, random), b = arcs<S>(1100, 5, random), c = arcs<S>(800, 5, random);
  auto const expected = textbook::multiply_add<S>(a, b, c);
  Wrapped<double> A(a, mpi::grid(MPI_COMM_WORLD), {}),
      B(b, mpi::grid(MPI_COMM_WORLD, world_size(), 1), {3, 1});
  on_each_grid([&](mpi::grid const& ranks) {
    Wrapped<double> C(c, ranks, {9, 2}), Y(c, ranks, {9, 2});
    mpi::multiply_add<S>(Device(), A.matrix, B.matrix, C.matrix);
    EXPECT_TRUE(same(C.whole(), expected));
    mpi::multiply_vector<S>(Device(), A.matrix, B.matrix, Y.matrix);
    EXPECT_TRUE(same(Y.whole(), expected));
  });
}

template <class S>
void check_closures() {
  Random random(3);
  for (int const n : {0, 1, 3, 53}) {
    auto const graph = arcs<S>(n, n, random, 0.06);
    auto const expected = textbook::closure<S>(graph);
    on_each_layout([&](mpi::grid const& ranks, mpi::layout layout) {
      Wrapped D(graph, ranks, layout, layout.row_block == 7 ? Layout::padded_right : Layout::padded_left);
      mpi::closure<S>(Device(), D.matrix);
      EXPECT_TRUE(same(D.whole(), expected)) << "n = " << n;
    });
  }
}

TEST(Closure, OfDoubles) { check_closures<min_plus<double>>(); }
TEST(Closure, OfIntegers) { check_closures<min_plus<int>>(); }
TEST(Closure, OfAUsersSemiring) { check_closures<FirstArc>(); }

template <class T>
void expect_as_on_one_process(Dense<T> const& graph, int expected_info) {
  Placed<T> alone(graph);
  auto alone_info = ints();
  closure<min_plus<T>>(Device(), alone.view(), alone_info.scalar());
  EXPECT_EQ(alone_info.read()(0, 0), expected_info);
  on_each_grid([&](mpi::grid const& ranks) {
    Wrapped<T> D(graph, ranks, graph.rows > 100 ? mpi::layout::blocked() : mpi::layout::block_cyclic(4));
    int info = -9;
    mpi::closure<min_plus<T>>(Device(), D.matrix, info);
    EXPECT_EQ(info, expected_info);
    if (expected_info == closure_overflow) return;
    EXPECT_TRUE(same(D.whole(), alone.read()));
  });
}

template <class T>
Dense<T> graph_of(std::initializer_list<std::tuple<int, int, T>> arcs) {
  Dense<T> graph(21, 21, min_plus<T>::zero());
  for (auto const& [from, to, weight] : arcs) graph(from, to) = weight;
  return graph;
}

TEST(Closure, ReportsAsOnOneProcess) {
  Random random(4);
  expect_as_on_one_process(arcs<min_plus<double>>(301, 301, random, 0.02), 0);
  expect_as_on_one_process(graph_of<double>({{0, 5, 1}, {9, 18, -2}, {18, 9, 1}, {20, 20, -1}}), 19);
  expect_as_on_one_process(graph_of<double>({{0, 5, 1}, {17, 6, NAN}}), closure_nan);
  expect_as_on_one_process(graph_of<int>({{1, 10, 700'000'000}, {10, 20, 700'000'000}}), closure_overflow);
  expect_as_on_one_process(graph_of<int>({{1, 10, 700'000'000}, {10, 20, 7}}), 0);

  Wrapped<int> D(graph_of<int>({{2, 13, -2}, {13, 2, 1}}), mpi::grid(MPI_COMM_WORLD), mpi::layout::cyclic());
  EXPECT_THAT(thrown<no_closure>([&] { mpi::closure<min_plus<int>>(Device(), D.matrix); }),
              testing::HasSubstr("vertex 13"));
}

}  // namespace
}  // namespace semielim::test
