#include <charconv>
#include <random>

#include "reading.hpp"

namespace semielim::test {
namespace {

using testing::ElementsAre;

std::string csv(std::string const& text, io::GraphOptions const& options = {}) {
  return arcs_of(text, options, "g.csv");
}

TEST(Csv, EveryWayOfSavingGivesTheSameGraph) {
  for (std::string const text : {
           "from,to,km\nNew York,b,1.5\nb,c,2\n",
           "New York,b,1.5\nb,c,2",
           "\xEF\xBB\xBF"
           "FROM,TO,KM\r\nNew York,b,1.5\r\nb,c,2\r\n",
           "town,neighbour,km\rNew York,b,1.5\rb,c,2\r",
           "sep=;\nvon;nach;km\nNew York;b;1,5\nb;c;2\n",
           "from\tto\tkm\nNew York\tb\t1,5\nb\tc\t2\n",
           "\"from\",\"to\",\"km\"\n\"New York\",\"b\",\"1,5\"\n\" b \",\"c\",\"2\"\n",
           " from , to , km \n New York , b , 1.5 \n\n,,\n b , c , 2 \n,,\n",
           "Roads,,\nExported,2024-01-05,\nRows,2,\n,,\ntown,neighbour,km\nNew York,b,1.5\nb,c,2\n",
           "Roads of the county\n\nfrom,to,km,\nNew York,b,1.5,\nb,c,2,\n",
           "km,To Town,From Town\n1.5,b,New York\n2,c,b\n",
           ",town,neighbour,km\n0,New York,b,1.5\n1,b,c,2\n",
           "id,town,neighbour,weight\n7,New York,b,1.5\n8,b,c,2\n",
           "# roads, rails, ferries\n#source,target,note,km\nNew York,b,\"two\nlines\",1.5\nb,c,,2\n",
       }) {
    EXPECT_EQ(csv(text), "New York>b:1.5 b>c:2") << text;
    EXPECT_EQ(arcs_of(text), "New York>b:1.5 b>c:2") << text;
  }
}

TEST(Csv, KeepsNamesAsTyped) {
  EXPECT_THAT(
      graph_from("from,to\n007,7\nNA,Zürich\n\"Washington, DC\",1000000000000000000\n#1,\"a \"\"b\"\"\"\n",
                 {}, "g.csv")
          .names,
      ElementsAre("#1", "007", "1000000000000000000", "7", "NA", "Washington, DC", "Zürich", "a \"b\""));
}

TEST(Csv, SpellingsThatLookTheSameAreOneVertex) {
  EXPECT_EQ(csv("a,Z\xC3\xBCri Nord,1\nZu\xCC\x88ri\xC2\xA0Nord,a,2\n"), "a>Züri Nord:1 Züri Nord>a:2");
  EXPECT_THAT(graph_from("Bank,b,1\nb,bank,1\n").remarks, ElementsAre(HasSubstr("only in letter case")));
  EXPECT_THAT(csv("a,b,1\nZ\xFCrich,b,1\n"), StartsWith("g.csv:2: the name of a vertex is not in UTF-8"));
}

TEST(Csv, ANameWithASpaceMayComeLateInTsv) {
  std::string text;
  for (int row = 0; row < 100; ++row) text += "a\tb\t1\n";
  EXPECT_THAT(graph_from(text + "Washington, DC\tb\t1\n").names, ElementsAre("Washington, DC", "a", "b"));
}

TEST(Csv, AMarkBetweenThousandsIsNeverTakenForADecimalOne) {
  EXPECT_THAT(csv("a,b,12.5\nb,c,\"1,200\"\n"), StartsWith("g.csv:2: \"1,200\" could be 1.2 or 1200"));
  EXPECT_THAT(csv("a;b;1.200\nb;c;12,5\n"), StartsWith("g.csv:1: \"1.200\" could be 1.2 or 1200"));
  EXPECT_THAT(csv("a;b;1.200\nb;c;12\n"), HasSubstr("could be"));
  EXPECT_THAT(csv("a;b;1.200,5\n"), HasSubstr("between thousands"));
  EXPECT_EQ(csv("a;b;1,200\nb;c;12\n"), "a>b:1.2 b>c:12");
  EXPECT_EQ(csv("a;b;1.200\nb;c;0.125\n"), "a>b:1.2 b>c:0.125");
  EXPECT_EQ(csv("a,b,1.200\n"), "a>b:1.2");
}

TEST(Csv, DecimalsAreTheNearestDouble) {
  std::mt19937_64 random(5);
  std::string points = "a,b,9007199254740993\na,b,0.1\n";
  std::vector<double> expected{9007199254740992.0, 0.1};
  for (int row = 0; row < 2000; ++row) {
    std::string const text =
        std::to_string(random() % 100000) + "." + std::to_string(random() >> random() % 64);
    points += "a,b," + text + "\n";
    std::from_chars(text.data(), text.data() + text.size(), expected.emplace_back());
  }
  std::string commas = points;
  std::ranges::replace(commas, ',', ';');
  std::ranges::replace(commas, '.', ',');
  for (auto const& text : {points, commas}) {
    EXPECT_TRUE(std::ranges::equal(graph_from(text).arcs, expected, {}, &io::Arc::weight));
  }
}

TEST(Csv, ADamagedFirstRowIsNeverTakenForATitleOrHeadings) {
  EXPECT_THAT(csv("x,y,n/a\nb,c,2\n"), StartsWith("g.csv:1: weight \"n/a\" is not a number"));
  EXPECT_THAT(csv("x,y,\nb,c,2\n"), StartsWith("g.csv:1: weight is missing"));
  EXPECT_THAT(csv("a,b,far\nb,c,2\n"), StartsWith("g.csv:1: weight \"far\""));
  EXPECT_THAT(csv("a,b\nb,c,2\nc,d,2\n"), StartsWith("g.csv:1: \"a,b\" has 2 fields"));
  EXPECT_THAT(csv("b,,\nb,c,2\nc,d,2\n"), StartsWith("g.csv:1: this is not a whole arc"));
  EXPECT_THAT(graph_from("Roads,,\na,b,2\n").remarks, ElementsAre("line 1 was skipped as a title"));
}

TEST(Csv, StopsAtWhatIsAmbiguous) {
  EXPECT_THAT(csv("a,b,line,time\n1,2,3,4\n"), HasSubstr("column 3, \"line\" or column 4, \"time\""));
  EXPECT_THAT(csv("parent,child\nann,bob\n"), HasSubstr("could be headings or an arc"));
  EXPECT_EQ(csv("parent,child\nann,bob\n", {.from = "parent"}), "ann>bob:1");
  EXPECT_EQ(csv("cy,di\nann,bob\n", {.from = "1"}), "cy>di:1 ann>bob:1");
  EXPECT_EQ(csv("cy,ann\nann,bob\n"), "cy>ann:1 ann>bob:1");
  EXPECT_THAT(csv("a,b,1\n#a,c,2\n"),
              StartsWith("g.csv:2: \"#a\" could be a vertex or the start of a comment"));
}

TEST(Csv, NamesTheLineOfEachFault) {
  EXPECT_THAT(csv("from,to,km,note\na,b,1,\"x\r\ny\"\nb,c,two,\n"), StartsWith("g.csv:4: weight \"two\""));
  EXPECT_THAT(csv("a,b,1\nb,c,2\nTotal,,3\n"), StartsWith("g.csv:3: there is no vertex in column 2"));
  EXPECT_THAT(csv("a,b,1\nb,c,2\nb,d,1,5\n"), StartsWith("g.csv:3: \"b,d,1,5\" has 4 fields"));
  EXPECT_THAT(csv("a,b,1\nb,c,2\n\"c,d,1\n"), StartsWith("g.csv:3: a double quote opens a field"));
  EXPECT_THAT(csv("a,b,1\n\"b\nc\",d,1\n"), StartsWith("g.csv:2: vertex \"b?c\" holds a line break"));
  EXPECT_THAT(csv("from,to,km\n"), HasSubstr("lists no arcs"));
}

TEST(Csv, QuotedLinesMayCrossBlocks) {
  std::string text = "from,to,note,km\n";
  for (int row = 0; row < 30000; ++row) text += "a,b,\"" + std::string(row % 97, '\n') + "\",1\n";
  EXPECT_EQ(graph_from(text).arcs, std::vector(30000, io::Arc{0, 1, 1}));
}

TEST(Csv, ASecondNumberStaysWithItsArc) {
  std::string const text = "from,to,km,minutes\na,b,3,9\nb,c,4,inf\nc,a,5,7\n";
  io::Graph const graph = graph_from(text, {.along = "km"});
  EXPECT_THAT(graph.arcs, ElementsAre(io::Arc{0, 1, 9}, io::Arc{2, 0, 7}));
  EXPECT_THAT(graph.along, ElementsAre(3, 5));
  EXPECT_EQ(graph.along_column, "column 3, \"km\"");
  EXPECT_THAT(csv(text, {.weight = "km", .along = "4"}),
              StartsWith("g.csv:3: \"inf\" in the column of --along"));
  EXPECT_THAT(csv(text, {.along = "to"}), HasSubstr("column of vertices"));
}

}  // namespace
}  // namespace semielim::test
