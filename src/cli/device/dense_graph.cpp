#include "dense_graph.hpp"

#include <numeric>

#include "block.hpp"
#include "graph_limits.hpp"

namespace semielim::cli {
namespace {

namespace paths = detail::paths;

std::vector<int> chosen_or_all(std::optional<std::vector<int>> const& chosen, int vertices) {
  if (chosen) return *chosen;
  std::vector<int> every(vertices);
  std::iota(every.begin(), every.end(), 0);
  return every;
}

struct Oddities {
  static Oddities join(Oddities a, Oddities b) { return {a.infinite || b.infinite, a.refused || b.refused}; }

  bool infinite = false;
  bool refused = false;
};

}  // namespace

DenseGraph::DenseGraph(Device const& device, AdjacencyFile file, paths::Peers const& peers)
    : file_(std::move(file)),
      place_(place_of(device)),
      matrix_(place_.threads(), static_cast<int>(file_.order), peers) {}

bool DenseGraph::is_refused(double entry) const {
  return file_.goal == Goal::reliable && !file_.reading.unweighted && entry != HUGE_VAL &&
         !is_reliability(entry);
}

io::Graph DenseGraph::read(NpyReader const& in_parts) {
  auto const npy = NpyFile::open(file_.name);
  bool const filled = npy && !npy->is_complex && in_parts(*npy, share());
  auto const look = [&](Oddities& own, int /*u*/, std::span<double> row) {
    for (double const entry : row) {
      if (std::isfinite(entry) && !is_refused(entry)) continue;
      (entry == HUGE_VAL ? own.infinite : own.refused) = true;
    }
  };
  Oddities const found = filled ? matrix_.fold_rows<Oddities>(look) : Oddities();
  // The reader of the whole file names the first entry that will not do.
  io::Graph graph =
      filled && !found.refused ? io::graph_of_npy(file_.order, found.infinite, file_.reading) : read_whole();
  meaning_ = {graph.directed, graph.zeros_are_arcs, file_.reading.unweighted};
  return graph;
}

io::Graph DenseGraph::read_whole() {
  std::vector<io::Arc> refused;
  io::GraphOptions reading = file_.reading;
  reading.on_dense = [&](io::Graph const& start) -> io::DenseVisitor {
    if (start.vertices != file_.order)
      throw std::invalid_argument("the file changed while it was being read");
    return [&](std::int32_t from, std::int32_t to, double entry) {
      matrix_.set(from, to, entry);
      if (refused.empty() && is_refused(entry)) refused.push_back({from, to, entry});
    };
  };
  io::Graph graph = io::read_graph(file_.name, reading);
  graph.arcs = std::move(refused);
  return graph;
}

paths::DenseNetwork const& DenseGraph::coded() {
  return coded_ ? *coded_ : coded_.emplace(matrix_, file_.goal, meaning_);
}

void DenseGraph::trace(selection const& chosen, RowVisitor const& visit,
                       std::function<void(std::int64_t, std::int64_t)> const& progress) {
  auto const sources = chosen_or_all(chosen.sources, matrix_.vertices());
  auto const targets = chosen_or_all(chosen.targets, matrix_.vertices());
  std::vector<int> row(targets.size());
  std::int64_t done = 0;
  paths::trace_dense(coded(), sources, [&](std::span<int const> before) {
    std::ranges::transform(targets, row.begin(), [&](int v) { return before[v]; });
    if (visit) visit_block(visit, {done, {}, {}, row});
    progress(++done, std::ssize(sources));
  });
}

paths::Solver DenseGraph::close(path_options const& options, paths::Cooperation const* others) {
  paths::DenseNetwork const& dense = coded();
  try {
    return {place_, dense, options, others};
  } catch (doubtful_cycle const&) {
    if (options.method == Method::automatic) throw NeedsArcs();
    throw;
  }
}

}  // namespace semielim::cli
