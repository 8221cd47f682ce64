// perf-paths [SIZE…] [KIND…] [FILE…] [PYTHON] [undirected] [methods] [closeness] [betweenness] [statistics]
// [route]
//
// Times all pairs, from the list of arcs to the matrix of doubles, on generated graphs or on files. With the
// path of a Python that has NetworKit, rustworkx, igraph and SciPy, it runs them on the same graph. `methods`
// times each method as well as the default. The last four words time those in the place of all pairs.

#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>

#include <semielim/io/graph.hpp>
#include <semielim/paths.hpp>

#include "graphs.hpp"
#include "harness.hpp"

namespace perf {
namespace {

using semielim::graph;
using semielim::Measure;
using semielim::Method;

graph<> read(std::string const& file, bool undirected) {
  auto const given = semielim::io::read_graph(file, {.undirected = undirected});
  graph<> g{static_cast<int>(given.vertices), {}, given.directed, given.uncrossable};
  for (auto const& a : given.arcs) g.arcs.push_back({a.from, a.to, a.weight});
  return g;
}

/// The peers know no uncrossable vertices, so their sums are checked against ours without them.
void run_peers(std::string const& python, std::string const& task, graph<> g, double seconds) {
  g.uncrossable.clear();
  double checksum = 0;
  if (task == "betweenness") {
    auto const values = centrality(Exec(), g, Measure::betweenness, {.normalised = false}).values;
    checksum = std::accumulate(values.begin(), values.end(), 0.0);
  } else {
    auto const statistics = semielim::path_solver(Exec(), g).statistics();
    checksum = statistics.mean * static_cast<double>(statistics.reachable_pairs);
  }
  auto const file = std::filesystem::temp_directory_path() / ("perf-paths-" + std::to_string(getpid()));
  std::vector<double> numbers{seconds, checksum, static_cast<double>(g.vertices), g.directed ? 1.0 : 0.0};
  for (auto const& a : g.arcs) numbers.insert(numbers.end(), {1.0 * a.from, 1.0 * a.to, a.weight});
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<char const*>(numbers.data()), std::ssize(numbers) * 8);
  std::fflush(stdout);
  std::string const command = "'" + python + "' '" PATHS_PEER "' " + task + " '" + file.string() + "'";
  int const status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  std::filesystem::remove(file);
  require(status == 0, "a peer failed, or disagrees");
}

void benchmark(Arguments const& arguments, std::string const& python, std::string const& name,
               graph<> const& g) {
  std::string const task =
      arguments.among({"pairs", "closeness", "betweenness", "statistics", "route"}, 1).front();
  semielim::path_plan plan;
  auto const time = [&](Method method) {
    auto const run = [&] {
      semielim::path_options const options{.method = method};
      if (task == "pairs") {
        plan = all_pairs(Exec(), g, options).plan;
      } else if (task == "route") {
        require(!std::isnan(best_route(g, 0, g.vertices - 1).value), "route");
      } else if (task == "statistics") {
        semielim::path_solver const solver(Exec(), g, options);
        require(solver.statistics().reachable_pairs > 0, "statistics");
        plan = solver.plan();
      } else {
        plan =
            centrality(Exec(), g, task == "closeness" ? Measure::closeness : Measure::betweenness, {options})
                .plan;
      }
    };
    double const first = seconds_of(run);
    return first > 3 ? first : median_seconds([] {}, run, 0.2);
  };
  double const seconds = time(Method::automatic);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%-24s n = %6d  m = %7ld  %9.2f ms  %s in %s", name.c_str(), g.vertices, plan.arcs,
              seconds * 1e3, plan.algorithm.c_str(), plan.type.c_str());
  if (task == "statistics") std::printf("  peak %ld MB", usage.ru_maxrss / 1000);
  for (auto const& [word, method] :
       {std::pair("dense", Method::dense), {"sparse", Method::sparse}, {"search", Method::search}}) {
    if (arguments.has("methods") && (method != Method::dense || g.vertices <= (on_host ? 5000 : 20'000)))
      std::printf("  %s %.2f", word, time(method) * 1e3);
  }
  if (!python.empty() && task != "route") run_peers(python, task, g, seconds);
  std::printf("\n");
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  perf::Arguments arguments(argc, argv, {1500, 6000});
  std::string python;
  std::erase_if(arguments.paths, [&](std::string const& path) {
    bool const is_python = std::filesystem::path(path).filename().string().starts_with("python");
    if (is_python) python = path;
    return is_python;
  });
  for (std::filesystem::path const file : arguments.paths)
    perf::benchmark(arguments, python, file.filename(), perf::read(file, arguments.has("undirected")));
  std::vector<std::string> const kinds(std::begin(perf::graph_kinds), std::end(perf::graph_kinds));
  for (std::string const& kind : arguments.among(kinds, arguments.paths.empty() ? kinds.size() - 1 : 0)) {
    for (perf::Index const n : arguments.sizes)
      perf::benchmark(arguments, python, kind, perf::generated_graph(kind, static_cast<int>(n)));
  }
}
