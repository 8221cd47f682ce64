#include <cmath>
#include <cstring>
#include <random>

#include "program.hpp"

namespace semielim::test {
namespace {

class Apsp : public Program {
 protected:
  /// Runs on the text, and keeps the distances for d().
  nlohmann::json close(std::string const& text, Arguments options = {}) {
    options.insert(options.begin(), {"apsp", write("g.txt", text), "-o", "d.npy"});
    auto result = summary(options);
    n_ = result.at("vertices");
    distances_.resize(n_ * n_);
    std::string const bytes = read("d.npy").substr(128);
    EXPECT_EQ(bytes.size(), distances_.size() * sizeof(double));
    std::memcpy(distances_.data(), bytes.data(), std::min(bytes.size(), distances_.size() * sizeof(double)));
    return result;
  }

  /// Between vertices named a, b, c and so on.
  double d(char from, char to) const { return at(from - 'a', to - 'a'); }
  double at(std::size_t i, std::size_t j) const { return distances_.at(i * n_ + j); }

  Outcome run_on(std::string const& text, Arguments options = {}) const {
    write("g.txt", text);
    options.insert(options.begin(), {"apsp", "g.txt"});
    return run(options);
  }

 private:
  std::size_t n_ = 0;
  std::vector<double> distances_;
};

TEST_F(Apsp, AZeroWeightIsAnArc) {
  close("a b 0\nb c 2\na c 5\n");
  EXPECT_EQ(d('a', 'c'), 2);
  close("%%MatrixMarket matrix coordinate real general\n3 3 3\n1 2 0\n2 3 2\n1 3 5\n");
  EXPECT_EQ(at(0, 2), 2);
}

TEST_F(Apsp, NoWeightIsTooSmall) {
  close("a b 1e-9\nb c 1e-9\na c 1e-8\n");
  EXPECT_EQ(d('a', 'c'), 2e-9);
  close("a b 1e-300\nb c 2e-300\n");
  EXPECT_EQ(d('a', 'c'), 3e-300);
}

TEST_F(Apsp, ALoopCountsOnlyIfNegative) {
  close("a a 4\na b 1\n");
  EXPECT_EQ(d('a', 'a'), 0);
  expect_refusal(run_on("a a -1\na b 1\n"), 3, "a -> a is a negative cycle, of length -1");
}

TEST_F(Apsp, TheLightestParallelArcWins) {
  for (auto const* text : {"a b 3\na b 7\n", "a b 7\na b 3\n"}) {
    auto const result = close(text);
    EXPECT_EQ(d('a', 'b'), 3);
    EXPECT_EQ(result["arcs"], 1);
    EXPECT_EQ(result["parallel_arcs_merged"], 1);
  }
  auto const result = close("a b 7\nb a 3\n", {"--undirected"});
  EXPECT_EQ(d('a', 'b'), 3);
  EXPECT_EQ(result["arcs"], 2);
  EXPECT_EQ(result["parallel_arcs_merged"], 1);
}

TEST_F(Apsp, AnArcGoesOneWayUnlessSaidOtherwise) {
  EXPECT_EQ(close("a b 1\n")["reachable_pairs"], 1);
  EXPECT_EQ(d('b', 'a'), INFINITY);
  close("% sym posweighted\na b 1\n");
  EXPECT_EQ(d('b', 'a'), 1);
}

TEST_F(Apsp, InfinityIsNoArcAndNanIsAnError) {
  auto const result = close("a b inf\n");
  EXPECT_EQ(d('a', 'b'), INFINITY);
  EXPECT_EQ(result["reachable_pairs"], 0);
  EXPECT_TRUE(result.at("diameter").is_null());
  expect_refusal(run_on("a b 1\na b nan\n"), 2, "g.txt:2: weight \"nan\"");
}

TEST_F(Apsp, ANegativeArcMakesNoPathOutOfNone) {
  EXPECT_EQ(close("a b -5\nc c 0\n")["diameter"], -5);
  EXPECT_EQ(d('c', 'b'), INFINITY);
}

TEST_F(Apsp, LongDistancesNeitherWrapNorSaturate) {
  close("a b 2000000000\nb c 2000000000\n");
  EXPECT_EQ(d('a', 'c'), 4000000000);
  // Each type's infinity as a weight, and as a distance.
  for (std::int64_t const weight : {16383, 32766, 32767, 65535, 1073741822, 1073741823, 2147483647}) {
    close("a b " + std::to_string(weight) + "\nb c 1\n");
    EXPECT_EQ(d('a', 'b'), weight);
    EXPECT_EQ(d('a', 'c'), weight + 1);
  }
  expect_refusal(run_on("a b 1e308\nb c 1e308\n"), 2, "range of double precision");
}

TEST_F(Apsp, TheTypeIsTheNarrowestThatIsExact) {
  EXPECT_EQ(close("a b 1.5\nb c 2\n")["type"], "uint16");
  EXPECT_EQ(close("a b -1\nb c 40000\nc d 1\n")["type"], "int32");
  EXPECT_EQ(close("a b 2000000001\nb c 2\n")["type"], "double");
  // In double, the first sum would round and the distance would be 0 or 2.
  auto const wide =
      close("a c 9007199254740991\nc b 9007199254740990\nb d -9007199254740990\nd e -9007199254740990\n");
  EXPECT_EQ(wide["type"], "int64");
  EXPECT_EQ(d('a', 'e'), 1);
  auto const rounded = close("a b 1e-20\nb c 1\n");
  EXPECT_EQ(rounded["exact"], false);
  EXPECT_EQ(d('a', 'b'), 1e-20);
}

TEST_F(Apsp, TheTypeHoldsTheLongestChainOfComponents) {
  // The busiest vertex, a, sees nothing of the long chain.
  EXPECT_EQ(close("a b 1\na c 1\nd e 30000\ne f 30000\nf g 30000\n")["type"], "int32");
  EXPECT_EQ(d('d', 'g'), 90000);
}

TEST_F(Apsp, ANegativeCycleIsPrinted) {
  expect_refusal(run_on("a b 1\nc d -2\nd c 1\n"), 3, "c -> d -> c is a negative cycle, of length -1");
  Outcome const outcome = run_on("a d 0.5\nd c 0.1\nc b 0.1\nb d -0.3\n", {"--json", "-o", "d.csv"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(nlohmann::json::parse(outcome.out),
            nlohmann::json::parse(R"({"negative_cycle": ["b", "d", "c"], "length": -0.1})"));
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Apsp, ANegativeEdgeIsACycleAndTheMessageSaysWhy) {
  expect_refusal(run_on("a b -1\n", {"--undirected"}), 3,
                 "a -> b -> a is a negative cycle, of length -2, because the graph is undirected");
}

TEST_F(Apsp, DecimalsAreSummedExactly) {
  EXPECT_EQ(close("a b 0.1\nb c 0.7\nc a -0.8\n")["exact"], true);
  EXPECT_EQ(d('a', 'c'), 0.8);
}

TEST_F(Apsp, RoundingIsNotCalledANegativeCycle) {
  expect_refusal(run_on("a b 0.1\nb c 0.7\nc a -0.8\nd e 1e-20\n"), 2, "too near length 0");
  expect_refusal(run_on("a b 0.1\nb c 0.7\nc a -0.9\nd e 1e-20\n"), 3, "a -> b -> c -> a");
}

TEST_F(Apsp, NamesArePrintedAsTyped) {
  EXPECT_EQ(close("007 7\nNA\tZürich\n\"Washington, DC\" \t 1000000000000000000\n")["vertices"], 6);
  EXPECT_EQ(read("d.npy.vertices.txt"), "007\n1000000000000000000\n7\nNA\nWashington, DC\nZürich\n");
}

TEST_F(Apsp, RandomGraphsAgreeWithTheTripleLoop) {
  constexpr int n = 70;
  constexpr std::int64_t none = std::int64_t{1} << 61;
  std::mt19937_64 random(3);
  // Weights in hundredths. Shifting them by a potential makes some negative, and no cycle.
  for (auto const& [largest, shift] : {std::pair<std::int64_t, std::int64_t>{9, 1},
                                       {9000, 1},
                                       {900, 900},
                                       {std::int64_t{1} << 40, 1 << 30}}) {
    std::vector<std::int64_t> potential(n);
    for (auto& p : potential) p = static_cast<std::int64_t>(random() % shift);
    std::vector expected(n, std::vector<std::int64_t>(n, none));
    std::string text = "p sp 70 140\n";
    for (int arc = 0; arc < 2 * n; ++arc) {
      auto const i = random() % n;
      auto const j = random() % n;
      auto const weight = static_cast<std::int64_t>(random() % largest) + potential[i] - potential[j];
      expected[i][j] = std::min(expected[i][j], weight);
      text +=
          "a " + std::to_string(i + 1) + " " + std::to_string(j + 1) + " " + std::to_string(weight) + "e-2\n";
    }
    for (int k = 0; k < n; ++k) {
      expected[k][k] = 0;
      for (auto& row : expected) {
        for (int j = 0; j < n; ++j) {
          if (row[k] != none && expected[k][j] != none) row[j] = std::min(row[j], row[k] + expected[k][j]);
        }
      }
    }
    close(text);
    for (int entry = 0; entry < n * n; ++entry) {
      auto const hundredths = expected[entry / n][entry % n];
      ASSERT_EQ(at(entry / n, entry % n),
                hundredths == none ? HUGE_VAL : static_cast<double>(hundredths) / 100);
    }
  }
}

}  // namespace
}  // namespace semielim::test
