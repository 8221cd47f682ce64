// A dense adjacency matrix that stays a matrix, against the search of its list of arcs.

#include "dense_cases.hpp"

namespace semielim::test {
namespace {

TEST_F(DenseProgram, GivesWhatTheListOfArcsDoes) {
  for (DenseCase const& given : dense_cases())
    expect_alike(given, answer(given, {}), answer(given, {"--method", "search"}));
}

TEST_F(DenseProgram, TracesTheChosenPairs) {
  DenseCase given = dense_cases().front();
  given.options = {"--predecessors", "--sources", write("s.txt", "150\n3\n150\n"), "--targets",
                   write("t.txt", "9\n3\n77\n")};
  expect_alike(given, answer(given, {}), answer(given, {"--method", "search"}));
}

TEST_F(DenseProgram, KeepsSourcesFromAStreamWhenItFallsBackOnAList) {
  write("g.npy", dense_file(cycle_lost_to_rounding));
  Outcome const outcome = run({"apsp", "g.npy", "--sources", "-"}, "echo 4 >s.txt; exec <s.txt");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("3 of 156"));
}

TEST_F(DenseProgram, ListsAMatrixWithFewArcs) {
  write("g.npy", dense_file([](int u, int v, int dice) { return v == u + 1 ? (dice + 1) / 7.0 : 0; }));
  // Only a list turns such widths into ranks.
  EXPECT_EQ(summary({"apsp", "g.npy", "--semiring", "widest"}).at("type"), "uint16");
}

}  // namespace
}  // namespace semielim::test
