#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include <semielim/io/matrix.hpp>
#include <semielim/io/table.hpp>

#include "files.hpp"
#include "reading.hpp"

namespace semielim::test {
namespace {

namespace fs = std::filesystem;

io::Table table_of(std::size_t rows, std::vector<std::complex<double>> const& by_rows) {
  std::size_t const columns = by_rows.size() / rows;
  return {rows, columns, [=](std::size_t i, std::size_t j) { return by_rows[i * columns + j]; }};
}

io::Table between(std::span<std::string const> names) {
  io::Table table = table_of(2, {0, 0.1, INFINITY, 4e9});
  table.by_vertex = true;
  table.names = names;
  return table;
}

TEST(Table, CsvKeepsNamesAsText) {
  Scratch const scratch;
  std::vector<std::string> const names{"=1+1", "a, \"b\""};
  EXPECT_FALSE(io::write_table(scratch.path("d.csv"), between(names)));
  EXPECT_EQ(scratch.read("d.csv"), R"("from","'=1+1","a, ""b"""
"'=1+1",0,0.1
"a, ""b""",inf,4000000000
)");
}

TEST(Table, ComplexCsvIsAsPythonSpellsIt) {
  Scratch const scratch;
  io::Table table = table_of(1, {{1, -2}, {0, 0.5}});
  table.is_complex = true;
  io::write_table(scratch.path("x.csv"), table);
  EXPECT_EQ(scratch.read("x.csv"), "1-2j,0+0.5j\n");
}

TEST(Table, NpyHasItsHeaderAndThenRows) {
  Scratch const scratch;
  io::write_table(scratch.path("x.npy"), table_of(2, {1, 2, 3, 4, 5, 6}));
  std::string const bytes = scratch.read("x.npy");
  std::vector<double> values(6);
  ASSERT_EQ(bytes.size(), 128 + values.size() * sizeof(double));
  EXPECT_THAT(bytes.substr(10), StartsWith("{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }"));
  std::memcpy(values.data(), bytes.data() + 128, values.size() * sizeof(double));
  EXPECT_THAT(values, testing::ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Table, MatrixMarketReadsBackExactly) {
  std::mt19937_64 random(2);
  auto const any_finite = [&] { return std::bit_cast<double>(random() & ~(std::uint64_t{1} << 52)); };
  std::vector<std::complex<double>> values(600);
  for (auto& value : values) value = {any_finite(), any_finite()};
  io::Table table = table_of(20, values);
  table.is_complex = true;

  Scratch const scratch;
  io::write_table(scratch.path("x.mtx"), table);
  auto const entries = io::read_matrix(scratch.path("x.mtx")).entries;
  ASSERT_EQ(entries.size(), values.size());
  for (auto const& entry : entries) EXPECT_EQ(entry.value, table.entry(entry.row, entry.column));
}

TEST(Table, NamesGoAlongsideAndAreNeverStale) {
  Scratch const scratch;
  std::vector<std::string> const names{"007", "=x"};
  EXPECT_FALSE(io::write_table(scratch.path("d.npy"), between({})));
  EXPECT_EQ(scratch.file_count(), 1);
  EXPECT_TRUE(io::write_table(scratch.path("d.npy"), between(names)));
  EXPECT_EQ(scratch.read("d.npy.vertices.txt"), "007\n=x\n");
  EXPECT_TRUE(io::write_table(scratch.path("d.npy"), between({})));
  EXPECT_EQ(scratch.read("d.npy.vertices.txt"), "1\n2\n");
}

TEST(Table, AFailureLeavesTheOldFile) {
  Scratch const scratch;
  auto const fail_late = [](std::size_t i, std::size_t /*j*/) -> std::complex<double> {
    if (i == 900) throw std::range_error("interrupted");
    return 1;
  };
  EXPECT_THROW(io::write_table(scratch.write("x.npy", "old"), {1000, 100, fail_late}), std::range_error);
  EXPECT_EQ(scratch.read("x.npy"), "old");
  EXPECT_EQ(scratch.file_count(), 1);
}

TEST(Table, AReplacedFileKeepsItsLinksAndPermissions) {
  Scratch const scratch;
  auto const owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.write("x.csv", "old"), owner_only);
  fs::create_symlink("x.csv", scratch.path("link.csv"));
  io::write_table(scratch.path("link.csv"), table_of(1, {7}));
  EXPECT_EQ(scratch.read("x.csv"), "7\n");
  EXPECT_EQ(fs::status(scratch.path("x.csv")).permissions(), owner_only);
}

TEST(Table, BadPathsAreRefusedAhead) {
  Scratch const scratch;
  fs::create_directory(scratch.path("folder.csv"));
  for (auto const* name : {"x.txt", "missing/x.csv", "folder.csv"}) {
    EXPECT_THROW(io::check_writable(scratch.path(name)), io::file_error) << name;
  }
  io::check_writable(scratch.path("x.csv"));
  EXPECT_EQ(scratch.file_count(), 1);
}

}  // namespace
}  // namespace semielim::test
