#include "distances.hpp"

#include <numeric>

#include <semielim/mpi/files.hpp>
#include <semielim/sparse/tuning.hpp>

#include "closure.hpp"
#include "device/block.hpp"
#include "device/space.hpp"

namespace semielim::cli {
namespace {

using namespace detail;
using distributed::check;

paths::Resources least(paths::Resources a, paths::Resources b) {
  return {std::min(a.threads, b.threads), std::min(a.memory, b.memory),
          std::min(a.device_memory, b.device_memory), a.ranks + b.ranks};
}

/// Takes each rank's rows of one turn to the file: straight to a .npy, and otherwise through the first rank.
class RowOutput {
 public:
  RowOutput(mpi::grid const& ranks, Destination& to) : ranks_(ranks), to_(to), visit_(to.visitor()) {
    if (!names_npy(to.file)) return;
    array_.emplace(ranks, to.file,
                   io::format_npy_header({io::npy_dtype(false), to.table.rows, to.table.columns}),
                   to.table.rows, to.table.columns);
  }

  void keep(std::span<double const> values, std::span<double const> second) {
    values_.insert(values_.end(), values.begin(), values.end());
    second_.insert(second_.end(), second.begin(), second.end());
  }

  void write(Index first, std::vector<std::span<int const>> const& turn) {
    double const began = MPI_Wtime();
    double const before = to_.seconds;
    if (array_) {
      array_->write(first, std::ssize(turn[ranks_.rank()]), values_.data());
    } else if (ranks_.rank() != 0) {
      for (auto* part : {&values_, &second_})
        check(MPI_Send(part->data(), static_cast<int>(part->size()), MPI_DOUBLE, 0, 0, MPI_COMM_WORLD));
    } else {
      for (int rank = 0; rank < ranks_.size(); ++rank) {
        if (rank > 0) receive(rank, turn[rank].size() * to_.table.columns);
        visit_(values_, second_);
      }
    }
    values_.clear();
    second_.clear();
    to_.seconds = before + (MPI_Wtime() - began);
  }

  void commit() {
    double const began = MPI_Wtime();
    if (!array_) return;
    auto const commit_entries = [&array = *array_] { array.commit(); };
    if (ranks_.rank() == 0) {
      to_.written = io::write_names(to_.file, to_.table, commit_entries);
    } else {
      commit_entries();
    }
    to_.seconds += MPI_Wtime() - began;
  }

 private:
  void receive(int rank, std::size_t entries) {
    values_.resize(entries);
    second_.resize(to_.table.second_heading.empty() ? 0 : entries);
    for (auto* part : {&values_, &second_})
      check(MPI_Recv(part->data(), static_cast<int>(part->size()), MPI_DOUBLE, rank, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE));
  }

  mpi::grid ranks_;
  Destination& to_;
  RowVisitor visit_;
  std::optional<mpi::row_writer<double>> array_;
  std::vector<double> values_;
  std::vector<double> second_;
};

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

}  // namespace

struct SharedDistances::State {
  /// Closes the matrix that was loaded, or else the network's.
  std::unique_ptr<paths::Engine> close(Threads const& threads, paths::Network const& network) {
    if (!loaded) closure = SharedClosure::of(device, ranks, network);
    try {
      return closure->close(threads, network);
    } catch (no_closure const& error) {
      closure.reset();
      if (!loaded) throw;
      std::string const vertex = loaded->graph.name(error.info() - 1);
      if (loaded->is_whole)
        throw no_answer("shortest distances do not exist: a negative cycle passes through " + vertex);
      throw std::invalid_argument(
          "a cycle through " + vertex +
          " is negative in double precision, which may be rounding (scale the weights to whole numbers)");
    }
  }

  Device const& device;
  mpi::grid ranks{MPI_COMM_WORLD};
  std::unique_ptr<SharedClosure> closure{};
  std::optional<SharedClosure::Contents> loaded{};
};

SharedDistances::SharedDistances(Device const& device) : state_(new State{device}) {}
SharedDistances::~SharedDistances() = default;

io::Graph SharedDistances::load(AdjacencyFile const& file, std::function<bool(double arcs)> const& fits) {
  state_->closure = SharedClosure::of(state_->device, state_->ranks, file, state_->loaded.emplace());
  if (state_->loaded->has_negative &&
      mpi::all_reduce(state_->ranks, fits(static_cast<double>(state_->loaded->arcs)), std::logical_and<>()))
    throw NeedsArcs();
  return state_->loaded->graph;
}

Distances SharedDistances::find(graph<> const& given, path_options options, selection const& chosen,
                                Destination& to) {
  State& state = *state_;
  mpi::grid const& ranks = state.ranks;
  std::vector<int> sources = chosen.sources.value_or(std::vector<int>(given.vertices));
  if (!chosen.sources) std::iota(sources.begin(), sources.end(), 0);
  Range const rows{0, std::ssize(sources)};
  options.expected_sources = ceil_div(rows.end, ranks.size());
  auto const progress = std::exchange(options.progress, {});
  if (state.loaded) options = {.method = Method::dense, .memory = HUGE_VAL};

  auto const place = on_space(state.device, [](auto const& exec) { return paths::Place(exec); });
  paths::Cooperation const others{
      [&](paths::Resources own) { return mpi::all_reduce(ranks, own, least); },
      [&](paths::Network const& network) { return state.close(place.threads(), network); }};
  paths::Solver const solver(place, given, options, &others);

  // One turn gives each rank a part of the sources, whose values must stay small beside a closure's share.
  Index const most = state.closure
                         ? tuning::mpi_lines(given.vertices, given.vertices, ranks.size(), sizeof(double))
                         : static_cast<Index>(tuning::rank_entries) / (given.vertices + 1);
  Index const step = larger(1, smaller(ceil_div(rows.end, Index{tuning::rank_turns} * ranks.size()), most));
  bool const in_turns = state.closure || !to.file.empty();
  Index const size = in_turns ? step : larger(1, ceil_div(rows.end, ranks.size()));
  std::optional<RowOutput> output;
  std::function<void(path_block const&)> keep;
  if (!to.file.empty()) {
    output.emplace(ranks, to);
    keep = std::bind_front(visit_block, RowVisitor(std::bind_front(&RowOutput::keep, &*output)));
  }
  std::vector<source_summary> summaries;
  for (Index first = 0; first < rows.end; first += size * ranks.size()) {
    auto const rows_of = [&](int rank) { return rows.block(smaller(first + rank * size, rows.end), size); };
    std::vector<std::span<int const>> turn;
    turn.reserve(ranks.size());
    for (int rank = 0; rank < ranks.size(); ++rank)
      turn.emplace_back(sources.data() + rows_of(rank).begin, rows_of(rank).size());
    if (state.closure) state.closure->fetch(turn);
    auto const mine = turn[ranks.rank()];
    auto const own = solver.summarize({std::vector(mine.begin(), mine.end()), chosen.targets}, keep).sources;
    summaries.insert(summaries.end(), own.begin(), own.end());
    if (output) output->write(rows_of(ranks.rank()).begin, turn);
    progress(rows_of(ranks.size() - 1).end, rows.end);
  }
  if (output) output->commit();

  path_plan plan = solver.plan();
  if (state.closure) plan.on_device = !state.device.is_host();
  if (state.loaded) plan = {plan.method, plan.algorithm, "double", false, plan.on_device, state.loaded->arcs};
  return {plan, joined(ranks, std::move(summaries))};
}

}  // namespace semielim::cli
