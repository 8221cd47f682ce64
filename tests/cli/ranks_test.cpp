// semielim-mpi, against the program for one machine. SEMIELIM_MPIEXEC is the launcher, up to the number of
// ranks.

#include <cstdlib>
#include <random>

#include <semielim/io/matrix.hpp>

#include "dense_cases.hpp"

namespace semielim::test {
namespace {

class Ranks : public DenseProgram {
 protected:
  void SetUp() override {
    if (std::getenv("SEMIELIM_MPIEXEC") == nullptr) GTEST_SKIP() << "SEMIELIM_MPIEXEC is not set";
  }

  /// After a failure, Open MPI would wait two seconds for ranks that have ended.
  static std::string launcher_of(int ranks) {
    return "env OMPI_MCA_odls_base_sigkill_timeout=0 $SEMIELIM_MPIEXEC " + std::to_string(ranks) + " ";
  }

  Outcome run_on(int ranks, Arguments const& arguments) const {
    return run(arguments, "", launcher_of(ranks), "-mpi");
  }

  /// Both programs write `file`, and must agree on it and on the summary.
  void expect_the_same(int ranks, Arguments arguments, std::string const& file) const {
    arguments.insert(arguments.end(), {"-o", file});
    auto const alone = summary(arguments);
    std::string const expected = read(file);
    write(file, "old");
    arguments.emplace_back("--json");
    Outcome const outcome = run_on(ranks, arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    auto const shared = nlohmann::json::parse(outcome.out);
    for (auto const* key :
         {"vertices", "arcs", "format", "reachable_pairs", "diameter", "radius", "output_vertices"})
      EXPECT_EQ(shared.value(key, nlohmann::json()), alone.value(key, nlohmann::json())) << key;
    EXPECT_NEAR(shared.at("mean_distance"), alone.at("mean_distance"), 1e-9);
    EXPECT_TRUE(read(file) == expected) << file << " on " << ranks << " ranks";
  }

  void write_npy(std::string const& name, std::size_t rows, std::vector<double> const& entries) const {
    write(name, npy_bytes(rows, entries));
  }

  std::mt19937 random{5};
};

TEST_F(Ranks, GiveThePathsOfOneMachine) {
  std::string text = "from,to,time,toll\n";
  for (int arc = 0; arc < 300; ++arc) {
    for (auto const* name : {"v", ",v"}) text += name + std::to_string(random() % 83);
    text += ",0." + std::to_string(random() % 100) + "," + std::to_string(random() % 5) + "\n";
  }
  write("g.csv", text);
  write("some.txt", "v7\nv3\nv7\n");
  auto const with = [](Arguments more) {
    more.insert(more.begin(), {"apsp", "g.csv", "--weight", "time"});
    return more;
  };
  expect_the_same(6, with({"--method", "dense"}), "d.npy");
  expect_the_same(3, with({"--method", "sparse"}), "d.npy");
  expect_the_same(2, with({"--along", "toll"}), "d.csv");
  expect_the_same(4, with({"--method", "dense", "--semiring", "widest", "--sources", "some.txt"}), "d.mtx");
}

TEST_F(Ranks, ShareADenseMatrixUnderEveryOption) {
  for (std::size_t k = 0; DenseCase const& given : dense_cases()) {
    int const ranks = std::array{4, 2, 3, 6, 2, 4, 1}.at(k++ % 7);
    expect_alike(given, answer(given, {}, launcher_of(ranks)), answer(given, {}));
  }
}

TEST_F(Ranks, ReadAnArrayThatLiesByColumns) {
  std::vector<double> entries(std::size_t{121} * 121);
  for (double& entry : entries) entry = static_cast<double>(random() % 50) / 4;
  expect_the_same(4, {"apsp", write("g.npy", npy_bytes(121, entries, true))}, "d.csv");
}

TEST_F(Ranks, KeepTheirOwnEntriesOfATable) {
  constexpr int n = 253;
  auto const entry = [&](char const* absent) {
    return random() % 2 == 0 ? std::to_string(random() % 40) : std::string(absent);
  };
  std::string table;
  for (int j = 0; j < n; ++j) table += ",v" + std::to_string(j);
  // Empty cells are no arcs, and do not make the zeros arcs as inf would.
  for (int i = n - 1; i >= 0; --i) {
    table += "\nv" + std::to_string(i);
    for (int j = 0; j < n; ++j) table.append(",").append(entry(j % 7 == 3 ? "" : "0"));
  }
  expect_the_same(3, {"apsp", write("g.csv", table)}, "d.npy");

  std::string array = "%%MatrixMarket matrix array real symmetric\n253 253\n";
  for (int k = 0; k < n * (n + 1) / 2; ++k) array += entry("inf") + "\n";
  expect_the_same(4, {"apsp", write("g.mtx", array)}, "d.npy");
}

TEST_F(Ranks, NameTheCauseOfAFailedWrite) {
  write("g.gr", "p sp 2000 0\n");
  for (std::string const file : {"d.npy", "d.csv"}) {
    write(file, "old");
    // MPI's shared memory is a file of 4 MiB, and must fit.
    expect_refusal(run({"apsp", "g.gr", "-o", file}, "ulimit -f 12000", "$SEMIELIM_MPIEXEC 2 ", "-mpi"), 2,
                   file + ": cannot be written: File too large");
    EXPECT_EQ(read(file), "old");
  }
  EXPECT_EQ(file_count(), 3);
}

TEST_F(Ranks, Solve) {
  std::vector<double> entries(std::size_t{53} * 53);
  for (double& entry : entries) entry = static_cast<double>(random() % 2001) / 1000 - 1;
  write_npy("a.npy", 53, entries);
  ASSERT_EQ(run_on(4, {"solve", "a.npy", "-o", "x.mtx"}).status, 0);
  ASSERT_EQ(entries_of("x.mtx").size(), 53);
  for (auto const x : entries_of("x.mtx")) EXPECT_NEAR(x.real(), 1, 1e-10);

  write("a.csv", "1,2,3\n4,5,6\n7,8,10\n");
  write("b.mtx", "%%MatrixMarket matrix array complex general\n3 1\n4 1\n13 4\n22 7\n");
  std::vector<std::complex<double>> const expected{{2, 1}, 1, 0};
  for (auto const* file : {"x.npy", "x.csv"}) {
    ASSERT_EQ(run_on(3, {"solve", "a.csv", "b.mtx", "-o", file}).status, 0);
    auto const found = entries_of(file);
    for (std::size_t i = 0; i < 3; ++i) EXPECT_LT(std::abs(found.at(i) - expected[i]), 1e-13);
  }
  ASSERT_EQ(run_on(2, {"solve", "a.csv", write("b.csv", "4,1\n13,4\n22,7\n"), "-o", "x.csv"}).status, 0);
  std::vector<double> const by_rows{2, 1, 1, 0, 0, 0};
  auto const found = entries_of("x.csv");
  for (std::size_t k = 0; k < by_rows.size(); ++k) EXPECT_NEAR(found.at(k).real(), by_rows[k], 1e-13);
}

TEST_F(Ranks, WriteAWideSolutionInStrips) {
  constexpr std::size_t n = 70;
  constexpr std::size_t sides = 1109;
  std::vector<double> a(n * n);
  for (std::size_t i = 0; i < n; ++i) a[i * n + i] = 2;
  std::vector<double> b(n * sides);
  for (double& entry : b) entry = static_cast<double>(random() % 1000 + 1);
  write_npy("a.npy", n, a);
  write_npy("b.npy", n, b);
  ASSERT_EQ(run_on(6, {"solve", "a.npy", "b.npy", "-o", "x.csv"}).status, 0);
  std::vector<std::complex<double>> expected(b.begin(), b.end());
  for (auto& entry : expected) entry /= 2;
  EXPECT_TRUE(entries_of("x.csv") == expected);
}

TEST_F(Ranks, FailWithOneMessage) {
  auto const expect_failure = [&](Arguments const& arguments, int status, std::string const& part) {
    Outcome const outcome = run_on(2, arguments);
    expect_refusal(outcome, status, part);
    EXPECT_EQ(outcome.err.find(part), outcome.err.rfind(part));
  };
  expect_failure({"apsp", write("g.txt", "a b 1\nb a -2\n")}, 3, "a -> b -> a is a negative cycle");
  expect_failure({"solve", write("a.csv", "1,2\n2,4\n")}, 3, "singular");
  expect_failure({"solve", write("b.csv", "1,2\n2,x\n")}, 2, "b.csv:2");
  write_npy("b.npy", 2, {1, HUGE_VAL});
  expect_failure({"solve", "a.csv", "b.npy"}, 2, "b.npy: ");
  write_npy("g.npy", 3, {0, -0.01, 0, 0, 0, 1e15, -1e15, 0, 0});
  expect_failure({"apsp", "g.npy"}, 2, "too near length 0");
  write("d.npy", "old");
  std::filesystem::create_directory(path("d.npy.vertices.txt"));
  expect_failure({"apsp", write("g.txt", "a b 1\n"), "-o", "d.npy"}, 2, "not a plain file");
  EXPECT_EQ(read("d.npy"), "old");
  expect_failure({"apsp", "-"}, 2, "only one rank");
}

}  // namespace
}  // namespace semielim::test
