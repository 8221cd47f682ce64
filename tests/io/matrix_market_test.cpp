#include <semielim/io/matrix.hpp>

#include "files.hpp"
#include "reading.hpp"

namespace semielim::test {
namespace {

using namespace std::complex_literals;

std::string banner(std::string const& form) { return "%%MatrixMarket matrix " + form + "\n"; }

Dense dense_from(std::string const& form, std::string const& body) {
  return by_rows(matrix_from(banner(form) + body));
}

void expect_refusal(std::string const& form, std::string const& body, std::string const& start) {
  EXPECT_THAT(refusal_of(banner(form) + body), StartsWith(start));
}

TEST(MatrixMarket, ReadsEachForm) {
  EXPECT_EQ(dense_from("array real general", "2 3\n1\n2\n3\n4\n5\n6\n"), (Dense{1, 3, 5, 2, 4, 6}));
  EXPECT_EQ(dense_from("array integer symmetric", "2 2\n1\n2\n3\n"), (Dense{1, 2, 2, 3}));
  EXPECT_EQ(dense_from("array real skew-symmetric", "3 3\n1\n2\n3\n"), (Dense{0, -1, -2, 1, 0, -3, 2, 3, 0}));
  EXPECT_EQ(dense_from("coordinate pattern symmetric", "2 2 1\n1 2\n"), (Dense{0, 1, 1, 0}));
  EXPECT_EQ(dense_from("Coordinate COMPLEX Hermitian", "% c\n2 2 1\n2 1 1 2\n"),
            (Dense{0, 1. - 2i, 1. + 2i, 0}));
  EXPECT_EQ(dense_from("coordinate real general", "1 1 2\n1 1 2\n1 1 .5\n"), (Dense{2.5}));
}

TEST(MatrixMarket, NamesTheLineOfEachFault) {
  std::string const general = "coordinate real general";
  expect_refusal("coordinate reel general", "", "m:1: the banner has \"reel\" in place of: real, complex");
  expect_refusal("coordinate real", "", "m:1: the banner is incomplete");
  expect_refusal(general, "", "m:1: the file ends before its size line");
  expect_refusal(general, "2 2\n", "m:2: expected the size line");
  expect_refusal(general, "-2 2 1\n", "m:2: the number of rows is \"-2\"");
  expect_refusal(general, "2 2 2\n1 1 1\n", "m:3: the file ends after 1 of the 2 entries");
  expect_refusal(general, "2 2 1\n1 1 1\n2 2 1\n", "m:4: there are more entries");
  expect_refusal(general, "2 2 1\n1 3 1\n", "m:3: column 3 is outside 1 to 2");
  expect_refusal(general, "2 2 1\n1 1\n", "m:3: the banner calls for `row column value`");
  expect_refusal(general, "2 2 1\n1 1 one\n", "m:3: value \"one\" is not a number");
  expect_refusal(general, "2 2 1\n1 1 nan\n", "m:3: value \"nan\" is not a number");
  expect_refusal(general, "2 2 1\n1 1 inf\n", "m:3: the entry in row 1, column 1 is infinite");
  expect_refusal("array real symmetric", "2 3\n", "m:2: a 2 x 3 matrix has no symmetry");
  expect_refusal("coordinate real symmetric", "2 2 2\n2 1 5\n1 2 5\n",
                 "m:4: there are entries on both sides");
  expect_refusal("coordinate real skew-symmetric", "2 2 1\n1 1 5\n", "m:3: the diagonal of a skew");
  expect_refusal("coordinate complex hermitian", "2 2 1\n1 1 5 1\n", "m:3: the diagonal of a Hermitian");
  EXPECT_THAT(arcs_of("2 2 1\n1 2 1\n", {}, "g.MTX"),
              StartsWith("g.MTX:1: the Matrix Market banner is missing"));
}

TEST(MatrixMarket, ReadsGraphs) {
  EXPECT_EQ(arcs_of(banner("coordinate real general") + "2 2 2\n1 2 0\n2 1 inf\n"), "1>2:0");
  EXPECT_EQ(arcs_of(banner("coordinate pattern symmetric") + "2 2 1\n2 1\n"), "2-1:1");
  EXPECT_EQ(arcs_of(banner("coordinate real skew-symmetric") + "2 2 1\n2 1 3\n"), "2>1:3 1>2:-3");
  EXPECT_THAT(arcs_of(banner("coordinate real general") + "2 3 0\n"), HasSubstr("is square"));
  std::string const complex = banner("coordinate complex general") + "2 2 1\n1 2 0 1\n";
  EXPECT_THAT(arcs_of(complex), HasSubstr("--unweighted"));
  EXPECT_EQ(arcs_of(complex, {.unweighted = true}), "1>2:1");
}

TEST(MatrixMarket, ZeroInAnArrayIsNoArcUnlessInfinityIs) {
  EXPECT_EQ(arcs_of(banner("array real general") + "2 2\n0\n0\n4\n0\n"), "1>2:4");
  EXPECT_EQ(arcs_of(banner("array real general") + "2 2\n0\n0\ninf\n0\n"), "2>1:0");
}

TEST(MatrixMarket, PublicFormsEqualTheirFullTwins) {
  if (data_folder().empty()) GTEST_SKIP() << "SEMIELIM_DATA is not set";
  auto const folder = data_folder() / "mtx-forms";
  int twins = 0;
  for (auto const& file : std::filesystem::directory_iterator(folder)) {
    Dense const dense = by_rows(io::read_matrix(file.path()));
    std::string const stem = file.path().stem();
    auto const twin = folder / (stem.ends_with("freeformat") ? "nist_ex1.mtx" : stem + "_general.mtx");
    if (!exists(twin)) continue;
    EXPECT_EQ(dense, by_rows(io::read_matrix(twin))) << file.path();
    ++twins;
  }
  EXPECT_GE(twins, 10);
}

}  // namespace
}  // namespace semielim::test
