#include "closure.hpp"

#include <semielim/mpi.hpp>

#include "device/space.hpp"
#include "paths/host_engine.hpp"
#include "read_npy.hpp"

namespace semielim::cli {
namespace {

using namespace detail;
using paths::Network;

/// The rows that a rank has fetched, each of which is a column of `values`.
template <class T>
struct Fetched {
  std::vector<T> values;
  std::vector<int> column_of;  ///< for each start
};

template <class T>
class FetchedBatch : public paths::Batch<T> {
 public:
  explicit FetchedBatch(Fetched<T> const& fetched) : fetched_(fetched) {}

  void solve(std::span<int const> starts, paths::Query const& /*query*/) override { starts_ = starts; }

  void fetch(std::span<int const> vertices, paths::Row<T>* rows) const override {
    for (int l = 0; l < std::ssize(starts_); ++l) {
      T const* const row = &fetched_.values[fetched_.column_of[starts_[l]] * fetched_.column_of.size()];
      for (std::size_t k = 0; k < vertices.size(); ++k) rows[k].at[l] = row[vertices[k]];
    }
  }

 private:
  Fetched<T> const& fetched_;
  std::span<int const> starts_;
};

template <class S, class Exec, class T = Value<S>>
class GridClosure : public SharedClosure {
 public:
  GridClosure(mpi::grid const& ranks, Index n) : D(ranks, n, n) {}

  std::unique_ptr<paths::Engine> close(Threads const& threads, Network const& network) override {
    int info = 0;
    mpi::closure<S>(Exec(), D, info);
    if (info != 0) throw no_closure(info);
    auto const share = matrix_ref(D.local());
    share_ = Kokkos::create_mirror_view_and_copy(
        Kokkos::HostSpace(), Kokkos::View<T**, Kokkos::LayoutLeft, typename Exec::memory_space>(
                                 share.data, share.rows, share.columns));
    start_ = network.wiring.start;
    fetched_.column_of.resize(D.rows());
    return paths::make_host_engine<T>(threads, network, S::zero(), false,
                                      [this] { return std::make_unique<FetchedBatch<T>>(fetched_); });
  }

  void fetch(std::vector<std::span<int const>> const& sources) override {
    mpi::grid const& ranks = D.grid();
    std::size_t rows = 0;
    for (auto const& theirs : sources)
      rows += std::ranges::count(theirs, ranks.row(), [&](int source) { return owner_of(source); });
    std::vector<T> sent;
    sent.reserve(rows * share_.extent(1));
    Exchange out;
    for (auto const& theirs : sources) {
      std::vector<Index> held;
      for (int const source : theirs) {
        if (owner_of(source) == ranks.row()) held.push_back(D.row_axis().local(start_[source]));
      }
      for (std::size_t j = 0; j < share_.extent(1); ++j) {
        for (Index const i : held) sent.push_back(share_(i, j));
      }
      out.add(held.size() * share_.extent(1));
    }

    auto const mine = sources[ranks.rank()];
    std::vector<std::vector<Index>> from_row(ranks.rows());
    for (int k = 0; int const source : mine)
      from_row[owner_of(source)].push_back(fetched_.column_of[start_[source]] = k++);
    Exchange in;
    for (int rank = 0; rank < ranks.size(); ++rank)
      in.add(from_row[rank / ranks.columns()].size() * D.column_axis().count(rank % ranks.columns()));
    std::vector<T> received(mine.size() * D.columns());
    distributed::check(MPI_Alltoallv(sent.data(), out.bytes.data(), out.offsets.data(), MPI_BYTE,
                                     received.data(), in.bytes.data(), in.offsets.data(), MPI_BYTE,
                                     ranks.everyone().communicator()));

    sent = std::vector<T>();
    fetched_.values.resize(received.size());
    T const* next = received.data();
    for (int rank = 0; rank < ranks.size(); ++rank) {
      int const column = rank % ranks.columns();
      for (Index j = 0; j < D.column_axis().count(column); ++j) {
        Index const v = D.column_axis().global(j, column);
        for (Index const k : from_row[rank / ranks.columns()]) fetched_.values[k * D.columns() + v] = *next++;
      }
    }
  }

  mpi::matrix<T, typename Exec::memory_space> D;

 private:
  struct Exchange {
    std::vector<int> bytes;
    std::vector<int> offsets{0};

    void add(std::size_t entries) {
      if (offsets.back() + entries * sizeof(T) > INT_MAX)
        throw std::length_error("a block of rows passes 2 GB");
      bytes.push_back(static_cast<int>(entries * sizeof(T)));
      offsets.push_back(offsets.back() + bytes.back());
    }
  };

  [[nodiscard]] int owner_of(int source) const { return D.row_axis().owner(start_[source]); }

  Kokkos::View<T**, Kokkos::LayoutLeft, Kokkos::HostSpace> share_;
  std::vector<int> start_;
  Fetched<T> fetched_;
};

struct Survey {
  std::int64_t finite = 0;  ///< and not 0
  std::int64_t zeros = 0;   ///< off the diagonal
  std::int64_t infinities = 0;
  std::int64_t first_bad = INT64_MAX;  ///< row by row
  bool has_negative = false;
  bool is_whole = true;
};

template <class Exec, class Matrix>
Survey survey(Exec const& exec, Matrix const& D) {
  Index const n = D.rows();
  double const heaviest =
      std::numeric_limits<double>::max() / static_cast<double>(n) / static_cast<double>(n);
  return mpi::reduce_entries(
      exec, D, Survey{},
      [=](Survey& own, Index i, Index j, double entry) {
        own.finite += entry != 0 && std::isfinite(entry) ? 1 : 0;
        own.zeros += entry == 0 && i != j ? 1 : 0;
        own.infinities += entry == HUGE_VAL ? 1 : 0;
        own.has_negative |= entry < 0;
        own.is_whole &= entry == HUGE_VAL ||
                        (entry == std::trunc(entry) && std::abs(entry) * static_cast<double>(n) < 0x1p52);
        if (entry != HUGE_VAL && !(std::abs(entry) <= heaviest))
          own.first_bad = std::min(own.first_bad, i * n + j);
      },
      [](Survey a, Survey b) {
        return Survey{a.finite + b.finite,
                      a.zeros + b.zeros,
                      a.infinities + b.infinities,
                      std::min(a.first_bad, b.first_bad),
                      a.has_negative || b.has_negative,
                      a.is_whole && b.is_whole};
      });
}

/// Tells in `has_infinity` whether the file has such an entry. D has them for empty cells too.
template <class Exec, class Matrix>
io::Graph stream_entries(Exec const& exec, AdjacencyFile const& file, Matrix const& D, bool& has_infinity) {
  io::Graph graph;
  mpi::assemble<min_plus<double>>(exec, D, [&](auto const& put) {
    io::GraphOptions reading = file.reading;
    reading.on_dense = [&](io::Graph const& start) -> io::DenseVisitor {
      return [&, mirrors = !start.directed](Index from, Index to, double entry) {
        has_infinity |= entry == HUGE_VAL;
        put(from, to, entry);
        if (mirrors) put(to, from, entry);
      };
    };
    graph = io::read_graph(file.name, reading);
  });
  return graph;
}

io::Graph graph_of(NpyFile const& file, bool has_infinity) {
  io::Graph graph;
  graph.vertices = file.header.rows;
  graph.format = has_infinity ? "NumPy array with inf for no arc" : "NumPy array with 0 for no arc";
  graph.weights = "the matrix's entries";
  return graph;
}

}  // namespace

std::unique_ptr<SharedClosure> SharedClosure::of(Device const& device, mpi::grid const& ranks,
                                                 Network const& network) {
  return on_space(device, [&]<class Exec>(Exec const& exec) {
    return paths::with_algebra(network, [&]<class S>(S /*algebra*/) -> std::unique_ptr<SharedClosure> {
      auto closure = std::make_unique<GridClosure<S, Exec>>(ranks, network.pattern().size());
      auto const weights = paths::narrowed<S>(network.weights);
      mpi::assemble<S>(exec, closure->D, [&](auto const& put) {
        paths::for_each_arc(network.pattern(), [&](int u, int v, int a) { put(u, v, weights[a]); });
      });
      return closure;
    });
  });
}

std::unique_ptr<SharedClosure> SharedClosure::of(Device const& device, mpi::grid const& ranks,
                                                 AdjacencyFile const& file, Contents& contents) {
  return on_space(device, [&]<class Exec>(Exec const& exec) -> std::unique_ptr<SharedClosure> {
    auto const n = static_cast<Index>(file.order);
    auto closure = std::make_unique<GridClosure<min_plus<double>, Exec>>(ranks, n);
    bool has_infinity = false;
    if (file.npy) read_npy(exec, *file.npy, closure->D);
    io::Graph graph = file.npy ? io::Graph() : stream_entries(exec, file, closure->D, has_infinity);
    Survey const found = survey(exec, closure->D);
    if (found.first_bad != INT64_MAX) {
      throw io::file_error(file.name, "the entry in row " + std::to_string(found.first_bad / n + 1) +
                                          ", column " + std::to_string(found.first_bad % n + 1) +
                                          " is NaN, -inf or too large to sum (write inf for no arc)");
    }
    if (file.npy) {
      has_infinity = found.infinities > 0;
      graph = graph_of(*file.npy, has_infinity);
    }
    contents = {std::move(graph), found.finite + (has_infinity ? found.zeros : 0), found.has_negative,
                found.is_whole};
    if (!has_infinity) {
      distributed::on_host(exec, matrix_ref(closure->D.local()), [](MatrixRef<double> share) {
        for (Index j = 0; j < share.columns; ++j)
          std::replace(&share(0, j), &share(share.rows, j), 0.0, HUGE_VAL);
      });
    }
    return closure;
  });
}

}  // namespace semielim::cli
