#include "reading.hpp"

namespace semielim::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(EdgeList, SplitsAtAnyRunOfSpacesAndTabs) {
  EXPECT_EQ(arcs_of("a b\t1\nb c\t2\n"), "a>b:1 b>c:2");
  EXPECT_EQ(arcs_of("a\t\tb\t1\nlong\tb\t2\n"), "a>b:1 long>b:2");
  EXPECT_EQ(arcs_of("a b 1\n  b\tc \t 2  \nc   a\t3 # uphill\n"), "a>b:1 b>c:2 c>a:3");
}

TEST(EdgeList, KeepsNamesAsTyped) {
  EXPECT_THAT(graph_from("NA Zürich\n007 7\n\"Washington, DC\" 1000000000000000000\n").names,
              ElementsAre("007", "1000000000000000000", "7", "NA", "Washington, DC", "Zürich"));
  EXPECT_EQ(arcs_of("\"a\" \"the \"\"b\"\" side\" 1\n\"#c\" a \"2\"\n"), "a>the \"b\" side:1 #c>a:2");
}

TEST(EdgeList, SortsNumbersAsNumbers) {
  EXPECT_THAT(graph_from("10 9\n0 -3\n10000000000000000000 9999999999999999999\n").names,
              ElementsAre("-3", "0", "9", "10", "9999999999999999999", "10000000000000000000"));
  EXPECT_THAT(graph_from("3 1\n1 2\n").names, IsEmpty());
}

TEST(EdgeList, ReadsEverySpellingOfAWeight) {
  EXPECT_EQ(arcs_of("a b +2\na b .5\na b 1E3\na b 2.5D-1\na b -0.75\na b 0\na b Inf\n"),
            "a>b:2 a>b:0.5 a>b:1000 a>b:0.25 a>b:-0.75 a>b:0");
  EXPECT_EQ(arcs_of("a b 1,5\n"), "a>b:1.5");
  EXPECT_EQ(graph_from("a b inf\n").vertices, 2U);
  EXPECT_EQ(arcs_of("a b inf\nb c -2\nc d red\n", {.unweighted = true}), "b>c:1 c>d:1");
}

TEST(EdgeList, RefusesWeightsThatAreNotLengths) {
  EXPECT_THAT(arcs_of("a b 1\na c nan\n"), StartsWith("g:2: weight \"nan\" is not a number"));
  EXPECT_THAT(arcs_of("a b n/a\nc d 1\n"), StartsWith("g:1: weight \"n/a\" is not a number"));
  EXPECT_THAT(arcs_of("a b -inf\n"), StartsWith("g:1: weight \"-inf\" is not a length"));
  EXPECT_THAT(arcs_of("a b 1e999\n"), HasSubstr("past the range"));
  EXPECT_THAT(arcs_of("a b 1,500\n"), HasSubstr("could be 1.5 or 1500"));
}

TEST(EdgeList, FindsHeadings) {
  EXPECT_EQ(arcs_of("From To Minutes\na b 4\n"), "a>b:4");
  EXPECT_EQ(arcs_of("weight target source\n4 b a\n"), "a>b:4");
  EXPECT_EQ(arcs_of("Road map\nfrom to km\na b 4\n"), "a>b:4");
  EXPECT_EQ(arcs_of("here there\n1 2\n"), "1>2:1");
  EXPECT_EQ(arcs_of("# FromNodeId ToNodeId toll weight\n1 2 9 4\n"), "1>2:4");
  EXPECT_EQ(graph_from("\nsource target\na b\n").heading_line, 2U);
}

TEST(EdgeList, NeverTakesAnArcOrProseForHeadings) {
  EXPECT_EQ(arcs_of("here there\nthere 2\n"), "here>there:1 there>2:1");
  EXPECT_EQ(arcs_of("here there\n"), "here>there:1");
  EXPECT_EQ(arcs_of("source target 3\n"), "source>target:3");
  EXPECT_EQ(arcs_of("# minutes from home\na b 3\n"), "a>b:3");
  EXPECT_THAT(arcs_of("source target\nsource a\na target\n"), HasSubstr("look like headings"));
}

TEST(EdgeList, PicksColumnsByHeadingOrPosition) {
  std::string const text = "line here there km toll\nred a b 3 9\n";
  EXPECT_EQ(arcs_of(text, {.from = "here", .to = "THERE", .weight = "toll"}), "a>b:9");
  EXPECT_EQ(arcs_of("# " + text, {.from = "3", .to = "2", .weight = "km"}), "b>a:3");
  EXPECT_EQ(arcs_of("5 a b\n", {.weight = "1"}), "a>b:5");
  EXPECT_EQ(arcs_of("a b red 5\n"), "a>b:5");
  EXPECT_THAT(arcs_of("a b 3 9\n"), StartsWith("g:1: the weight could be column 3 or column 4"));
  EXPECT_THAT(arcs_of("from to km\na b 3\n", {.weight = "time"}), HasSubstr("columns: from, to, km"));
  EXPECT_THAT(arcs_of("a b 3\n", {.weight = "4"}), HasSubstr("columns 1 to 3"));
  EXPECT_THAT(arcs_of("a b 3\n", {.from = "1", .to = "1"}), HasSubstr("different columns"));
}

TEST(EdgeList, RefusesRowsThatItCouldMisread) {
  EXPECT_THAT(arcs_of("a b 1\nNew York b 2\n"),
              StartsWith("g:2: \"New York b 2\" has 4 fields, but line 1 has 3"));
  EXPECT_THAT(arcs_of("a b 1\nb c\n"), StartsWith("g:2:"));
  EXPECT_THAT(arcs_of("a \"b 1\n"), HasSubstr("do not enclose a name"));
  EXPECT_THAT(arcs_of("a -> b 1\n"), HasSubstr("separator"));
  EXPECT_THAT(arcs_of("Road map\nfrom to\na b\n"), StartsWith("g:2: this looks like column headings"));
  EXPECT_THAT(arcs_of("# nothing\n"), HasSubstr("nothing but comments"));
  EXPECT_THAT(arcs_of("a b 1\nb c 1\nc, d, 1\n"),
              StartsWith("g:3: vertex \"c,\" looks like it holds a separator"));
}

TEST(EdgeList, FollowsSnapAndKonectHeaders) {
  EXPECT_EQ(arcs_of("# Undirected graph: x.txt\n0 1\n"), "0-1:1");
  EXPECT_EQ(arcs_of("# Directed graph (each unordered pair of nodes is saved once)\n0 1\n"), "0>1:1");
  EXPECT_EQ(arcs_of("% sym posweighted\n1 2 3 1400000000\n"), "1-2:3");
  EXPECT_EQ(arcs_of("% asym positive\n1 2 3\n"), "1>2:1");
  EXPECT_EQ(graph_from("% asym posweighted\n% 1 5 5\n1 2 3\n").vertices, 5U);
  EXPECT_THAT(arcs_of("% asym posweighted\n% 2 5 5\n1 2 3\n"), HasSubstr("ends after 1 of the 2 edges"));
  EXPECT_THAT(arcs_of("% bip unweighted\n1 1\n"), StartsWith("g:1: a bipartite"));
}

TEST(EdgeList, ChecksItsSizeWhileItGrows) {
  std::string text;
  for (int v = 0; v < 5000; ++v) text += "0 " + std::to_string(v) + "\n";
  auto const check = [](std::size_t rows, std::size_t /*columns*/) {
    if (rows > 2000) throw io::memory_error("too many");
  };
  EXPECT_EQ(arcs_of(text, {.check_size = check}), "g:2048: too many");
}

}  // namespace
}  // namespace semielim::test
