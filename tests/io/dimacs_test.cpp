#include "reading.hpp"

namespace semielim::test {
namespace {

TEST(Dimacs, KeepsTheDeclaredNumbering) {
  std::string const text = "c roads\np sp 4 3\na 2 1 7\nc between\na 1 3 0\na 3 1 inf\n";
  EXPECT_EQ(arcs_of(text), "2>1:7 1>3:0");
  EXPECT_EQ(graph_from(text).vertices, 4U);
  EXPECT_EQ(arcs_of(text, {.undirected = true, .unweighted = true}), "2-1:1 1-3:1");
  EXPECT_EQ(arcs_of("C roads\nP SP 2 1\nA 1 2 5"), "1>2:5");
}

TEST(Dimacs, IsNotConfusedWithVerticesNamedLikeItsStatements) {
  EXPECT_EQ(arcs_of("c p 1\np a 2\na c 3\n"), "c>p:1 p>a:2 a>c:3");
}

TEST(Dimacs, NamesTheLineOfEachFault) {
  EXPECT_THAT(arcs_of("p sp 2 2\na 1 2 1\n"), StartsWith("g:2: the file ends after 1 of the 2 arcs"));
  EXPECT_THAT(arcs_of("p sp 2 1\na 1 2 1\na 2 1 1\n"), StartsWith("g:3: there are more arcs than the 1"));
  EXPECT_THAT(arcs_of("p sp 2 1\na 1 3 1\n"), StartsWith("g:2: vertex 3 is outside 1 to 2"));
  EXPECT_THAT(arcs_of("p sp 2 1\na 0 1 1\n"), HasSubstr("counts from 1"));
  EXPECT_THAT(arcs_of("p sp 2 1\na 1 2 far\n"), StartsWith("g:2: weight \"far\" is not a number"));
  EXPECT_THAT(arcs_of("p sp 2 1\na 1 2\n"), StartsWith("g:2: expected an arc"));
  EXPECT_THAT(arcs_of("p edge 2 1\ne 1 2\n"), StartsWith("g:1: expected the problem line"));
  EXPECT_THAT(arcs_of("a 1 2 1\n", {}, "g.gr"), StartsWith("g.gr:1: expected the problem line"));
  EXPECT_THAT(arcs_of("p sp 2 0\n", {.weight = "3"}), HasSubstr("no columns to choose"));
}

TEST(Dimacs, RefusesSizesBeforeAllocating) {
  EXPECT_THAT(arcs_of("p sp 2 1000000000000000\n"),
              StartsWith("g:1: a list of 1000000000000000 arcs needs at least 16 PB"));
  EXPECT_THAT(arcs_of("p sp 3000000000 0\n"), StartsWith("g:1: 3000000000 vertices are more than the limit"));
}

}  // namespace
}  // namespace semielim::test
