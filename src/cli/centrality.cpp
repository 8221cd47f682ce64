#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "device/paths.hpp"
#include "graph_input.hpp"
#include "wording.hpp"

namespace semielim::cli {
namespace {

/// The most central first, which under eccentricity are the least but for those that reach nothing.
void list_leaders(Report& report, io::Graph const& read, Measure measure, std::vector<double> const& values) {
  constexpr std::size_t most_listed = 10;
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t k) {
    return measure != Measure::eccentricity ? -values[k] : values[k] > 0 ? values[k] : HUGE_VAL;
  });
  if (order.size() > most_listed) order.erase(order.begin() + most_listed, order.end());
  for (std::size_t const k : order) {
    std::string const name =
        measure == Measure::arc_betweenness
            ? read.name(read.arcs[k].from) + (read.directed ? " -> " : " -- ") + read.name(read.arcs[k].to)
            : read.name(k);
    report.add_line(k == order.front() ? "most central" : "", fmt::format("{:<13.7g}{}", values[k], name));
  }
  if (order.size() < values.size() && !report.wants_table())
    report.add_line("", fmt::format("and {} more, which -o and --json give", values.size() - order.size()));
}

nlohmann::ordered_json as_json(io::Graph const& read, Measure measure, std::vector<double> const& values) {
  if (measure == Measure::arc_betweenness) {
    auto list = nlohmann::ordered_json::array();
    for (std::size_t a = 0; a < values.size(); ++a)
      list.push_back(
          {{"from", read.name(read.arcs[a].from)}, {"to", read.name(read.arcs[a].to)}, {"value", values[a]}});
    return list;
  }
  // The names are distinct, and inserting by key would search them all for each.
  nlohmann::ordered_json::object_t by_name;
  by_name.reserve(values.size());
  for (std::size_t v = 0; v < values.size(); ++v) by_name.emplace_back(read.name(v), values[v]);
  return by_name;
}

}  // namespace

void run_centrality(CentralityRequest const& request) {
  Measure const measure = request.measure;
  bool const of_arcs = measure == Measure::arc_betweenness;
  bool const shares = of_arcs || measure == Measure::betweenness;
  if (request.raw && !shares) throw usage_error("--raw is for --measure betweenness or edge-betweenness");
  auto const form = of_arcs ? io::TableForm::arcs : io::TableForm::vertices;
  Report report(request.output, {request.graph}, form);
  Device const device(request.placement);
  GraphInput const input(request, device.hardware().threads);
  if (shares)
    input.require_of_arcs([](double weight) { return weight < 0; },
                          "betweenness needs lengths that are not negative");

  Stopwatch const stopwatch;
  centralities found;
  char const* const name = measure_names.at(std::to_underlying(measure));
  input.explained([&] {
    Progress progress(name);
    found = find_centralities(device, input.arcs, measure, {input.options(progress), !request.raw});
  });
  double const seconds = stopwatch.seconds();

  input.describe(report, found.plan);
  report.add_line("measure", std::string(name) + (request.raw ? ", not normalised" : ""));
  report.add_keys({{"measure", name}});
  report.add_run(device.description(found.plan.on_device), seconds);
  if (report.wants_table()) {
    auto writer = report.open({.rows = found.values.size(),
                               .form = form,
                               .row_names = input.read.names,
                               .arcs = of_arcs ? std::span(input.read.arcs) : std::span<io::Arc const>(),
                               .heading = name});
    writer.append(found.values);
    report.commit(writer);
  }
  list_leaders(report, input.read, measure, found.values);
  if (request.output.json) report.add_keys({{"values", as_json(input.read, measure, found.values)}});
  report.print();
}

}  // namespace semielim::cli
