#include <random>

#include "program.hpp"

namespace semielim::test {
namespace {

using namespace std::complex_literals;
using Values = std::vector<std::complex<double>>;

class Solve : public Program {
 protected:
  /// `form` ends the banner's `%%MatrixMarket matrix`.
  std::string matrix(std::string const& name, std::string const& form, std::string const& body) const {
    write(name, "%%MatrixMarket matrix " + form + " general\n" + body);
    return name;
  }

  /// [1 2 3; 4 5 6; 7 8 last]
  std::string counting_to(std::string const& last) const {
    return matrix("a.mtx", "array real", "3 3\n1\n4\n7\n2\n5\n8\n3\n6\n" + last);
  }

  void expect_x(Values const& expected, double tolerance = 1e-14) const {
    Values const x = entries_of("x.mtx");
    ASSERT_EQ(x.size(), expected.size());
    for (std::size_t i = 0; i < x.size(); ++i) EXPECT_LE(std::abs(x[i] - expected[i]), tolerance) << i;
  }
};

TEST_F(Solve, SolvesForEachColumn) {
  auto const b = matrix("b.mtx", "array real", "3 2\n4\n13\n22\n3\n6\n10\n");
  auto const result = summary({"solve", counting_to("10"), b, "-o", "x.mtx"});
  expect_x({2, 1, 0, 0, 0, 1});
  EXPECT_EQ(result["n"], 3);
  EXPECT_LT(result.at("backward_error").get<double>(), 1e-15);
  EXPECT_EQ(result.at("trusted_digits"), std::floor(-std::log10(result.at("error_bound").get<double>())));
  EXPECT_GE(result.at("trusted_digits"), 12);
  EXPECT_GE(result.at("seconds").get<double>(), 0);
}

TEST_F(Solve, WithNoRightHandSideTheSolutionIsAllOnes) {
  summary({"solve", counting_to("10"), "-o", "x.mtx"});
  expect_x({1, 1, 1});
}

TEST_F(Solve, RepeatedEntriesAreSummed) {
  summary({"solve", matrix("a.mtx", "coordinate real", "1 1 2\n1 1 1\n1 1 3\n"),
           matrix("b.mtx", "coordinate integer", "1 1 2\n1 1 5\n1 1 3\n"), "-o", "x.mtx"});
  expect_x({2});
}

TEST_F(Solve, IsComplexIfEitherSideIs) {
  auto const real = matrix("r.mtx", "array real", "2 2\n2\n0\n0\n4\n");
  auto const complex = matrix("c.mtx", "coordinate complex", "2 2 2\n1 1 1 0\n2 2 0 1\n");
  EXPECT_DOUBLE_EQ(summary({"solve", complex, real, "-o", "x.mtx"}).at("rcond"), 1);
  expect_x({2, 0, 0, -4i});
  summary({"solve", real, complex, "-o", "x.mtx"});
  expect_x({0.5, 0, 0, 0.25i});
}

TEST_F(Solve, ASingularMatrixHasNoAnswer) {
  expect_refusal(run({"solve", counting_to("9"), "-o", "x.mtx"}), 3, "singular");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Solve, PivotGrowthIsCured) {
  constexpr int n = 100;
  std::mt19937 random(4);
  Values x(n);
  for (auto& value : x) value = std::uniform_real_distribution(-1.0, 1.0)(random);
  std::ostringstream a;
  std::ostringstream b;
  b.precision(17);
  for (int i = 0; i < n; ++i) {
    long double sum = 0;
    for (int j = 0; j < n; ++j) {
      int const entry = j == i || j == n - 1 ? 1 : -static_cast<int>(j < i);
      a << i + 1 << ' ' << j + 1 << ' ' << entry << '\n';
      sum += entry * x[j].real();
    }
    b << sum << '\n';
  }
  summary({"solve", matrix("a.mtx", "coordinate real", "100 100 10000\n" + a.str()),
           matrix("b.mtx", "array real", "100 1\n" + b.str()), "-o", "x.mtx"});
  expect_x(x, 1e-12);
}

TEST_F(Solve, BadInputNamesItsLine) {
  auto const row = matrix("b.mtx", "array real", "1 3\n1\n2\n3\n");
  expect_refusal(run({"solve", row}), 2, "b.mtx:2: the matrix is 1 x 3");
  expect_refusal(run({"solve", counting_to("10"), row}), 2,
                 "b.mtx:2: the right-hand side is 1 x 3, but the matrix has 3 rows");
  expect_refusal(run({"solve", counting_to("nan")}), 2, "a.mtx:11: value \"nan\"");
  expect_refusal(run({"solve", matrix("a.mtx", "coordinate real", "1 1 2\n1 1 1e308\n1 1 1e308\n")}), 2,
                 "a.mtx: an entry, or a sum");
}

}  // namespace
}  // namespace semielim::test
