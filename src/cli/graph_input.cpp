#include "graph_input.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graph_limits.hpp"
#include "wording.hpp"

namespace semielim::cli {
namespace {

void require_graph(double vertices, double arcs, int threads) {
  io::require_memory(bytes_of_graph(vertices, arcs, threads),
                     fmt::format("a graph of {} vertices", static_cast<std::size_t>(vertices)));
}

}  // namespace

GraphInput::GraphInput(GraphRequest const& request, int threads, GraphReader const& reader)
    : file(io::input_name(request.graph)), request_(request) {
  Progress const progress("reading");
  io::GraphOptions reading = request.reading;
  reading.check_size = [=](std::size_t n, std::size_t /*columns*/) {
    require_graph(static_cast<double>(n), 0, threads);
  };
  read = reader ? reader(reading) : io::read_graph(request.graph, reading);
  require_graph(static_cast<double>(read.vertices),
                static_cast<double>(read.arcs.size()) * (read.directed ? 1 : 2), threads);

  arcs = {static_cast<int>(read.vertices), {}, read.directed, read.uncrossable, read.along};
  arcs.arcs.reserve(read.arcs.size());
  for (io::Arc const& a : read.arcs) arcs.arcs.push_back({a.from, a.to, a.weight});
  if (request.goal == Goal::reliable)
    require_of_arcs([](double weight) { return !is_reliability(weight); },
                    "a reliability lies between 0 and 1");
}

void GraphInput::require_of_arcs(std::function<bool(double)> const& breaks, std::string_view rule) const {
  auto const bad = std::ranges::find_if(read.arcs, breaks, &io::Arc::weight);
  if (bad == read.arcs.end()) return;
  throw io::file_error(
      file, fmt::format("the arc from {} to {} weighs {}, but {} (pick another column with --weight)",
                        read.name(bad->from), read.name(bad->to), bad->weight, rule));
}

path_options GraphInput::options(Progress& progress) const {
  return {.goal = request_.goal,
          .method = request_.method,
          .memory = io::available_memory() / this_process.on_this_machine,
          .progress = [&progress](std::int64_t done, std::int64_t total) { progress.update(done, total); },
          .before_closure =
              [&progress](std::int64_t n, auto const& trial) {
                progress.expect("closure", Progress::estimate_cubic(n, trial));
              }};
}

void GraphInput::explained(std::function<void()> const& work) const {
  try {
    work();
  } catch (cycle_error const& cycle) {
    refuse_cycle(cycle);
  } catch (doubtful_cycle const& error) {
    throw io::file_error(file, doubtful_cycle::message(read.name(error.vertex())));
  } catch (no_answer const& error) {
    throw no_answer(file + ": " + reason_of(error));
  } catch (std::logic_error const& error) {
    throw io::file_error(file, reason_of(error));
  }
}

void GraphInput::refuse_cycle(cycle_error const& cycle) const {
  Goal const goal = request_.goal;
  auto const names = names_of(cycle.vertices());
  Report report({request_.output.json, {}}, {});
  report.add_keys({{goal == Goal::shortest ? "negative_cycle" : "cycle", names}, {"length", cycle.length()}});
  report.print();
  std::string what = fmt::format("{} -> {} is a ", fmt::join(names, " -> "), names.front());
  what = goal == Goal::count
             ? "there is no end to the paths: " + what + "cycle"
             : fmt::format("{} distances do not exist: {}{} cycle, of length {}", words_for(goal).name, what,
                           goal == Goal::shortest ? "negative" : "positive", cycle.length());
  if (!read.directed && names.size() == 2)
    what += ", because the graph is undirected, so its edge can be crossed back and forth";
  throw no_answer(file + ": " + what);
}

void GraphInput::describe(Report& report) const {
  report.add_reading(file, read);
  if (!read.uncrossable.empty())
    report.add_line("zones", fmt::format("{}, which no path crosses", read.uncrossable.size()));
  if (!read.along_column.empty()) report.add_line("summed along", read.along_column);
  if (request_.goal != Goal::shortest) report.add_line("paths", words_for(request_.goal).paths);
  report.add_keys({{"semiring", words_for(request_.goal).name}});
}

void GraphInput::describe(Report& report, path_plan const& plan) const {
  describe(report);
  report.add_line("arcs", fmt::format("{} (parallel {} merged: {})", plan.arcs,
                                      read.directed ? "arcs" : "edges", plan.merged));
  report.add_line("method",
                  fmt::format("{} in {}, {}", plan.algorithm, plan.type, plan.exact ? "exact" : "rounded"));
  report.add_keys({{"arcs", plan.arcs},
                   {"parallel_arcs_merged", plan.merged},
                   {"method", method_names.at(std::to_underlying(plan.method))},
                   {"algorithm", plan.algorithm},
                   {"type", plan.type},
                   {"exact", plan.exact}});
}

std::vector<std::string> GraphInput::names_of(std::vector<int> const& vertices) const {
  std::vector<std::string> names;
  names.reserve(vertices.size());
  for (int const vertex : vertices) names.push_back(read.name(vertex));
  return names;
}

}  // namespace semielim::cli
