#include "apsp.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <semielim/io/vertices.hpp>

#include "graph_input.hpp"
#include "wording.hpp"

namespace semielim::cli {
namespace {

selection read_selection(ApspRequest const& request, GraphInput const& input) {
  selection chosen;
  if (request.sources.empty() && request.targets.empty()) return chosen;
  io::VertexFinder const finder(input.read, input.file);
  if (!request.sources.empty()) chosen.sources = finder.read_list(request.sources);
  if (!request.targets.empty()) chosen.targets = finder.read_list(request.targets);
  return chosen;
}

/// How many of the chosen pairs are of distinct vertices.
std::size_t distinct_pairs(selection const& chosen, std::size_t n) {
  if (!chosen.sources || !chosen.targets)
    return (chosen.sources ? chosen.sources->size() : chosen.targets ? chosen.targets->size() : n) * (n - 1);
  std::vector<std::size_t> times(n);
  for (int const target : *chosen.targets) ++times[target];
  std::size_t pairs = 0;
  for (int const source : *chosen.sources) pairs += chosen.targets->size() - times[source];
  return pairs;
}

void describe_values(Report& report, Goal goal, path_statistics const& found, std::size_t pairs) {
  report.add_line("reachable pairs", fmt::format("{} of {}", found.reachable_pairs, pairs));
  // NaN is written as null.
  report.add_keys({{"reachable_pairs", found.reachable_pairs},
                   {"diameter", found.diameter},
                   {"mean_distance", found.mean},
                   {"least", found.least}});
  if (goal == Goal::shortest) report.add_keys({{"radius", found.radius}});
  if (found.reachable_pairs == 0) return;
  GoalWords const words = words_for(goal);
  if (words.least != nullptr) report.add_line(words.least, fmt::format("{}", found.least));
  if (words.largest != nullptr) report.add_line(words.largest, fmt::format("{}", found.diameter));
  if (goal == Goal::shortest) report.add_line("radius", fmt::format("{}", found.radius));
  if (words.mean != nullptr) report.add_line(words.mean, fmt::format("{:.10g}", found.mean));
}

/// The selection is read only if it has not been yet, because it may come from a stream.
void answer_with(PathFinder& finder, ApspRequest const& request, Device const& device,
                 std::optional<selection>& read_before, GraphReader const& reader) {
  bool const has_second = !request.reading.along.empty();
  if (has_second && request.output.file.empty())
    throw usage_error("--along needs -o FILE.csv, for the sums to go to");
  auto const form = request.output.pairs || has_second ? io::TableForm::pairs : io::TableForm::matrix;
  Report report(request.output, {request.graph, request.sources, request.targets}, form);
  GraphInput const input(request, device.hardware().threads, reader);
  selection const& chosen = read_before ? *read_before : read_before.emplace(read_selection(request, input));

  std::size_t const n = input.read.vertices;
  auto const source_names = chosen.sources ? input.names_of(*chosen.sources) : input.read.names;
  auto const target_names = chosen.targets ? input.names_of(*chosen.targets) : input.read.names;
  Destination to{request.output.file,
                 {.rows = chosen.sources ? chosen.sources->size() : n,
                  .columns = chosen.targets ? chosen.targets->size() : n,
                  .form = form,
                  .row_names = source_names,
                  .column_names = target_names,
                  .heading = request.predecessors ? "predecessor" : words_for(request.goal).value,
                  .second_heading = input.arcs.second.empty() ? "" : request.reading.along}};

  Stopwatch const stopwatch;
  Distances found;
  input.explained([&] {
    Progress progress("paths");
    path_options options = input.options(progress);
    options.expected_sources = to.table.rows;
    options.predecessors = request.predecessors;
    found = finder.find(input.arcs, options, chosen, to);
  });
  double const seconds = stopwatch.seconds() - to.seconds;

  input.describe(report, found.plan);
  describe_values(report, request.goal, found.statistics, distinct_pairs(chosen, n));
  report.add_run(device.description(found.plan.on_device), seconds);
  if (report.wants_table() && this_process.speaks) {
    if (!to.writer && !to.written) to.writer.emplace(to.file, to.table);
    report.add_written(to.writer ? to.writer->commit() : to.written.value_or(io::WrittenTable()));
  }
  report.print();
}

/// Telling a dense matrix takes a second reading, which a stream does not allow.
bool may_stay_dense(ApspRequest const& request) {
  std::error_code unknown;
  return (request.method == Method::automatic || request.method == Method::dense) && request.graph != "-" &&
         std::filesystem::is_regular_file(request.graph, unknown);
}

io::Graph list_or_load(PathFinder& finder, ApspRequest const& request, io::GraphOptions const& reading) {
  bool const suits_search = !request.sources.empty() || reading.unweighted || request.goal == Goal::reachable;
  io::GraphOptions limited = reading;
  limited.most_dense_arcs = [&](std::size_t order) {
    return finder.most_listed(static_cast<double>(order), suits_search);
  };
  try {
    return io::read_graph(request.graph, limited);
  } catch (io::too_dense const& matrix) {
    return finder.load({request.graph, matrix.order(), reading, request.goal});
  }
}

}  // namespace

void answer_apsp(ApspRequest const& request, Device const& device, MakeFinder make_finder) {
  std::optional<selection> chosen;
  if (may_stay_dense(request)) {
    auto const finder = make_finder(device);
    try {
      return answer_with(*finder, request, device, chosen, [&](io::GraphOptions const& reading) {
        return list_or_load(*finder, request, reading);
      });
    } catch (NeedsArcs const&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  answer_with(*make_finder(device), request, device, chosen, {});
}

}  // namespace semielim::cli
