#include "program.hpp"

namespace semielim::test {
namespace {

using Usage = Program;

TEST_F(Usage, HelpAndVersionGoToStdout) {
  EXPECT_THAT(run({"--version"}).out, StartsWith("semielim "));
  for (std::string const command : {"apsp", "solve", "info"}) {
    Outcome const help = run({command, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  semielim " + command));
  }
}

TEST_F(Usage, TheWorkRunsWhereItIsAskedTo) {
  write("g.txt", "a b 1\n");
  auto const info = summary({"info", "--threads", "3"});
  bool const is_serial = info.at("back_ends").at(0) == "Serial";
  EXPECT_EQ(info.at("threads"), is_serial ? 1 : 3);
  EXPECT_GE(info.at("vector_bits"), 128);
  auto const result = summary({"apsp", "g.txt", "--device", "host", "--threads", "1"});
  EXPECT_THAT(result.at("device").get<std::string>(), testing::EndsWith(", 1 thread"));
  EXPECT_EQ(result.at("diameter"), 1);
  EXPECT_EQ(run({"apsp", "g.txt", "--device", "gpu"}).status, info.at("back_ends").size() == 1 ? 2 : 0);
  expect_refusal(run({"info", "--threads", "0"}), 2, "--threads");
}

TEST_F(Usage, MistakesExitWithTwo) {
  write("g.txt", "a b 1\n");
  expect_refusal(run({}), 2, "apsp");
  expect_refusal(run({"asps", "g.txt"}), 2, "asps");
  expect_refusal(run({"apsp"}), 2, "GRAPH");
  expect_refusal(run({"apsp", "g.txt", "--method", "guess"}), 2, "guess");
  expect_refusal(run({"apsp", "g.txt", "--weight", "3", "--unweighted"}), 2, "excludes");
  expect_refusal(run({"apsp", "missing.txt"}), 2, "missing.txt: cannot be opened");
  expect_refusal(run({"apsp", "."}), 2, "folder");
  expect_refusal(run({"apsp", "g.txt", "-o", "d.xlsx"}), 2, ".npy, .csv, .mtx or .png");
}

TEST_F(Usage, TheSummarySaysHowTheFileWasRead) {
  write("g.txt", "km start end toll\n2 =a b 9\n3 =a b 9\n");
  Outcome const outcome = run({"apsp", "g.txt", "--from", "start", "--to", "end", "--weight", "km",
                               "--method", "dense", "-o", "d.csv"});
  EXPECT_EQ(outcome.err, "");
  for (auto const* part :
       {"headings on line 1", " directed", "column 1, \"km\"", "parallel arcs merged: 1", "ran on"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
  EXPECT_EQ(read("d.csv"), "\"from\",\"'=a\",\"b\"\n\"'=a\",0,2\n\"b\",inf,0\n");
}

TEST_F(Usage, AHugeHeaderIsRefusedAtItsLine) {
  write("a.mtx", "%%MatrixMarket matrix coordinate real general\n1000000000 1000000000 1\n1 1 1\n");
  expect_refusal(run({"apsp", "a.mtx"}), 2, "a.mtx:2: a graph of 1000000000 vertices needs at least");
  expect_refusal(run({"solve", "a.mtx"}), 2, "a.mtx:2: a system of 1000000000 equations needs at least");
}

TEST_F(Usage, TheLimitOnAddressSpaceIsHonoured) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer needs terabytes of address space";
#endif
  if (!summary({"info"}).at("gpu").is_null()) GTEST_SKIP() << "the driver of a GPU needs more address space";
  write("g.gr", "p sp 30000 0\n");
  expect_refusal(run({"apsp", "g.gr", "--threads", "1", "--method", "dense"}, "ulimit -v 1000000"), 2,
                 "g.gr: the dense closure of 30000 vertices needs 1.81 GB");
}

TEST_F(Usage, AnInputIsNeverReplaced) {
  std::string const text = "%%MatrixMarket matrix array real general\n1 1\n2\n";
  write("a.mtx", text);
  expect_refusal(run({"solve", "a.mtx", "-o", "./a.mtx"}), 2, "would replace this input");
  EXPECT_EQ(read("a.mtx"), text);
}

TEST_F(Usage, AFailedWriteLeavesTheOldFile) {
  write("g.gr", "p sp 1000 0\n");
  write("d.npy", "old");
  expect_refusal(run({"apsp", "g.gr", "-o", "d.npy"}, "ulimit -f 1000"), 2,
                 "d.npy: cannot be written: File too large");
  EXPECT_EQ(read("d.npy"), "old");
  EXPECT_EQ(file_count(), 2);
}

TEST_F(Usage, AFullStandardOutputIsAFailure) {
  expect_refusal(run({"info"}, "", R"(sh -c 'exec "$0" "$@" >/dev/full' )"), 2,
                 "standard output: cannot be written: No space left on device");
}

}  // namespace
}  // namespace semielim::test
