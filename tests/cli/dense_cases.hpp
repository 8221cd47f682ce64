#pragma once

// Adjacency matrices with too many arcs to be read as a list, and a comparison of two runs on one of them.

#include <cmath>
#include <functional>
#include <random>

#include <semielim/io/npy.hpp>

#include "program.hpp"

namespace semielim::test {

inline std::string npy_bytes(std::size_t rows, std::vector<double> const& entries, bool by_columns = false) {
  return io::format_npy_header({io::npy_dtype(false), rows, entries.size() / rows, by_columns}) +
         std::string(reinterpret_cast<char const*>(entries.data()), entries.size() * sizeof(double));
}

struct DenseCase {
  std::string file;
  std::string bytes;
  Arguments options;
  int status = 0;
  std::string type{};  ///< of the closure, if there is an answer
};

/// entry(u, v, dice) gets a random number below 100.
inline std::string dense_file(std::function<double(int, int, int)> const& entry, bool as_text = false) {
  constexpr int n = 157;
  std::mt19937 random(7);
  std::vector<double> entries;
  std::string text;
  for (int k = 0; k < n * n; ++k) {
    entries.push_back(entry(k / n, k % n, static_cast<int>(random() % 100)));
    if (as_text) text += std::to_string(entries.back()) + (k % n == n - 1 ? "\n" : ",");
  }
  return as_text ? text : npy_bytes(n, entries);
}

/// A closure loses the 1 of the cycle 1e17 + 1 − 1e17 − 0.5.
inline double cycle_lost_to_rounding(int u, int v, int dice) {
  return u > 3 && v > 3 ? dice : v == (u + 1) % 4 && u < 4 ? std::array{1.0, -1e17, -0.5, 1e17}.at(u) : 0;
}

inline std::vector<DenseCase> dense_cases() {
  auto const tenths = [](int, int, int dice) { return dice % 9 / 10.0; };
  auto const zero_arcs = [](int, int, int dice) { return dice < 10 ? HUGE_VAL : std::floor(dice / 12.0); };
  auto const sevenths = [](int u, int, int dice) { return (dice + u % 3) / 7.0 / 15; };
  auto const signed_tenths = [](int u, int v, int dice) { return (dice + 1 + u % 40 - v % 40) / 10.0; };
  auto const acyclic = [](int u, int v, int dice) { return u * 5 % 157 < v * 5 % 157 ? 1000.5 + dice : 0; };
  auto const cyclic = [](int u, int v, int dice) {
    return u % 50 == 7 && v == (u + 50) % 150 ? -0.1 : dice + 1;
  };
  // The first vertex lowers the potentials of the odd ones so far that the other arcs into them round alike.
  auto const far = [](int u, int v, int dice) {
    return u == 0 && v % 2 == 1 ? -1e17 : v == 0 || u % 2 > v % 2 ? 3e17 : (dice + 1) / 7.0;
  };
  // No best path takes the heavy arcs, and the chain beside them sums to 3 only in integers.
  auto const heavy = [](int u, int v, int) {
    if (u > 4 && v > 4) return u == 5 || v == 5 ? 1 : 9e15;
    return u < 4 && v == u + 1 ? std::array{1 - 9e15, 2 - 9e15, 9e15, 9e15}.at(u) : 0;
  };
  auto const broken = [](int u, int v, int dice) { return u == 150 && v == 140 ? -HUGE_VAL : dice; };
  return {{"g.csv", dense_file(tenths, true), {"--undirected", "--predecessors"}, 0, "uint16"},
          {"g.npy", dense_file(zero_arcs), {"--unweighted"}, 0, "uint16"},
          {"g.npy", dense_file(zero_arcs), {"--semiring", "minimax", "--predecessors"}, 0, "uint16"},
          {"g.npy", dense_file(sevenths), {"--semiring", "widest", "--undirected"}, 0, "double"},
          {"g.npy", dense_file(sevenths), {"--semiring", "reliable", "--predecessors"}, 0, "double"},
          {"g.npy", dense_file(signed_tenths), {}, 0, "uint16"},
          {"g.npy", dense_file(acyclic), {"--semiring", "longest"}, 0, "int32"},
          {"g.npy", dense_file(acyclic), {"--semiring", "count"}, 0, "double"},
          {"g.npy", dense_file(acyclic), {"--semiring", "reachability", "--predecessors"}, 0, "uint16"},
          {"g.npy", dense_file(far), {"--predecessors"}, 0, "double"},
          {"g.npy", dense_file(cycle_lost_to_rounding), {"--predecessors"}, 0, "double"},
          {"g.npy", dense_file(heavy), {}, 0, "int64"},
          {"g.npy", dense_file(cyclic), {}, 3},
          {"g.npy", dense_file(signed_tenths), {"--undirected"}, 3},
          {"g.npy", dense_file(signed_tenths), {"--semiring", "reliable"}, 2},
          {"g.npy", dense_file(broken), {}, 2}};
}

/// What `apsp --json -o d.npy` has left.
struct Answer {
  Outcome outcome;
  std::string table;
};

inline void expect_alike(DenseCase const& given, Answer const& found, Answer const& expected) {
  SCOPED_TRACE(testing::PrintToString(given.options) + " " + expected.outcome.err);
  ASSERT_EQ(found.outcome.status, given.status) << found.outcome.err;
  ASSERT_EQ(expected.outcome.status, given.status);
  EXPECT_THAT(found.outcome.err, HasSubstr(expected.outcome.err));
  if (given.status != 0) {
    EXPECT_EQ(found.outcome.out, expected.outcome.out);
    return;
  }
  auto const summary = nlohmann::json::parse(found.outcome.out);
  auto const wanted = nlohmann::json::parse(expected.outcome.out);
  EXPECT_EQ(summary.at("type"), given.type);
  for (auto const* key :
       {"arcs", "parallel_arcs_merged", "format", "directed", "weights", "exact", "reachable_pairs"})
    EXPECT_EQ(summary.at(key), wanted.at(key)) << key;
  for (auto const* key : {"diameter", "mean_distance", "least"}) {
    double const value = wanted.at(key);
    EXPECT_NEAR(summary.at(key), value, 1e-12 * std::abs(value)) << key;
  }
  bool const has_trees = std::ranges::count(given.options, "--predecessors") > 0;
  EXPECT_TRUE(found.table == expected.table || !(has_trees || wanted.at("exact")));
}

class DenseProgram : public Program {
 protected:
  Answer answer(DenseCase const& given, Arguments arguments, std::string const& launcher = "") const {
    arguments.insert(arguments.begin(), {"apsp", write(given.file, given.bytes), "--json", "-o", "d.npy"});
    arguments.insert(arguments.end(), given.options.begin(), given.options.end());
    write("d.npy", "old");
    Outcome outcome = run(arguments, "", launcher, launcher.empty() ? "" : "-mpi");
    return {std::move(outcome), read("d.npy")};
  }
};

}  // namespace semielim::test
