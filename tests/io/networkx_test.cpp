#include "reading.hpp"

namespace semielim::test {
namespace {

TEST(NetworkX, ReadsWhatWriteEdgelistSaves) {
  EXPECT_EQ(arcs_of("a b {'weight': 3}\nb c {'weight': 0.5}\n"), "a>b:3 b>c:0.5");
  EXPECT_EQ(arcs_of("# a path\n0 1 {}\n1 2 {}\n"), "0>1:1 1>2:1");
  EXPECT_EQ(arcs_of("a b {'weight': np.float64(2.5)}\r\nb c {'weight': inf}\r\nc a {'weight': '4'}"),
            "a>b:2.5 c>a:4");
  EXPECT_EQ(arcs_of("New York\tb\t{'weight': 3}\n"), "New York>b:3");
  EXPECT_EQ(arcs_of("New York,b,{'km': 3, 'road': 'A1'}\n"), "New York>b:3");
  EXPECT_EQ(graph_from("a b {}\n").format, "NetworkX edge list");
}

TEST(NetworkX, OtherAttributesMayHoldAnything) {
  EXPECT_EQ(
      arcs_of(R"(a b {'note': "it's }, # 1", 'via': [(1, 2), {'weight': 9}], 'x': 'a\'b', 'weight': 2})"),
      "a>b:2");
}

TEST(NetworkX, ChoosesTheWeightAsAmongColumns) {
  std::string const text = "a b {'km': 3, 'toll': 1}\nb c {'toll': 2, 'km': 4}\n";
  EXPECT_THAT(arcs_of(text), HasSubstr("could be column 3, \"km\" or column 4, \"toll\""));
  EXPECT_EQ(arcs_of(text, {.weight = "toll"}), "a>b:1 b>c:2");
  EXPECT_EQ(arcs_of(text, {.unweighted = true}), "a>b:1 b>c:1");
  EXPECT_THAT(graph_from(text, {.along = "toll"}).along, testing::ElementsAre(1, 2));
  EXPECT_THAT(arcs_of(text, {.weight = "time"}), HasSubstr("is not one of the columns"));
  EXPECT_EQ(arcs_of("a b {'km': 3, 'weight': 7}\n"), "a>b:7");
}

TEST(NetworkX, AMissingWeightIsOneHoweverLateTheFirstComes) {
  std::string text;
  for (int line = 0; line < 200000; ++line) text += "a b {}\n";
  io::Graph const graph = graph_from(text + "b c {'weight': 3}\n");
  EXPECT_EQ(graph.arcs.front().weight, 1);
  EXPECT_EQ(graph.arcs.back().weight, 3);
  EXPECT_THAT(graph.remarks, testing::ElementsAre(HasSubstr("200000 of the 200001 edges")));
}

TEST(NetworkX, RefusesABrokenLineByItsNumber) {
  for (auto const* line : {"b c {'weight': 3", "b c 3", "b c {'weight'}", "b c {'a': 'x}", "b c {} d",
                           "b c {'weight': None}", "b c {'weight': nan}", "New York c {}", "b {}"})
    EXPECT_THAT(arcs_of("a b {'weight': 1}\n" + std::string(line) + "\nc d {}\n"), StartsWith("g:2: "))
        << line;
  EXPECT_THAT(arcs_of("a b {'weight': 1, 'km': 2}\nb c {}\n", {.along = "km"}), StartsWith("g:2: "));
  EXPECT_THAT(arcs_of("a b {}\n", {.from = "2"}), HasSubstr("leave out --from"));
}

}  // namespace
}  // namespace semielim::test
