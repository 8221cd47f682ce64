#include "closure.hpp"

#include <semielim/mpi/closure.hpp>
#include <semielim/mpi/entries.hpp>

#include "device/space.hpp"
#include "paths/host_engine.hpp"

namespace semielim::cli {
namespace {

using namespace detail;
using paths::Network;

template <class T>
using HostRoom = Kokkos::View<T*, Kokkos::HostSpace>;

/// The rows that a rank has fetched, one after another.
template <class T>
struct Fetched {
  std::vector<T> values;
  std::vector<int> row_of;  ///< for each start
};

template <class T>
class FetchedBatch : public paths::Batch<T> {
 public:
  explicit FetchedBatch(Fetched<T> const& fetched) : fetched_(fetched) {}

  void solve(std::span<int const> starts, paths::Query const& /*query*/) override { starts_ = starts; }

  void fetch(std::span<int const> vertices, paths::Row<T>* rows) const override {
    for (int l = 0; l < std::ssize(starts_); ++l) {
      T const* const row = &fetched_.values[fetched_.row_of[starts_[l]] * fetched_.row_of.size()];
      for (std::size_t k = 0; k < vertices.size(); ++k) rows[k].at[l] = row[vertices[k]];
    }
  }

 private:
  Fetched<T> const& fetched_;
  std::span<int const> starts_;
};

template <class T>
class ClosedShare : public SharedClosure {
 public:
  ClosedShare(GridPeers peers, Network const& network, HostRoom<T> share, T none)
      : peers_(std::move(peers)), network_(network), share_(std::move(share)), none_(none) {
    fetched_.row_of.resize(peers_.starts.extent);
  }

  std::unique_ptr<paths::Engine> engine(Threads const& threads) override {
    return paths::make_host_engine<T>(threads, network_, none_, false,
                                      [this] { return std::make_unique<FetchedBatch<T>>(fetched_); });
  }

  void fetch(std::vector<std::span<int const>> const& sources) override {
    mpi::grid const& ranks = peers_.ranks;
    std::vector<int> const& start = network_.wiring.start;
    Index const width = peers_.ends.count(ranks.row());
    std::vector<std::vector<T>> out(ranks.size());
    for (int rank = 0; rank < ranks.size(); ++rank) {
      for (int const source : sources[rank]) {
        if (peers_.starts.owner(start[source]) != ranks.column()) continue;
        T const* const row = share_.data() + peers_.starts.local(start[source]) * width;
        out[rank].insert(out[rank].end(), row, row + width);
      }
    }

    auto const mine = sources[ranks.rank()];
    std::vector<std::vector<Index>> from_column(ranks.columns());
    for (int k = 0; int const source : mine)
      from_column[peers_.starts.owner(start[source])].push_back(fetched_.row_of[start[source]] = k++);
    std::vector<std::vector<T>> in(ranks.size());
    for (int rank = 0; rank < ranks.size(); ++rank)
      in[rank].resize(from_column[rank % ranks.columns()].size() * peers_.ends.count(rank / ranks.columns()));
    peers_.exchange_parcels(out, in);

    out.clear();
    fetched_.values.resize(mine.size() * peers_.ends.extent);
    for (int rank = 0; rank < ranks.size(); ++rank)
      unpack(in[rank].data(), rank / ranks.columns(), from_column[rank % ranks.columns()]);
  }

 private:
  /// The parts of these fetched rows that one grid row holds.
  void unpack(T const* next, int grid_row, std::vector<Index> const& rows) {
    mpi::axis const& ends = peers_.ends;
    for (Index const k : rows) {
      for (Index j = 0; j < ends.count(grid_row);) {
        Index const v = ends.global(j, grid_row);
        Index const run = ends.run_end(v) - v;
        std::copy_n(next, run, &fetched_.values[k * ends.extent + v]);
        next += run;
        j += run;
      }
    }
  }

  GridPeers peers_;
  Network const& network_;
  HostRoom<T> share_;
  T none_;
  Fetched<T> fetched_;
};

template <class S, class T = Value<S>>
HostRoom<T> share_of_arcs(GridPeers const& peers, Network const& network) {
  auto share = uninitialised<HostRoom<T>>("semielim::paths::closure", peers.share_size());
  mpi::assemble<S>(Kokkos::DefaultHostExecutionSpace(), peers.matrix_at<Kokkos::HostSpace>(share.data()),
                   [&](auto const& put) {
                     paths::for_each_arc(network.pattern(), [&](int u, int v, int a) {
                       put(v, u, paths::narrowed<S>(network.weights[a]));
                     });
                   });
  return share;
}

/// Every ⊗ here commutes, so the closure of the transpose is the transpose of the closure.
template <class S, class Exec, class T = Value<S>>
void close_share(Exec const& exec, GridPeers const& peers, HostRoom<T> const& share) {
  using Space = typename Exec::memory_space;
  auto const there = Kokkos::create_mirror_view_and_copy(Space(), share);
  int info = 0;
  mpi::closure<S>(exec, peers.matrix_at<Space>(there.data()), info);
  if (info != 0) throw no_closure(info);
  Kokkos::deep_copy(share, there);
}

}  // namespace

std::unique_ptr<SharedClosure> SharedClosure::of(Device const& device, GridPeers const& peers,
                                                 Network const& network,
                                                 std::optional<std::span<double>> share) {
  return paths::with_closure_algebra(network, [&]<class S>(S /*algebra*/) -> std::unique_ptr<SharedClosure> {
    using T = Value<S>;
    auto const entries = share ? HostRoom<T>(paths::narrow_in_place<S>(*share), share->size())
                               : share_of_arcs<S>(peers, network);
    on_space(device, [&](auto const& exec) { close_share<S>(exec, peers, entries); });
    return std::make_unique<ClosedShare<T>>(peers, network, entries, S::zero());
  });
}

}  // namespace semielim::cli
