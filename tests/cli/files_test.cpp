#include "program.hpp"

namespace semielim::test {
namespace {

using Files = Program;

TEST_F(Files, AGzippedCsvComesFromStandardInput) {
  write("g.csv", "Roads;;\nvon;nach;km\na;b;1,5\nb;c;2\n");
  Outcome const outcome = run({"apsp", "-", "--pairs", "-o", "d.csv"}, "gzip g.csv; exec <g.csv.gz");
  for (auto const* part :
       {"standard input: semicolon CSV edge list", "line 1 was skipped", "column 3, \"km\""}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
  EXPECT_THAT(read("d.csv"), StartsWith("\"from\",\"to\",\"distance\"\n\"a\",\"a\",0\n\"a\",\"b\",1.5\n\"a\","
                                        "\"c\",3.5\n\"b\",\"a\",inf\n"));
  expect_refusal(run({"solve", "-", "-"}), 2, "only one file");
  expect_refusal(run({"apsp", "-", "-o", "d.csv"}, "exec <d.csv"), 2, "would replace this input");
  expect_refusal(run({"apsp", "g.csv.gz", "--pairs", "-o", "d.npy"}), 2, "must end in .csv");
}

TEST_F(Files, DistancesReadBackAsAGraphWithTheSameDistances) {
  write("g.txt", "a b 0\nb c 2.5\nd c 1\n");
  summary({"apsp", "g.txt", "-o", "first.npy"});
  for (auto const* name : {"d.npy", "d.csv", "d.mtx"}) {
    summary({"apsp", "g.txt", "-o", name});
    summary({"apsp", name, "-o", "second.npy"});
    EXPECT_EQ(read("second.npy"), read("first.npy")) << name;
  }
}

TEST_F(Files, ASystemComesFromASpreadsheetWithDecimalCommas) {
  write("a.csv", "2;0\r\n0;0,5\r\n");
  write("b.csv", "1,5\r\n2,5\r\n");
  summary({"solve", "a.csv", "b.csv", "-o", "x.csv"});
  EXPECT_EQ(read("x.csv"), "0.75\n5\n");
  write("b.csv", "1\n2\n3\n");
  expect_refusal(run({"solve", "a.csv", "b.csv"}), 2,
                 "b.csv:3: the right-hand side is 3 x 1, but the matrix has 2 rows");
}

TEST_F(Files, AnEndlessLineIsRefused) {
  expect_refusal(run({"apsp", "/dev/zero"}), 2, "/dev/zero:1: the line is longer");
}

TEST_F(Files, AnInterruptLeavesTheOldFile) {
  write("g.gr", "p sp 4000 0\n");
  write("d.csv", "old");
  // The interrupt comes once the program has written a megabyte, of some 280.
  std::string const interrupt =
      "(while [ \"$(awk '/^wchar/ { print $2 }' /proc/$$/io)\" -lt 1000000 ]; do :; done; kill -INT $$) &";
  EXPECT_EQ(run({"apsp", "g.gr", "--pairs", "-o", "d.csv"}, interrupt).status, -1);
  EXPECT_EQ(read("d.csv"), "old");
  EXPECT_EQ(file_count(), 2);
}

}  // namespace
}  // namespace semielim::test
