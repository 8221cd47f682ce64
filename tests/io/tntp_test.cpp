#include "files.hpp"
#include "reading.hpp"

namespace semielim::test {
namespace {

using testing::ElementsAre;

std::string network(int nodes, int first_thru, std::string const& links) {
  return "<NUMBER OF ZONES> 1\n<NUMBER OF NODES> " + std::to_string(nodes) + "\t\t\n<FIRST THRU NODE> " +
         std::to_string(first_thru) + "\n<NUMBER OF LINKS> 2\n<END OF METADATA>\n\n" + links;
}

TEST(Tntp, TheWeightIsTheFreeFlowTime) {
  for (std::string const links :
       {"~\tinit_node\tterm_node\tcapacity\tlength\tfree_flow_time\t;\n\t2\t1\t9\t8\t7\t;\n\t1\t3\t6\t5\t0\t;"
        "\n",
        "~ Init node Term node Capacity Length Free Flow Time ;\n2 1 9 8 7;\n~ note\n1 3 6 5 0"}) {
    std::string const text = network(4, 1, links);
    EXPECT_EQ(arcs_of(text), "2>1:7 1>3:0");
    EXPECT_EQ(arcs_of(text, {.weight = "Length"}), "2>1:8 1>3:5");
    io::Graph const graph = graph_from(text, {.along = "length"});
    EXPECT_EQ(graph.vertices, 4U);
    EXPECT_THAT(graph.along, ElementsAre(8, 5));
    EXPECT_THAT(graph.uncrossable, testing::IsEmpty());
  }
}

TEST(Tntp, NodesBelowTheFirstThruNodeAreUncrossable) {
  EXPECT_THAT(graph_from(network(3, 3, "3 1 1 1 1;\n1 2 1 1 1;\n")).uncrossable, ElementsAre(0, 1));
  io::Graph const free = graph_from(network(3, 100, "700 50 1 1 1;\n50 8000 1 1 1;\n"));
  EXPECT_THAT(free.names, ElementsAre("50", "700", "8000"));
  EXPECT_THAT(free.uncrossable, ElementsAre(0));
}

TEST(Tntp, NamesTheLineOfEachFault) {
  EXPECT_THAT(arcs_of(network(3, 1, "1 2 1 1 1;\n")),
              StartsWith("g:7: the file ends after 1 of the 2 links"));
  EXPECT_THAT(arcs_of(network(3, 1, "1 2 1 1 1;\n3 44 1 1 1;\n")),
              StartsWith("g:8: node 44 is outside 1 to 3"));
  EXPECT_THAT(arcs_of(network(3, 1, "1 2 1 1 1;\n2 3 1 1;\n")), StartsWith("g:8: \"2 3 1 1\" has 4 fields"));
  EXPECT_THAT(arcs_of(network(3, 1, "1 x 1 1 1;\n")), StartsWith("g:7: node \"x\" is not a whole number"));
  EXPECT_THAT(arcs_of("<NUMBER OF ZONES> 2\n<TOTAL OD FLOW> 6\nOrigin 1\n"), HasSubstr("_net.tntp"));
}

TEST(Tntp, ReadsAPublicNetworkWithZones) {
  if (data_folder().empty()) GTEST_SKIP() << "SEMIELIM_DATA is not set";
  io::Graph const graph = io::read_graph(data_folder() / "graphs/ChicagoRegional_net.tntp");
  EXPECT_EQ(graph.vertices, 12982U);
  EXPECT_EQ(graph.arcs.size(), 39018U);
  EXPECT_EQ(graph.uncrossable.size(), 1790U);
  EXPECT_EQ(graph.arcs.back(), (io::Arc{12981, 12980, 1.04}));
}

}  // namespace
}  // namespace semielim::test
