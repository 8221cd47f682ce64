#include "paths/reference.hpp"

#if __has_include(<KokkosSparse_CrsMatrix.hpp>)
#include <KokkosSparse_CrsMatrix.hpp>
#endif

namespace semielim::test {

/// x ↦ scale · x + shift, as matrices [scale shift; 0 rest]: a struct, with a ⊗ that does not commute and a ⊕
/// that is not idempotent.
struct Affine {
  struct value_type {
    unsigned scale, shift, rest;
    friend bool operator==(value_type const&, value_type const&) = default;
  };
  using T = value_type;
  KOKKOS_FUNCTION static T zero() { return {0, 0, 0}; }
  KOKKOS_FUNCTION static T one() { return {1, 0, 1}; }
  KOKKOS_FUNCTION static T add(T a, T b) { return {a.scale + b.scale, a.shift + b.shift, a.rest + b.rest}; }
  KOKKOS_FUNCTION static T mul(T a, T b) {
    return {a.scale * b.scale, a.scale * b.shift + a.shift * b.rest, a.rest * b.rest};
  }
  /// Modulo 2^32, the powers of a matrix of even numbers vanish from the 32nd on.
  KOKKOS_FUNCTION static T star(T a) {
    T sum = one();
    for (int power = 1; power < 32; ++power) sum = add(one(), mul(a, sum));
    return sum;
  }
};

namespace {

using Integers = min_plus<std::int32_t>;

std::vector<int> every(int n) {
  std::vector<int> vertices(n);
  std::iota(vertices.begin(), vertices.end(), 0);
  return vertices;
}

template <class S, class T = typename S::value_type>
Dense<T> rows_of(sparse_factorization<S, Device> const& factors, int n) {
  Placed<T> X(Dense<T>(n, n), after(Layout::left, n));
  factors.solve(every(n), X.view());
  return X.read();
}

TEST(SparseFactorization, TakesAUsersSemiring) {
  Random random(97);
  auto const even = [&] { return 2U * random.integer(0, 1000); };
  for (int const n : {20, 33, 90}) {
    auto const g =
        random_graph(random, n, n != 33, [&](int, int) { return Affine::T{even(), even(), even()}; });
    ASSERT_TRUE(same(rows_of(sparse_factorization<Affine>(Device(), g), n), bellman_ford<Affine>(g))) << n;
  }
}

TEST(SparseFactorization, RefactorsWithNegativeWeightsAndClosedArcs) {
  Random random(101);
  for (int const n : {1, 6, 70, 200}) {
    auto g = random_graph(random, n, true, [&](int, int) { return random.integer(0, 9); });
    sparse_factorization<Integers> factors(Device(), g);
    ASSERT_TRUE(same(rows_of(factors, n), bellman_ford<Integers>(g)));
    std::vector<int> weights;
    weights.reserve(g.arcs.size());
    for (auto& [from, to, weight] : g.arcs)
      weights.push_back(weight = random.chance(0.1) ? Integers::zero() : weight + from % 7 - to % 7);
    factors.refactor(weights);
    ASSERT_TRUE(same(rows_of(factors, n), bellman_ford<Integers>(g)));
  }
}

TEST(SparseFactorization, ReportsASumThatSaturatesBehindANegativeArc) {
  graph<std::int32_t> g{12, {{5, 0, -500'000'000}}};
  for (int v = 0; v < 4; ++v) g.arcs.push_back({v, v + 1, 300'000'000});
  // A clique that keeps 0, 4 and 5 for last, so that the chain from 0 to 4 becomes one entry of the factor.
  for (int from = 6; from < 12; ++from) {
    for (int const to : {0, 4, 5, 6, 7, 8, 9, 10, 11}) g.arcs.push_back({from, to, 1});
  }
  Placed<int> row(Dense<int>(1, 12));
  EXPECT_THROW(sparse_factorization<Integers>(Device(), g).solve(std::vector{5}, row.view()), no_closure);
}

TEST(SparseFactorization, ReportsWhatHasNoAnswer) {
  using Graph = graph<std::int32_t>;
  EXPECT_THROW(sparse_factorization<Integers>(Device(), Graph{2, {{0, 1, -2}, {1, 0, 1}}}), no_closure);
  Graph chain{6};
  for (int v = 0; v < 5; ++v) chain.arcs.push_back({v, v + 1, 500'000'000});
  sparse_factorization<Integers> factors(Device(), chain);
  EXPECT_THROW(rows_of(factors, 6), no_closure);
  EXPECT_THROW(factors.refactor(std::vector{1, 2}), std::invalid_argument);
}

// A device substitutes by levels. This runs that code on any back end.
TEST(SparseFactorization, LevelsAgreeWithSweeps) {
  using namespace detail::sparse;
  Random random(103);
  auto g = random_graph(random, 90, true, [&](int, int) { return random.integer(0, 99); });
  g.uncrossable.clear();
  Wiring const wiring = wire(g, [](auto const&) { return true; });
  std::vector<int> weights(wiring.origins.size(), Integers::zero());
  for (int a = 0; a < wiring.origins.size(); ++a) {
    for (int const origin : wiring.origins[a]) weights[a] = std::min(weights[a], g.arcs[origin].weight);
  }
  Factor<Integers> const factor({}, std::make_shared<Structure>(wiring.pattern, order(wiring.pattern)),
                                weights.data(), Pruning::beaten);
  Placed<int> X(Dense<int>(90, 90));
  rows_by_levels(Device(), LevelledFactor<Integers, Device>(Device(), factor), 90, every(90),
                 detail::matrix_ref(X.view()));
  EXPECT_TRUE(same(X.read(), bellman_ford<Integers>(g)));
}

TEST(InsertArc, KeepsAClosureUpToDate) {
  Random random(107);
  for (int const n : {2, 9, 60, 61, 62}) {
    auto const weight = [&](int from, int to) { return random.integer(0, 30) + from % 5 - to % 5; };
    auto g = random_graph(random, n, true, weight);
    Placed<int> D(bellman_ford<Integers>(g), after(Layout::left, n));
    for (int turn = 0; turn < 12; ++turn) {
      int const from = random.integer(0, n - 1);
      int const to = random.integer(0, n - 1);
      g.arcs.push_back({from, to, weight(from, to)});
      insert_arc<Integers>(Device(), D.view(), g.arcs.back(), g.uncrossable);
    }
    ASSERT_TRUE(same(D.read(), bellman_ford<Integers>(g))) << n;
  }
}

TEST(InsertArc, LeavesTheClosureAloneIfItHasNoAnswer) {
  Dense<double> const before{{0, 3}, {inf, 0}};
  Placed<double> D(before);
  EXPECT_THROW(insert_arc<min_plus<double>>(Device(), D.view(), {1, 0, -4}), no_closure);
  EXPECT_THROW(insert_arc<min_plus<double>>(Device(), D.view(), {2, 0, 1}), std::invalid_argument);
  EXPECT_TRUE(same(D.read(), before));
}

#if __has_include(<KokkosSparse_CrsMatrix.hpp>)
template <class Values, class First, class Columns>
auto crs_matrix(int n, Values const& values, First const& first, Columns const& columns) {
  return KokkosSparse::CrsMatrix<double, int, Device, void, int>("A", n, n, values.size(), values, first,
                                                                 columns);
}
#else
/// The members of a KokkosSparse::CrsMatrix that are read.
struct Crs {
  using non_const_value_type = double;
  int numRows() const { return n; }  // NOLINT(readability-identifier-naming)
  int numCols() const { return n; }  // NOLINT(readability-identifier-naming)
  int n;
  Kokkos::View<double*> values;
  struct {
    Kokkos::View<int const*> row_map;
    Kokkos::View<int*> entries;
  } graph;
};

template <class Values, class First, class Columns>
Crs crs_matrix(int n, Values const& values, First const& first, Columns const& columns) {
  return {n, values, {first, columns}};
}
#endif

TEST(Graph, ComesFromMatrices) {
  Dense<double> const expected{{0, 0, 2}, {inf, 0, 2}, {inf, inf, 0}};
  for (Layout const layout : layouts) {
    Placed<double> A({{-1, 0, 5}, {-1, -1, 2}, {-1, -1, -1}}, layout);
    EXPECT_TRUE(same(values_of(graph_from_dense(A.view(), -1), Method::automatic), expected));
  }
  Placed<double> values({{0}, {5}, {2}});
  Placed<int> first({{0}, {2}, {3}, {3}}), columns({{1}, {2}, {2}});
  auto const g = graph_from_crs(crs_matrix(3, values.contiguous(), first.contiguous(), columns.contiguous()));
  EXPECT_TRUE(same(values_of(g, Method::automatic), expected));
}

}  // namespace
}  // namespace semielim::test
