#pragma once

#include <functional>

#include <semielim/sparse/graph.hpp>

#include "report.hpp"

namespace semielim::cli {

/// Stands in for io::read_graph.
using GraphReader = std::function<io::Graph(io::GraphOptions const&)>;

/// A graph file, as the reader gives it and as the path routines take it.
class GraphInput {
 public:
  /// `threads` will each keep a batch of sources.
  GraphInput(GraphRequest const& request, int threads, GraphReader const& reader = {});

  /// Throws file_error, which names the first arc that `breaks` the rule.
  void require_of_arcs(std::function<bool(double weight)> const& breaks, std::string_view rule) const;

  /// The request's goal and method, and the memory that is left. `progress` must outlive them.
  [[nodiscard]] path_options options(Progress& progress) const;

  /// Runs `work`, and restates the library's errors with the file and the vertices' names.
  void explained(std::function<void()> const& work) const;

  /// Says how the file was read, and what was asked.
  void describe(Report& report) const;
  void describe(Report& report, path_plan const& plan) const;

  [[nodiscard]] std::vector<std::string> names_of(std::vector<int> const& vertices) const;

  std::string file;
  io::Graph read;
  graph<> arcs;

 private:
  [[noreturn]] void refuse_cycle(cycle_error const& cycle) const;

  GraphRequest const& request_;
};

}  // namespace semielim::cli
