// Layouts, moving entries between them, and files.

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "support.hpp"

namespace semielim::test {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

struct Numbered {
  KOKKOS_FUNCTION double operator()(std::int64_t i, std::int64_t j) const { return 1000.0 * i + j; }
};

Dense<double> numbered(int rows, int columns) { return tabulate(rows, columns, Numbered()); }

TEST(Axis, AgreesWithDealingOneAtATime) {
  for (mpi::axis const axis :
       {mpi::axis{23, 4, 3, 1}, {5, 8, 4, 3}, {12, 1, 5, 0}, {0, 3, 2, 1}, {9, 2, 1, 0}}) {
    for (int part = 0; part < axis.parts; ++part) {
      std::vector<int> const indices = dealt(axis, part);
      EXPECT_EQ(axis.count(part), std::ssize(indices));
      for (int local = 0; local < std::ssize(indices); ++local) {
        EXPECT_EQ(axis.global(local, part), indices[local]);
        EXPECT_EQ(axis.owner(indices[local]), part);
        EXPECT_EQ(axis.local(indices[local]), local);
        EXPECT_EQ(axis.before(indices[local], part), local);
      }
    }
  }
}

TEST(Grid, PlacesRanksAndSharesSources) {
  mpi::grid const ranks(MPI_COMM_WORLD);
  EXPECT_EQ(ranks.rows(), world_size() == 9 ? 3 : world_size() < 4 ? 1 : 2);
  EXPECT_EQ(ranks.row() * ranks.columns() + ranks.column(), world_rank());
  for (int const count : {0, 2, 100}) {
    mpi::interval const own = ranks.share(count);
    EXPECT_NEAR(own.end - own.begin, static_cast<double>(count) / world_size(), 0.99);
    auto const joined = mpi::all_reduce(ranks, own, [](mpi::interval a, mpi::interval b) {
      return mpi::interval{a.end == b.begin ? a.begin : -1, b.end};
    });
    EXPECT_EQ(joined.begin, 0);
    EXPECT_EQ(joined.end, count);
  }
  EXPECT_THAT(thrown<std::invalid_argument>([] { mpi::grid(MPI_COMM_WORLD, 5, 2); }), HasSubstr("5 x 2"));
}

TEST(Grid, WorksOnPartOfTheRanks) {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world_rank() % 2, -world_rank(), &half);
  mpi::grid const ranks(half);
  MPI_Comm_free(&half);
  int const n = 20 + world_rank() % 2;
  mpi::matrix<double> const D(ranks, n, n, mpi::layout::block_cyclic(3));
  mpi::assemble<min_plus<double>>(Device(), D, [&](auto const& put) {
    for (int v = 0; v < n; ++v) put(v, (v + 1) % n, 1);
  });
  mpi::closure<min_plus<double>>(Device(), D);
  auto const count_right = [&](int& right, auto i, auto j, double d) {
    right += d == (j - i + n) % n ? 1 : 0;
  };
  EXPECT_EQ(mpi::reduce_entries(Device(), D, 0, count_right, std::plus<>()), n * n);

  if (world_size() == 1) return;
  mpi::matrix<double> const other(mpi::grid(MPI_COMM_WORLD), n, n);
  EXPECT_THAT(thrown<std::invalid_argument>([&] { mpi::redistribute(Device(), D, other); }),
              HasSubstr("same ranks"));
}

TEST(Matrix, ScattersRedistributesAndGathers) {
  mpi::grid const other(MPI_COMM_WORLD);
  on_each_layout([&](mpi::grid const& ranks, mpi::layout layout) {
    for (auto const& whole : {numbered(37, 29), numbered(2, 1), numbered(0, 3)}) {
      Dense<double> const blank(whole.rows, whole.columns);
      Dense<double> const nothing(0, 0);
      int const root = world_size() - 1;
      Placed<double> given(world_rank() == root ? whole : nothing, Layout::padded_right);
      Wrapped<double> A(blank, ranks, layout), B(blank, other, {4, 3}, Layout::right);
      mpi::scatter(Device(), given.view(), A.matrix, root);
      EXPECT_TRUE(same(A.whole(), whole));
      mpi::redistribute(Device(), A.matrix, B.matrix);
      EXPECT_TRUE(same(B.whole(), whole));
      Placed<double> taken(world_rank() == 0 ? blank : nothing);
      mpi::gather(Device(), A.matrix, taken.view());
      EXPECT_TRUE(same(taken.read(), world_rank() == 0 ? whole : nothing));
    }
  });
}

TEST(Matrix, WrapsAScalapackArray) {
  mpi::grid const ranks(MPI_COMM_WORLD);
  mpi::matrix<double> const shape(ranks, 19, 11, {4, 3, ranks.rows() - 1, 0});
  Dense<double> const expected = share_of(numbered(19, 11), shape);
  Placed<double> local(Dense<double>(expected.rows, expected.columns), Layout::padded_left);
  std::array descriptor{1, 0, 19, 11, 4, 3, ranks.rows() - 1, 0, expected.rows + 5};
  mpi::generate(Device(), mpi::matrix<double>(ranks, local.view().data(), descriptor.data()), Numbered());
  EXPECT_TRUE(same(local.read(), expected));
  descriptor[8] = -1;
  EXPECT_THROW(mpi::matrix<double>(ranks, local.view().data(), descriptor.data()), std::invalid_argument);
}

TEST(Matrix, AssemblesParallelArcsAndKeepsANan) {
  Wrapped<double> A(Dense<double>(9, 9), mpi::grid(MPI_COMM_WORLD), mpi::layout::block_cyclic(2));
  mpi::assemble<min_plus<double>>(Device(), A.matrix, [](auto const& put) {
    for (double const weight : {7.0, 3.0, 5.0}) put(8, 2, weight);
    for (double const weight : {1.0, std::nan(""), 0.0}) put(3, 3, weight);
  });
  Dense<double> const whole = A.whole();
  EXPECT_EQ(whole(8, 2), 3);
  EXPECT_TRUE(std::isnan(whole(3, 3)));
  EXPECT_EQ(std::count(std::begin(whole.entries), std::end(whole.entries), HUGE_VAL), 79);
  EXPECT_THROW(mpi::assemble<min_plus<double>>(Device(), A.matrix, [](auto const& put) { put(9, 0, 1); }),
               std::invalid_argument);
}

TEST(Matrix, RefusesWrongArgumentsOnEveryRank) {
  mpi::grid const ranks(MPI_COMM_WORLD);
  mpi::matrix<double> const A(ranks, 4, 5);
  Placed<double> wrong(Dense<double>(world_rank() == 0 ? 40 : 4, 7));
  auto const text = [](auto const& call) { return thrown<std::invalid_argument>(call); };
  EXPECT_THAT(text([&] { mpi::scatter(Device(), wrong.view(), A); }), HasSubstr("the View is 40 x 7"));
  EXPECT_THAT(text([&] { mpi::gather(Device(), A, wrong.view(), 9); }), HasSubstr("the root is 9"));
  EXPECT_THAT(text([&] { mpi::matrix<double>(ranks, 4, 5, {}, wrong.view()); }), HasSubstr("the share is"));
  EXPECT_THAT(text([&] { mpi::matrix<double>(ranks, 4, 5, {2, 2, 9, 0}); }), HasSubstr("starting at 9"));
  EXPECT_THAT(text([&] { mpi::closure<min_plus<double>>(Device(), A); }), HasSubstr("D is 4 x 5"));
}

TEST(Large, MessageOfMoreThanTwoGigabytes) {
  if (world_size() != 2) GTEST_SKIP() << "it runs on two ranks";
  mpi::grid const ranks(MPI_COMM_WORLD);
  std::size_t const size = (std::size_t{1} << 31) + 12345;
  // The sender's untouched pages cost no memory.
  std::unique_ptr<char, decltype(&std::free)> const bytes(static_cast<char*>(std::calloc(size, 1)),
                                                          &std::free);
  std::array const marked{std::size_t{0}, size / 2, size - 12346, size - 1};
  for (std::size_t const at : marked) bytes.get()[at] = world_rank() == 0 ? 'x' : 'y';
  ranks.everyone().broadcast(0, {bytes.get(), size});
  for (std::size_t const at : marked) EXPECT_EQ(bytes.get()[at], 'x');
  EXPECT_EQ(ranks.traffic().messages_sent + ranks.traffic().messages_received, 1);
}

class Files : public testing::Test {
 protected:
  void SetUp() override {
    int process = getpid();
    MPI_Bcast(&process, 1, MPI_INT, 0, MPI_COMM_WORLD);
    folder = fs::temp_directory_path() / ("semielim-mpi-" + std::to_string(process));
    file = folder / "matrix";
    if (world_rank() == 0) fs::create_directory(folder);
    MPI_Barrier(MPI_COMM_WORLD);
  }
  void TearDown() override {
    MPI_Barrier(MPI_COMM_WORLD);
    if (world_rank() == 0) fs::remove_all(folder);
  }

  std::string contents() const {
    std::ifstream stream(file, std::ios::binary);
    std::string bytes = (std::ostringstream() << stream.rdbuf()).str();
    MPI_Barrier(MPI_COMM_WORLD);
    return bytes;
  }

  template <class T>
  static std::string by_rows(Dense<T> const& A) {
    return {reinterpret_cast<char const*>(&A(0, 0)), A.entries.size() * sizeof(T)};
  }

  fs::path folder;
  fs::path file;
  mpi::grid ranks{MPI_COMM_WORLD};
};

TEST_F(Files, RoundTripInEitherOrder) {
  // The larger one takes more than one slab, and more than one parcel, on one or two ranks.
  for (auto const& whole : {numbered(5, 2), numbered(1201, world_size() <= 2 ? 903 : 31)}) {
    for (mpi::Order const order : {mpi::Order::row_major, mpi::Order::column_major}) {
      Wrapped<double> A(whole, ranks, {7, 5}), B(Dense<double>(whole.rows, whole.columns), ranks, {});
      mpi::write(Device(), file, world_rank() == 0 ? "header" : "", order, A.matrix);
      Op const op = order == mpi::Order::row_major ? Op::none : Op::transpose;
      EXPECT_TRUE(contents() == "header" + by_rows(textbook::apply(op, whole)));
      mpi::read(Device(), file, 6, order, B.matrix);
      EXPECT_TRUE(same(B.whole(), whole));
    }
  }
}

TEST_F(Files, ConvertEntries) {
  Wrapped<double> A(numbered(13, 6), ranks, mpi::layout::cyclic());
  mpi::write<float>(Device(), file, "", mpi::Order::row_major, A.matrix, [](double a) { return float(-a); });
  auto const negated = [](int i, int j) { return -Numbered()(i, j); };
  EXPECT_EQ(contents(), by_rows(tabulate(13, 6, [&](int i, int j) { return float(negated(i, j)); })));
  mpi::read<float>(Device(), file, 0, mpi::Order::row_major, A.matrix);
  EXPECT_TRUE(same(A.whole(), tabulate(13, 6, negated)));
}

TEST_F(Files, AppearWholeOrNotAtAll) {
  Dense<double> const whole = numbered(7, 4);
  auto const write_rows = [&](char const* header, int count) {
    mpi::row_writer<double> writer(ranks, file, header, 7, 4);
    auto const [begin, end] = ranks.share(count);
    for (int i = end - 1; i >= begin; --i) writer.write(i, 1, &whole(i, 0));
    EXPECT_THROW(writer.write(7, 1, &whole(0, 0)), std::invalid_argument);
    writer.commit();
  };
  write_rows("old", 7);
  EXPECT_THAT(thrown<io::file_error>([&] { write_rows("new", 6); }),
              HasSubstr("192 bytes for a matrix of 224"));
  EXPECT_EQ(contents(), "old" + by_rows(whole));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, AFullDiskOnOneRankLeavesNothing) {
  std::vector<double> const row(100'000);
  EXPECT_THAT(thrown<io::file_error>([&] {
                mpi::row_writer<double> writer(ranks, file, "", ranks.size(), std::ssize(row));
                rlimit usual{};
                getrlimit(RLIMIT_FSIZE, &usual);
                rlimit const tight{world_rank() == world_size() - 1 ? 1000 : usual.rlim_cur, usual.rlim_max};
                std::signal(SIGXFSZ, SIG_IGN);
                setrlimit(RLIMIT_FSIZE, &tight);
                writer.write(ranks.rank(), 1, row.data());
                setrlimit(RLIMIT_FSIZE, &usual);
                writer.commit();
              }),
              HasSubstr("cannot be written"));
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(Files, FaultsReachEveryRank) {
  mpi::matrix<double> const A(ranks, 3, 3);
  auto const reading = [&](fs::path const& path, int offset) {
    return thrown<io::file_error>([&] { mpi::read(Device(), path, offset, mpi::Order::row_major, A); });
  };
  auto const writing = [&](fs::path const& path) {
    return thrown<io::file_error>([&] { mpi::write(Device(), path, "", mpi::Order::row_major, A); });
  };
  EXPECT_THAT(writing(folder / "absent" / "matrix"), HasSubstr("cannot be written: No such file"));
  EXPECT_THAT(writing(folder), HasSubstr("not a plain file"));
  EXPECT_EQ(writing(file), "nothing was thrown");
  EXPECT_THAT(reading(file, 1), HasSubstr("it has 72 bytes, but the matrix ends at 73"));
  EXPECT_THAT(reading(world_rank() == world_size() - 1 ? folder / "absent" : file, 0),
              HasSubstr("No such file"));
}

}  // namespace
}  // namespace semielim::test
