#include <semielim/io/vertices.hpp>

#include "reading.hpp"

namespace semielim::test {
namespace {

using testing::ElementsAre;
using testing::ThrowsMessage;

std::vector<std::int32_t> listed(std::string const& graph_text, std::string const& text) {
  io::Graph const graph = graph_from(graph_text);
  std::istringstream stream(text);
  return io::VertexFinder(graph, "g").read_list(stream, "s");
}

std::string const towns = "from,to\n=x,New York\n\"Washington, DC\",Zürich\n";
std::string const numbered = "p sp 9 0\n";

TEST(Vertices, EveryWayOfSavingGivesTheSameList) {
  for (std::string const text :
       {"Washington, DC\nNew York\n=x\n", "\xEF\xBB\xBF Washington, DC \r\n\r\nNew York\r\n=x",
        "# depots\n\"Washington, DC\"\n\"New York\"\n\"'=x\"\n",
        "Name,staff\n\"Washington, DC\",4\nNew York,5\n=x,6\n,\n", "Washington, DC;1,5\nNew York;2\n=x;3\n",
        "Washington, DC\t1\nNew York\t2\n=x\t3\n"}) {
    EXPECT_THAT(listed(towns, text), ElementsAre(2, 1, 0)) << text;
  }
  EXPECT_THAT(listed(numbered, "depot\n9\n1\n9\n"), ElementsAre(8, 0, 8));
}

TEST(Vertices, AnUnknownOneIsNamedWithItsLine) {
  auto const expect_refusal = [](std::string const& graph, std::string const& text,
                                 std::string const& start) {
    EXPECT_THAT([&] { listed(graph, text); }, ThrowsMessage<io::file_error>(StartsWith(start)));
  };
  expect_refusal(towns, "Zürich\nnew york\n",
                 "s:2: unknown vertex \"new york\": it is not in g (did you mean \"New York\"?)");
  expect_refusal(towns, "Zurich\nNew York\n", "s:1: unknown vertex \"Zurich\"");
  expect_refusal(numbered, "1\n10\n", "s:2: unknown vertex \"10\": it is not in g (the vertices are 1 to 9)");
  expect_refusal(numbered, "vertex\n", "s:1: the file lists no vertices");
}

TEST(Vertices, OneTypedNameIsFound) {
  io::Graph const graph = graph_from(towns);
  io::VertexFinder const finder(graph, "g");
  EXPECT_EQ(finder.at("Zu\xCC\x88rich"), 3);
  EXPECT_EQ(finder.find("Paris"), std::nullopt);
  EXPECT_THAT([&] { return finder.at("Wash"); },
              ThrowsMessage<io::file_error>(StartsWith("g: unknown vertex \"Wash\" (did you mean")));
}

}  // namespace
}  // namespace semielim::test
