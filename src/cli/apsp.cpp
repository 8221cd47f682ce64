#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include <fmt/format.h>
#include <semielim/core/errors.hpp>

#include "commands.hpp"
#include "decimal_unit.hpp"
#include "device/device.hpp"
#include "device/distances.hpp"
#include "negative_cycle.hpp"
#include "network.hpp"
#include "precision.hpp"
#include "progress.hpp"
#include "report.hpp"

namespace semielim::cli {
namespace {

void require_matrix(Device const& device, std::size_t n, Precision precision, bool on_host_too) {
  double const bytes =
      static_cast<double>(n) * static_cast<double>(n) * static_cast<double>(size_of(precision));
  device.require_room(bytes, on_host_too ? bytes : 0, fmt::format("the distance matrix of {} vertices", n));
}

double estimate_closure(Device const& device, std::size_t n, Precision precision) {
  return Progress::estimate_cubic(n, [&](std::size_t size) {
    close_densely(device, size, std::array{io::Arc{0, 1, 1}}, precision, DecimalUnit(), false);
  });
}

/// An overflow to +∞ would pass for "no path". The factor leaves room for the sum of a row of distances.
void refuse_if_double_overflows(std::string const& file, Network const& network) {
  if (std::isfinite(longest_path_bound(network) * static_cast<double>(network.vertices()))) return;
  throw io::file_error(file,
                       "the weights are so large that sums of them could pass the range of double precision "
                       "(use a larger unit, and write inf for no arc)");
}

[[noreturn]] void refuse_cycle(ApspRequest const& request, io::Graph const& graph, Cycle const& cycle,
                               std::string const& reason) {
  std::vector<std::string> names;
  for (std::size_t const vertex : cycle.vertices) names.push_back(graph.name(vertex));
  Report report(request.output, {});
  report.add_keys({{"negative_cycle", names}, {"length", cycle.length}});
  report.print();
  throw no_answer(
      fmt::format("{}: shortest distances do not exist: {} -> {} is a negative cycle, of length {}{}",
                  request.graph, fmt::join(names, " -> "), names.front(), cycle.length, reason));
}

void refuse_negative_edge(ApspRequest const& request, io::Graph const& graph) {
  auto const edge = std::ranges::find_if(graph.arcs, [](io::Arc const& arc) { return arc.weight < 0; });
  if (edge == graph.arcs.end()) return;
  std::size_t const low = std::min(edge->from, edge->to);
  std::size_t const high = std::max(edge->from, edge->to);
  if (low == high) refuse_cycle(request, graph, {{low}, edge->weight}, "");
  refuse_cycle(
      request, graph, {{low, high}, 2 * edge->weight},
      fmt::format(", because the graph is undirected, so its edge of weight {} can be crossed back and forth",
                  edge->weight));
}

/// Follows a closure whose `info` was positive. Without a whole unit, rounding may be all that made a cycle
/// negative.
[[noreturn]] void refuse_divergence(ApspRequest const& request, io::Graph const& graph,
                                    Network const& network, std::optional<DecimalUnit> whole_unit, int info) {
  Cycle cycle = find_negative_cycle(network);
  double const doubt = whole_unit ? 0 : cycle.magnitude * std::numeric_limits<double>::epsilon();
  if (cycle.length < -doubt) {
    if (whole_unit) cycle.length = whole_unit->length(cycle.length);
    refuse_cycle(request, graph, cycle, "");
  }
  throw io::file_error(
      request.graph,
      fmt::format("a cycle through {} is too near length 0 to tell its sign in double precision (round the "
                  "weights to fewer decimals, so that they can be summed exactly)",
                  graph.name(info - 1)));
}

void describe_input(Report& report, std::string const& file, io::Graph const& graph, Network const& network) {
  report.add_reading(file, graph);
  report.add_line("arcs", fmt::format("{} (parallel {} merged: {})", network.arcs.size(),
                                      graph.directed ? "arcs" : "edges", network.merged));
  report.add_keys({{"arcs", network.arcs.size()}, {"parallel_arcs_merged", network.merged}});
}

void describe_distances(Report& report, Distances const& distances, std::size_t n) {
  report.add_line("reachable pairs", fmt::format("{} of {}", distances.reachable_pairs, n * (n - 1)));
  report.add_keys(
      {{"reachable_pairs", distances.reachable_pairs}, {"diameter", nullptr}, {"mean_distance", nullptr}});
  if (distances.reachable_pairs == 0) return;
  report.add_line("diameter", fmt::format("{}", distances.diameter));
  report.add_line("mean distance", fmt::format("{:.10g}", distances.mean));
  report.add_keys({{"diameter", distances.diameter}, {"mean_distance", distances.mean}});
}

}  // namespace

void run_apsp(ApspRequest request) {
  Report report(request.output, {request.graph});
  Device const device(request.placement);
  request.reading.check_size = [&](std::size_t n, std::size_t /*columns*/) {
    require_matrix(device, n, Precision::uint16, report.wants_table());
  };
  io::Graph const graph = [&] {
    Progress const progress("reading");
    return io::read_graph(request.graph, request.reading);
  }();
  request.graph = io::input_name(request.graph);

  Stopwatch const stopwatch;
  Network network(graph);
  refuse_if_double_overflows(request.graph, network);
  if (!graph.directed) refuse_negative_edge(request, graph);
  auto const whole_unit = count_in_decimal_unit(network.arcs);
  DecimalUnit const unit = whole_unit.value_or(DecimalUnit());

  Distances distances;
  for (Precision const precision :
       whole_unit ? precisions_to_try(network) : std::vector{Precision::float64}) {
    require_matrix(device, graph.vertices, precision, report.wants_table());
    Progress const progress("closure", estimate_closure(device, graph.vertices, precision));
    distances = close_densely(device, graph.vertices, network.arcs, precision, unit, report.wants_table());
    if (distances.info != closure_overflow) break;
  }
  if (distances.info < 0) throw no_closure(distances.info);
  if (distances.info > 0) refuse_divergence(request, graph, network, whole_unit, distances.info);
  double const seconds = stopwatch.seconds();

  bool const exact = whole_unit && is_exact(distances.precision, network);
  describe_input(report, request.graph, graph, network);
  describe_distances(report, distances, graph.vertices);
  report.add_line("method", fmt::format("dense closure in {}, with {} sums", name_of(distances.precision),
                                        exact ? "exact" : "rounded"));
  report.add_keys({{"method", "dense"}, {"type", name_of(distances.precision)}, {"exact", exact}});
  report.add_run(device.description(), seconds);
  report.write_rows<double>({.rows = graph.vertices,
                             .columns = graph.vertices,
                             .form = request.output.pairs ? io::TableForm::pairs : io::TableForm::matrix,
                             .row_names = graph.names,
                             .column_names = graph.names,
                             .heading = "distance"},
                            distances.from);
  report.print();
}

}  // namespace semielim::cli
