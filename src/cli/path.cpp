#include <fmt/format.h>
#include <semielim/io/vertices.hpp>
#include <semielim/paths/route.hpp>

#include "graph_input.hpp"
#include "wording.hpp"

namespace semielim::cli {

void run_path(PathRequest const& request) {
  Report report(request.output, {request.graph});
  GraphInput const input(request, 0);
  io::VertexFinder const finder(input.read, input.file);
  int const from = finder.at(request.from);
  int const to = finder.at(request.to);

  Stopwatch const stopwatch;
  route found;
  input.explained([&] { found = best_route(input.arcs, from, to, request.goal); });
  double const seconds = stopwatch.seconds();

  input.describe(report);
  auto const names = input.names_of(found.vertices);
  report.add_keys({{"distance", nullptr}, {"path", names}, {"seconds", seconds}});
  if (!request.reading.along.empty()) report.add_keys({{"along", found.second}});
  if (names.empty()) {
    report.add_line("path", fmt::format("none from {} to {}", input.read.name(from), input.read.name(to)));
  } else {
    report.add_keys({{"distance", found.value}});
    report.add_line(request.goal == Goal::count ? "count" : words_for(request.goal).value,
                    fmt::format("{}", found.value));
    if (!request.reading.along.empty()) report.add_line("sum along it", fmt::format("{}", found.second));
    report.add_line("path", fmt::format("{}", fmt::join(names, " -> ")));
  }
  report.print();
}

}  // namespace semielim::cli
