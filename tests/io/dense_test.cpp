#include <numeric>

#include <semielim/io/npy.hpp>

#include "files.hpp"
#include "reading.hpp"

namespace semielim::test {
namespace {

using namespace std::complex_literals;
using namespace std::string_literals;

template <class T>
std::string npy(io::NpyHeader const& header, std::vector<T> const& values) {
  return format_npy_header(header) +
         std::string(reinterpret_cast<char const*>(values.data()), values.size() * sizeof(T));
}

Dense dense_from(std::string const& text, io::MatrixOptions const& options = {}) {
  return by_rows(matrix_from(text, options));
}

TEST(Npy, AHeaderReadsBack) {
  for (io::NpyHeader const& header : {io::NpyHeader{"<f8", 0, 3}, {">c16", 2147483647, 2147483647, true}}) {
    std::string const bytes = format_npy_header(header);
    EXPECT_EQ(bytes.size() % 64, 0U);
    EXPECT_EQ(io::npy_data_offset(bytes.substr(0, 12), "m"), bytes.size());
    EXPECT_EQ(io::parse_npy_header(bytes + "data", "m"), header);
  }
  std::string const dictionary = R"({"shape":(5L,),"fortran_order":True,"descr":"|u1"})";
  EXPECT_EQ(io::parse_npy_header(
                "\x93NUMPY\2\0"s + static_cast<char>(dictionary.size()) + "\0\0\0"s + dictionary, "m"),
            (io::NpyHeader{"|u1", 5, 1, true}));
}

TEST(Npy, ReadsEitherOrderAndEachKind) {
  EXPECT_EQ(dense_from(npy<double>({"<f8", 2, 3}, {1, 2, 3, 4, 5, 6})), (Dense{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(dense_from(npy<float>({"<f4", 2, 3, true}, {1, 2, 3, 4, 5, 6})), (Dense{1, 3, 5, 2, 4, 6}));
  EXPECT_EQ(dense_from(npy<float>({"<c8", 1, 1}, {1, -2})), (Dense{1. - 2i}));
  EXPECT_EQ(dense_from(npy<std::uint8_t>({">i2", 1, 2}, {1, 0, 255, 254})), (Dense{256, -2}));
  EXPECT_EQ(arcs_of(npy<std::uint8_t>({"|b1", 2, 2}, {0, 1, 0, 0})), "1>2:1");
}

TEST(Npy, NamesEachFault) {
  EXPECT_THAT(refusal_of(npy<double>({"<f8", 2, 2}, {1, 2, 3})),
              StartsWith("m: the file ends after 3 of the 2 x 2"));
  EXPECT_THAT(refusal_of(npy<double>({"<f8", 1, 1}, {1, 2})), StartsWith("m: more bytes follow"));
  EXPECT_THAT(refusal_of(npy<double>({"<f8", 1, 2}, {1, NAN})),
              StartsWith("m: the entry in row 1, column 2 is nan"));
  EXPECT_THAT(refusal_of(npy<double>({"<f8", 1, 1}, {INFINITY})), HasSubstr("is infinite"));
  EXPECT_THAT(refusal_of(npy<double>({"|O", 1, 1}, {})), HasSubstr("dtype, \"|O\", is not read"));
  EXPECT_THAT(refusal_of(npy<double>({"<f8", 1, 1}, {}).substr(0, 40)), HasSubstr("cut short"));
  EXPECT_THAT(arcs_of(npy<double>({"<f8", 1, 2}, {1, 2})), HasSubstr("is square"));
}

TEST(Grid, EveryWayOfSavingGivesTheSameMatrix) {
  for (std::string const text : {"1.5,2\n3,4\n", "1,5;2\r\n3;4", "1.5 2\n3 4\n", "x,y\n1.5,2\n3,4\n",
                                 "Loads,\n,\n\"1.5\", 2 ,\n3,4,\n", ",x,y\np,1.5,2\nq,3,4\n",
                                 ",0,1\n0,1.5,2\n1,3,4\n", "p\t1.5\t2\nq\t3\t4\n", "# x,y\n1.5e0,2\n3,4\n"}) {
    EXPECT_EQ(dense_from(text), (Dense{1.5, 2, 3, 4})) << text;
    EXPECT_EQ(dense_from(text, {.square = true}), (Dense{1.5, 2, 3, 4})) << text;
  }
  EXPECT_EQ(dense_from("(1-2e-1j),3\n1 + 2i,-4j\n"), (Dense{1. - 0.2i, 3, 1. + 2i, -4i}));
}

TEST(Grid, ReadsAColumn) {
  for (std::string const text :
       {"1.5\n2\n", "b\n1.5\n2", "Load in kN\n1.5\n2\n", "node,load\np,1.5\nq,2\n", ",0\n0,1.5\n1,2\n"}) {
    EXPECT_EQ(matrix_from(text).columns, 1U) << text;
    EXPECT_EQ(dense_from(text), (Dense{1.5, 2})) << text;
  }
  EXPECT_TRUE(matrix_from("1;2\n3;4\n").decimal_comma);
  EXPECT_EQ(dense_from("1,5\n2,25\n", {.decimal_comma = true}), (Dense{1.5, 2.25}));
}

TEST(Grid, NamesTheLineOfEachFault) {
  EXPECT_THAT(refusal_of("1,2\n3,four\n"),
              StartsWith("m:2: in column 2, the value \"four\" is not a number"));
  EXPECT_THAT(refusal_of("1,2\n,4\n"), StartsWith("m:2: in column 1, the value is missing"));
  EXPECT_THAT(refusal_of("x,2,3\n4,5,6\n7,8,9\n"), StartsWith("m:1: in column 1"));
  EXPECT_THAT(refusal_of("1,2\n3,inf\n"), StartsWith("m:2: the entry in row 2, column 2 is infinite"));
  EXPECT_THAT(refusal_of("1,2,3\n4,5,6\n", {.square = true}), StartsWith("m:2: the matrix must be square"));
  EXPECT_THAT(refusal_of("1,2\n3,4\n5,6\n", {.square = true}), StartsWith("m:3: the matrix must be square"));
}

TEST(Adjacency, ZeroIsNoArcUnlessInfinityIs) {
  EXPECT_EQ(arcs_of("0,4,0,0\n0,0,0,0\n0,0,0,2\n0,0,0,0\n"), "1>2:4 3>4:2");
  EXPECT_EQ(arcs_of("0,inf,5\n0,0,0\ninf,inf,0\n"), "1>3:5 2>1:0 2>3:0");
  EXPECT_EQ(arcs_of(npy<double>({"<f8", 2, 2, true}, {0, 0, INFINITY, 0})), "2>1:0");
}

TEST(Adjacency, LabelsNameTheVertices) {
  EXPECT_EQ(arcs_of(",b,a\nb,,4\na,,\n"), "b>a:4");
  EXPECT_EQ(arcs_of("\"from\",\"7\",\"5\"\n\"5\",3,0\n\"7\",0,inf\n"), "5>7:3");
  EXPECT_THAT(arcs_of(",a,b\na,0,1\nb,2,0\nTotal,2,1\n"), StartsWith("g:4: the matrix must be square"));
  EXPECT_THAT(arcs_of("c,b,a,\n1,2,0,a\n3,0,4,b\n0,5,6,c\n"),
              StartsWith("g:2: the last column holds the labels"));
  EXPECT_EQ(arcs_of("p,q\n0,1\n0,0\n", {.matrix = true}), "p>q:1");
  EXPECT_THAT(arcs_of(",a,b\na,0,1\na,1,0\n", {.matrix = true}),
              StartsWith("g:3: vertex \"a\" has a row already"));
  EXPECT_THAT(arcs_of(",a,b\na,0,1\nc,1,0\n", {.matrix = true}), StartsWith("g:3: unknown vertex \"c\""));
}

TEST(Adjacency, IsToldFromAnEdgeListOrAsks) {
  EXPECT_EQ(arcs_of("1,2,5\n2,3,1\n3,1,2\n"), "1>2:5 2>3:1 3>1:2");
  std::string const either = "0,1,5\n1,0,2\n2,1,0\n";
  EXPECT_THAT(arcs_of(either), HasSubstr("could be an adjacency matrix or an edge list"));
  EXPECT_EQ(arcs_of(either, {.from = "1", .to = "2"}), "0>1:5 1>0:2 2>1:0");
  EXPECT_EQ(arcs_of(either, {.matrix = true}), "1>2:1 1>3:5 2>1:1 2>3:2 3>1:2 3>2:1");

  std::string wide;
  for (int entry = 1; entry <= 50 * 50; ++entry) wide += entry % 50 == 0 ? "1\n" : "1,";
  EXPECT_EQ(graph_from(wide).arcs.size(), 2500U);
}

TEST(Visitor, HearsTheExtentsFirstAndKeepsWhatItLikes) {
  std::istringstream stream("1,2\n3,4\n5,6\n");
  std::size_t rows = 0;
  Dense last_row;
  io::visit_matrix(stream, "m", {.on_header = [&](auto const& header) { rows = header.rows; }},
                   [&](auto entries) {
                     for (io::Entry const& entry : entries) {
                       if (entry.row + 1U == rows) last_row.push_back(entry.value);
                     }
                   });
  EXPECT_EQ(last_row, (Dense{5, 6}));
}

TEST(DenseMatrix, SumsRepeatsAndIsRefusedBeforeItIsAllocated) {
  Scratch const scratch;
  std::string const banner = "%%MatrixMarket matrix coordinate real general\n";
  EXPECT_THAT(io::read_dense_matrix(scratch.write("m", banner + "2 2 3\n1 2 1\n1 2 2\n2 1 5\n")).real,
              testing::ElementsAre(0, 5, 3, 0));
  EXPECT_THAT([&] { io::read_dense_matrix(scratch.write("m", banner + "1000000000 1000000000 0\n")); },
              testing::ThrowsMessage<io::file_error>(
                  HasSubstr("m:2: a matrix of 1000000000 x 1000000000 needs at least 8 EB")));
}

TEST(DenseMatrix, ASquareThatComesByRowsEndsUpByColumns) {
  constexpr int n = 37;
  std::string text;
  for (int k = 0; k < n * n; ++k) text += std::to_string(k / n + k % n * n) + (k % n == n - 1 ? "\n" : ",");
  std::vector<double> expected(std::size_t{n} * n);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(io::read_dense_matrix(Scratch().write("m.csv", text)).real, expected);
}

TEST(SymmetricTable, ABrokenCornerDoesNotMakeLabelsOfItsFirstRow) {
  for (std::string const corner : {"n/a", "#DIV/0!", "2.5x"})
    EXPECT_THAT(refusal_of(corner + ",1,0\n1,3,1\n0,1,4.5\n", {.square = true}),
                StartsWith("m:1: in column 1"));
}

TEST(DenseVisitor, TakesTheEntriesInThePlaceOfArcs) {
  std::ostringstream seen;
  io::GraphOptions const options{.on_dense = [&](io::Graph const& graph) -> io::DenseVisitor {
    seen << graph.vertices << ':';
    return [&](int from, int to, double entry) { seen << ' ' << from << to << '=' << entry; };
  }};
  io::Graph const graph = graph_from(",a,b\nb,inf,0\na,,2\n", options);
  EXPECT_TRUE(graph.arcs.empty());
  EXPECT_THAT(graph.names, testing::ElementsAre("a", "b"));
  EXPECT_EQ(arcs_of("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n", options), "1>2:5");
  EXPECT_EQ(seen.str(), "2: 10=inf 11=0 01=2");
}

TEST(DenseLimit, CountsTheZerosThatTurnOutToBeArcs) {
  io::GraphOptions const options{.matrix = true,
                                 .most_dense_arcs = [](std::size_t order) { return order - 1.0; }};
  EXPECT_EQ(arcs_of("0,1,0\n0,0,2\n0,0,0\n", options), "1>2:1 2>3:2");
  EXPECT_THROW(graph_from("0,1,0\n0,0,2\n3,0,0\n", options), io::too_dense);
  EXPECT_THROW(graph_from("0,1,0\n0,0,inf\n0,0,0\n", options), io::too_dense);
}

TEST(CountedRows, LetATableBeReadWithoutHoldingIt) {
  Scratch const folder;
  std::string const text = "1,2\n3,4\n5,6\n";
  io::MatrixHeader const header = io::read_matrix_header(folder.write("b.csv", text));
  EXPECT_EQ(header.rows, 3);
  EXPECT_EQ(header.columns, 2);
  EXPECT_EQ(by_rows(matrix_from(text, {.rows = 3})), (Dense{1, 2, 3, 4, 5, 6}));
  for (std::size_t const rows : {2, 4})
    EXPECT_THAT(refusal_of(text, {.rows = rows}), HasSubstr("that were expected"));
}

}  // namespace
}  // namespace semielim::test
