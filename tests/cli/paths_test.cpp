#include "program.hpp"

namespace semielim::test {
namespace {

using nlohmann::json;

class Paths : public Program {
 protected:
  /// Without the quotes round its names.
  std::string csv(std::string const& name) const {
    std::string text = read(name);
    std::erase(text, '"');
    return text;
  }
};

constexpr auto trips = "from,to,time,toll\na,b,1,5\nb,d,2,0.5\na,c,2,1\nc,d,1,0.25\na,d,7,0\n";

TEST_F(Paths, ARouteComesWithItsLengthAndItsSecondSum) {
  write("g.csv", trips);
  auto const found = summary({"path", "g.csv", "a", "d", "--weight", "time", "--along", "toll"});
  EXPECT_EQ(found["distance"], 3);
  EXPECT_EQ(found["path"], json({"a", "c", "d"}));
  EXPECT_EQ(found["along"], 1.25);
  EXPECT_THAT(run({"path", "g.csv", "a", "d", "--weight", "toll"}).out, HasSubstr("a -> d\n"));
  auto const none = summary({"path", "g.csv", "d", "a", "--unweighted"});
  EXPECT_TRUE(none.at("distance").is_null());
  EXPECT_EQ(none["path"], json::array());
  expect_refusal(run({"path", "g.csv", "a", "D", "--unweighted"}), 2, "unknown vertex");
}

TEST_F(Paths, OnlyACycleOnTheWayStopsARoute) {
  write("g.txt", "a b 1\nc d -2\nd c 1\n");
  EXPECT_EQ(summary({"path", "g.txt", "a", "b"})["distance"], 1);
  expect_refusal(run({"path", "g.txt", "c", "d"}), 3, "c -> d -> c is a negative cycle");
}

TEST_F(Paths, EachSemiringHasItsValuesAndItsWords) {
  write("g.txt", "a b 0.5\nb c 0.75\na c 0.25\n");
  for (auto const& [name, value, words] : {std::tuple("shortest", 0.25, "diameter"),
                                           {"widest", 0.5, "least width"},
                                           {"max_min", 0.5, "widest"},
                                           {"minimax", 0.25, "highest barrier"},
                                           {"reliable", 0.375, "most reliable"},
                                           {"longest", 1.25, "longest path"},
                                           {"reachability", 1, "reachable pairs  3 of 6"},
                                           {"count", 2, "most paths       2"}}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(summary({"path", "g.txt", "a", "c", "--semiring", name})["distance"], value);
    for (auto const* method : {"dense", "sparse", "search"}) {
      EXPECT_EQ(summary({"apsp", "g.txt", "--semiring", name, "--method", method, "--pairs", "-o",
                         "d.csv"})["method"],
                method);
      EXPECT_EQ(std::stod(csv("d.csv").substr(csv("d.csv").find("\na,c,") + 5)), value);
    }
    EXPECT_THAT(run({"apsp", "g.txt", "--semiring", name}).out, HasSubstr(words));
  }
  expect_refusal(run({"apsp", "g.txt", "--semiring", "fastest"}), 2, "widest");
  expect_refusal(run({"apsp", "g.txt", "--undirected", "--semiring", "longest"}), 3, "positive cycle");
  expect_refusal(run({"apsp", "g.txt", "--undirected", "--semiring", "count"}), 3, "no end to the paths");
  expect_refusal(run({"apsp", write("h.txt", "a b 2\n"), "--semiring", "reliable"}), 2,
                 "from a to b weighs 2");
}

TEST_F(Paths, AnOriginDestinationTable) {
  write("g.csv", trips);
  write("from.txt", "c\na\n");
  write("to.txt", "d\nc\n");
  Arguments const arguments{"apsp",     "g.csv",     "--weight", "time", "--sources",
                            "from.txt", "--targets", "to.txt",   "-o",   "od.csv"};
  EXPECT_EQ(summary(arguments)["reachable_pairs"], 3);
  EXPECT_THAT(csv("od.csv"), testing::EndsWith(",d,c\nc,1,0\na,3,2\n"));
  Arguments with_tolls = arguments;
  with_tolls.insert(with_tolls.end(), {"--along", "toll"});
  EXPECT_EQ(summary(with_tolls)["diameter"], 3);
  EXPECT_EQ(csv("od.csv"), "from,to,distance,toll\nc,d,1,0.25\nc,c,0,0\na,d,3,1.25\na,c,2,1\n");
  with_tolls.emplace_back("--predecessors");
  summary(with_tolls);
  EXPECT_THAT(csv("od.csv"), HasSubstr("predecessor,toll\nc,d,3,0.25\nc,c,0,0\na,d,3,1.25\na,c,1,1\n"));
  write("to.txt", "d\nz\n");
  expect_refusal(run(arguments), 2, "to.txt:2");
}

TEST_F(Paths, TheEndsAreFoundBesideAColumnThatNumbersTheRows) {
  for (std::string const headings : {"edge_id,start_node,end_node", "id,u,v", "line,stop_a,stop_b"}) {
    write("g.csv", headings + ",km\n1,7,8,2\n2,8,9,3\n");
    EXPECT_EQ(summary({"path", "g.csv", "7", "9", "--weight", "km"})["distance"], 5) << headings;
  }
  expect_refusal(run({"apsp", write("h.csv", "id,x,y\n1,7,8\n2,8,9\n")}), 2, "--from");
}

TEST_F(Paths, NoPathCrossesAZone) {
  write("net.tntp",
        "<NUMBER OF ZONES> 1\n<NUMBER OF NODES> 3\n<FIRST THRU NODE> 2\n<NUMBER OF LINKS> 3\n<END OF "
        "METADATA>\n"
        "~ init_node term_node capacity length free_flow_time ;\n2 1 9 9 1 ;\n1 3 9 9 1 ;\n2 3 9 9 5 ;\n");
  EXPECT_EQ(summary({"path", "net.tntp", "2", "3"})["distance"], 5);
  EXPECT_EQ(summary({"apsp", "net.tntp"})["diameter"], 5);
}

TEST_F(Paths, Centralities) {
  write("g.txt", "a b 0.1\nb d 0.2\na c 0.15\nc d 0.15\n");
  auto const values = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"centrality", "g.txt", "--measure"});
    return summary(arguments).at("values");
  };
  EXPECT_EQ(values({"betweenness", "--raw"}), json({{"a", 0}, {"b", 0.5}, {"c", 0.5}, {"d", 0}}));
  EXPECT_EQ(values({"eccentricity", "-o", "e.csv"})["a"], 0.3);
  EXPECT_EQ(csv("e.csv"), "vertex,eccentricity\na,0.3\nb,0.2\nc,0.15\nd,0\n");
  EXPECT_DOUBLE_EQ(values({"closeness"})["d"], 3 / 0.65);
  EXPECT_DOUBLE_EQ(values({"harmonic"})["b"], 10);
  EXPECT_EQ(values({"edge-betweenness", "--raw", "-o", "s.csv"})[0],
            json({{"from", "a"}, {"to", "b"}, {"value", 1.5}}));
  EXPECT_THAT(csv("s.csv"), HasSubstr("\nb,d,1.5\n"));
  EXPECT_THAT(run({"centrality", "g.txt"}).out, HasSubstr("most central     4.615385     d\n"));
  expect_refusal(run({"centrality", write("h.txt", "a b -1\n"), "--measure", "betweenness"}), 2,
                 "from a to b weighs -1");
}

}  // namespace
}  // namespace semielim::test
