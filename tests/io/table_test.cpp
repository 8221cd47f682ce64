#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <random>

#include <png.h>
#include <semielim/io/table.hpp>

#include "files.hpp"
#include "reading.hpp"

namespace semielim::test {
namespace {

namespace fs = std::filesystem;
using enum io::TableForm;
using Names = std::vector<std::string>;
using Values = std::vector<double>;

class Table : public testing::Test, protected Scratch {
 protected:
  io::WrittenTable save(std::string const& name, io::Table const& table, Values const& values,
                        Values const& second = {}) const {
    io::TableWriter writer(path(name), table);
    writer.append(values, second);
    return writer.commit();
  }

  io::WrittenTable save_between(std::string const& name, Names const& rows, Names const& columns) const {
    return save(name, {.rows = 2, .columns = 2, .form = matrix, .row_names = rows, .column_names = columns},
                {0, 0.1, INFINITY, 4e9});
  }

  /// The grey level at each of these points, given as parts of the width and the height.
  std::vector<int> greys(std::string const& name,
                         std::vector<std::pair<double, double>> const& points) const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_TRUE(png_image_begin_read_from_file(&image, path(name).c_str()));
    EXPECT_LE(std::max(image.width, image.height), 1024U);
    image.format = PNG_FORMAT_GRAY;
    std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
    std::vector<int> levels(points.size());
    std::ranges::transform(points, levels.begin(), [&](auto point) {
      return pixels.at(static_cast<std::size_t>(point.second * image.height) * image.width +
                       static_cast<std::size_t>(point.first * image.width));
    });
    return levels;
  }
};

TEST_F(Table, CsvKeepsNamesAsText) {
  EXPECT_EQ(save_between("d.csv", {"=1+1", "a, \"b\""}, {"-2", "@x"}).row_names, "");
  EXPECT_EQ(read("d.csv"), R"("from","-2","'@x"
"'=1+1",0,0.1
"a, ""b""",inf,4000000000
)");
}

TEST_F(Table, ListsHaveALineForEachEntry) {
  Names const names{"a", "=b"};
  save("p.csv", {.rows = 2, .form = pairs, .row_names = names, .heading = "time", .second_heading = "km"},
       {1, 2}, {3, 4});
  EXPECT_EQ(read("p.csv"), "\"from\",\"to\",\"time\",\"km\"\n\"a\",\"1\",1,3\n\"'=b\",\"1\",2,4\n");
  save("v.csv", {.rows = 2, .form = vertices, .row_names = names}, {0.5, 2});
  EXPECT_EQ(read("v.csv"), "\"vertex\",\"value\"\n\"a\",0.5\n\"'=b\",2\n");
  std::vector<io::Arc> const list{{1, 0, 9}};
  save("a.csv", {.rows = 1, .form = arcs, .row_names = names, .arcs = list}, {7});
  EXPECT_EQ(read("a.csv"), "\"from\",\"to\",\"value\"\n\"'=b\",\"a\",7\n");
}

TEST_F(Table, EveryFormatReadsBackExactlyFromBlocksOfAnySize) {
  std::mt19937_64 random(2);
  auto const any_finite = [&] { return std::bit_cast<double>(random() & ~(std::uint64_t{1} << 52)); };
  constexpr std::size_t columns = 30;
  Dense values(20 * columns);
  for (auto& value : values) value = {any_finite(), any_finite()};
  for (auto const* name : {"x.npy", "x.csv", "x.mtx"}) {
    io::TableWriter writer(path(name), {.rows = 20, .columns = columns, .is_complex = true});
    for (std::span rest(values); !rest.empty();) {
      std::size_t const count = std::min(random() % 5 * columns, rest.size());
      writer.append(rest.first(count));
      rest = rest.subspan(count);
    }
    writer.commit();
    EXPECT_EQ(by_rows(io::read_matrix(path(name))), values) << name;
  }
}

TEST_F(Table, DecimalsAndTheirNeighboursAreAsShortAsTheStandardLibrarys) {
  std::mt19937_64 random(3);
  Values values{0, -0.0, 0.0001, 0.1 + 0.2, 999999999.9999, 1e9, -2.5, HUGE_VAL};
  for (int k = 0; k < 20000; ++k) {
    double const decimal =
        static_cast<double>(100 + random() % (std::uint64_t{2} << k % 46)) / std::pow(10, k % 7);
    values.insert(values.end(), {decimal, std::nextafter(decimal, HUGE_VAL)});
  }
  std::string expected;
  for (double const value : values) {
    std::array<char, 64> text{};
    expected.append(text.data(),
                    std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed).ptr) += '\n';
  }
  io::TableWriter writer(path("x.csv"), {.rows = values.size(), .columns = 1});
  writer.append(values);
  writer.commit();
  EXPECT_TRUE(read("x.csv") == expected);
}

TEST_F(Table, MatrixMarketTransposesMoreThanItHolds) {
  constexpr std::size_t rows = 1100;
  constexpr std::size_t columns = 1000;
  Values values(rows * columns);
  std::iota(values.begin(), values.end(), 0);
  save("x.mtx", {.rows = rows, .columns = columns}, values);
  EXPECT_TRUE(std::ranges::equal(by_rows(io::read_matrix(path("x.mtx"))), values));
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Table, AHeatMapDarkensWithTheValue) {
  EXPECT_THAT(save("small.png", {.rows = 2, .columns = 2}, {1, 2, 3, INFINITY}).legend,
              StartsWith("pale yellow for 1, dark blue for 3"));
  auto const small = greys("small.png", {{0.25, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}});
  EXPECT_GT(small[0], small[1]);
  EXPECT_GT(small[1], small[2]);
  EXPECT_EQ(small[3], 200);

  // Each cell is the mean of the finite ones among its three entries.
  Values tall(3072, INFINITY);
  for (std::size_t i = 0; i < tall.size(); ++i) {
    if (i % 3 != 0) tall[i] = static_cast<double>(i % 3) + (i < tall.size() / 2 ? 0 : 10);
  }
  EXPECT_THAT(save("tall.png", {.rows = tall.size()}, tall).legend,
              StartsWith("pale yellow for 1.5, dark blue for 11.5"));
  EXPECT_THAT(greys("tall.png", {{0, 0.49}, {0, 0.51}}), testing::ElementsAre(small[0], small[2]));
}

TEST_F(Table, NamesGoAlongsideAndAreNeverStale) {
  save_between("d.npy", {}, {});
  EXPECT_EQ(file_count(), 1);
  EXPECT_EQ(save_between("d.npy", {"007", "=x"}, {"007", "=x"}).row_names, path("d.npy.vertices.txt"));
  EXPECT_EQ(read("d.npy.vertices.txt"), "007\n=x\n");
  EXPECT_EQ(file_count(), 2);
  save_between("d.npy", {"007", "=x"}, {"p", "q"});
  EXPECT_EQ(read("d.npy.columns.txt"), "p\nq\n");
  save_between("d.npy", {}, {});
  EXPECT_EQ(read("d.npy.vertices.txt") + read("d.npy.columns.txt"), "1\n2\n1\n2\n");
}

TEST_F(Table, AnUnfinishedTableLeavesTheOldFile) {
  {
    io::TableWriter writer(write("x.npy", "old"), {.rows = 1000, .columns = 100});
    writer.append(Values(90000));
    EXPECT_THROW(writer.append(Values(150)), std::invalid_argument);
    EXPECT_THROW(writer.append(Values(20000)), std::invalid_argument);
    EXPECT_THROW(writer.commit(), std::invalid_argument);
  }
  EXPECT_EQ(read("x.npy"), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Table, AReplacedFileKeepsItsLinksAndPermissions) {
  auto const owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(write("x.csv", "old"), owner_only);
  fs::create_symlink("x.csv", path("link.csv"));
  save("link.csv", {.rows = 1}, {7});
  EXPECT_EQ(read("x.csv"), "7\n");
  EXPECT_EQ(fs::status(path("x.csv")).permissions(), owner_only);
}

TEST_F(Table, BadPathsAreRefusedAhead) {
  fs::create_directory(path("folder.csv"));
  for (auto const* name : {"x.txt", "missing/x.csv", "folder.csv"}) {
    EXPECT_THROW(io::check_writable(path(name)), io::file_error) << name;
  }
  EXPECT_THROW(io::check_writable(path("x.npy"), pairs), io::file_error);
  io::check_writable(path("x.csv"));
  EXPECT_EQ(file_count(), 1);
}

}  // namespace
}  // namespace semielim::test
