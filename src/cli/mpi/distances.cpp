#include "distances.hpp"

#include <numeric>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <semielim/sparse/tuning.hpp>

#include "closure.hpp"
#include "device/block.hpp"
#include "device/dense_graph.hpp"
#include "graph_limits.hpp"
#include "read_npy.hpp"
#include "row_output.hpp"
#include "shares.hpp"

namespace semielim::cli {
namespace {

using namespace detail;
using distributed::check;

/// What one phase has freed would otherwise count towards the peak of the next.
void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

paths::Resources least(paths::Resources a, paths::Resources b) {
  return {std::min(a.threads, b.threads), std::min(a.memory, b.memory),
          std::min(a.device_memory, b.device_memory), a.ranks + b.ranks};
}

/// Over the summaries of all the ranks, in any order. Only the first rank gets them.
path_statistics joined(mpi::grid const& ranks, std::vector<source_summary> own) {
  constexpr int numbers = sizeof(source_summary) / sizeof(double);
  auto const count = static_cast<int>(own.size() * numbers);
  std::vector<int> counts(ranks.size());
  std::vector<int> offsets(ranks.size() + 1);
  check(MPI_Gather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, 0, MPI_COMM_WORLD));
  std::partial_sum(counts.begin(), counts.end(), offsets.begin() + 1);
  std::vector<source_summary> all(offsets.back() / numbers);
  check(MPI_Gatherv(own.data(), count, MPI_DOUBLE, all.data(), counts.data(), offsets.data(), MPI_DOUBLE, 0,
                    MPI_COMM_WORLD));
  return paths::statistics_of(std::move(all));
}

class SharedFinder : public PathFinder {
 public:
  explicit SharedFinder(Device const& device) : device_(device) {}

  /// Every rank holds all of a list, and must come to the same number.
  [[nodiscard]] double most_listed(double order, bool /*suits_search*/) const override {
    double const share = order * order * sizeof(double) / ranks_.size();
    return std::max(always_listed(order), tuning::listed_share * share / bytes_of_graph(0, 1, 0));
  }

  io::Graph load(AdjacencyFile const& file) override {
    auto const n = static_cast<double>(file.order);
    require_shares(device_, 1.25 * n * n * sizeof(double),
                   "the distance matrix of " + std::to_string(file.order) + " vertices");
    // Or a rank would take the share of another on its machine for memory that is not available.
    check(MPI_Barrier(MPI_COMM_WORLD));
    GridPeers const& peers = peers_.emplace(ranks_, file.order, device_.is_host());
    return dense_.emplace(device_, file, peers).read([&](NpyFile npy, std::span<double> share) {
      // The ranks hold the transpose.
      npy.header.fortran_order = !npy.header.fortran_order;
      read_npy(Kokkos::DefaultHostExecutionSpace(), npy, peers.matrix_at<Kokkos::HostSpace>(share.data()));
      return true;
    });
  }

  Distances find(graph<> const& given, path_options options, selection const& chosen,
                 Destination& to) override {
    std::vector<int> sources = chosen.sources.value_or(std::vector<int>(given.vertices));
    if (!chosen.sources) std::iota(sources.begin(), sources.end(), 0);
    options.expected_sources = ceil_div(std::ssize(sources), ranks_.size());
    auto const progress = std::exchange(options.progress, {});

    auto const place = place_of(device_);
    paths::Cooperation const others{
        [&](paths::Resources own) { return mpi::all_reduce(ranks_, own, least); },
        [&](paths::Network const& network) { return close(place.threads(), network); }};
    bool const traces = dense_ && options.predecessors && !to.file.empty();
    if (traces) dense_->trace(chosen, ranks_.rank() == 0 ? to.visitor() : RowVisitor(), progress);
    paths::Solver const solver =
        dense_ ? dense_->close(options, &others) : paths::Solver(place, given, options, &others);
    std::optional<RowOutput> output;
    if (!to.file.empty() && !traces) output.emplace(ranks_, to);
    auto summaries = take_turns(solver, sources, chosen, output ? &*output : nullptr, progress);
    if (output) output->commit();

    path_plan plan = solver.plan();
    if (closure_) plan.on_device = !device_.is_host();
    return {plan, joined(ranks_, std::move(summaries))};
  }

 private:
  std::unique_ptr<paths::Engine> close(Threads const& threads, paths::Network const& network) {
    if (!peers_) peers_.emplace(ranks_, network.pattern().size(), device_.is_host());
    release_freed_memory();
    closure_ =
        SharedClosure::of(device_, *peers_, network, dense_ ? std::optional(dense_->share()) : std::nullopt);
    release_freed_memory();
    return closure_->engine(threads);
  }

  /// The sources of each rank in one turn, whose values must stay small beside a closure's share.
  [[nodiscard]] Index turn_size(Index sources, Index vertices, bool writes) const {
    if (!closure_ && !writes) return larger(1, ceil_div(sources, ranks_.size()));
    Index const most = closure_ ? tuning::mpi_lines(vertices, vertices, ranks_.size(), sizeof(double))
                                : static_cast<Index>(tuning::rank_entries) / (vertices + 1);
    return larger(1, smaller(ceil_div(sources, Index{tuning::rank_turns} * ranks_.size()), most));
  }

  /// Returns the summaries of this rank's sources.
  std::vector<source_summary> take_turns(paths::Solver const& solver, std::vector<int> const& sources,
                                         selection const& chosen, RowOutput* output,
                                         std::function<void(std::int64_t, std::int64_t)> const& progress) {
    Range const rows{0, std::ssize(sources)};
    Index const size = turn_size(rows.end, solver.vertices(), output != nullptr);
    std::function<void(path_block const&)> keep;
    if (output != nullptr)
      keep = std::bind_front(visit_block, RowVisitor(std::bind_front(&RowOutput::keep, output)));
    std::vector<source_summary> summaries;
    for (Index first = 0; first < rows.end; first += size * ranks_.size()) {
      auto const rows_of = [&](int rank) { return rows.block(smaller(first + rank * size, rows.end), size); };
      std::vector<std::span<int const>> turn;
      turn.reserve(ranks_.size());
      for (int rank = 0; rank < ranks_.size(); ++rank)
        turn.emplace_back(sources.data() + rows_of(rank).begin, rows_of(rank).size());
      if (closure_) closure_->fetch(turn);
      auto const mine = turn[ranks_.rank()];
      auto const own =
          solver.summarize({std::vector(mine.begin(), mine.end()), chosen.targets}, keep).sources;
      summaries.insert(summaries.end(), own.begin(), own.end());
      if (output != nullptr) output->write(rows_of(ranks_.rank()).begin, turn);
      progress(rows_of(ranks_.size() - 1).end, rows.end);
    }
    return summaries;
  }

  Device const& device_;
  mpi::grid ranks_{MPI_COMM_WORLD};
  std::optional<GridPeers> peers_;
  std::optional<DenseGraph> dense_;
  std::unique_ptr<SharedClosure> closure_;
};

}  // namespace

std::unique_ptr<PathFinder> shared_finder(Device const& device) {
  return std::make_unique<SharedFinder>(device);
}

}  // namespace semielim::cli
