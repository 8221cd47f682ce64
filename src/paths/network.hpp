#pragma once

// A graph and a goal, recoded so that few algebras and narrow types serve them all. Longest paths are
// shortest ones under negated weights, decimals become whole numbers, potentials remove the negative ones,
// and the widths of a bottleneck become their ranks.

#include <semielim/paths/options.hpp>

#include "decimal_unit.hpp"
#include "tree.hpp"

namespace semielim::detail::paths {

enum class Type { uint16, int32, float64, int64 };

/// One search needs no components, bound or depth, but allows no cycle that improves a path.
enum class Task { any, one_search };

struct Network {
  /// Throws cycle_error, doubtful_cycle and std::invalid_argument.
  Network(graph<> const& given, Goal wanted, Task task = Task::any);
  /// With empty lists, and nothing coded yet.
  Network(int order, Goal wanted);

  [[nodiscard]] Pattern const& pattern() const { return wiring.pattern; }
  [[nodiscard]] Costs costs() const;
  [[nodiscard]] std::size_t bytes() const { return type == Type::uint16 ? 2 : type == Type::int32 ? 4 : 8; }

  /// The values for the goal of an empty path, and of no path.
  [[nodiscard]] double at_home() const;
  [[nodiscard]] double absent() const;

  /// The coded value of a path with that label in a Tree.
  [[nodiscard]] double coded(double label) const;
  [[nodiscard]] bool is_signed() const { return !reduced.empty(); }

  /// The graph's arc that a best path takes for each one of the pattern.
  [[nodiscard]] int origin(int arc) const { return wiring.origins.items[wiring.origins.first[arc]]; }

  Goal goal;
  int vertices;
  sparse::Wiring wiring;
  Components components;
  std::int64_t arcs = 0;
  std::int64_t merged = 0;

  Algebra algebra = Algebra::sum;
  Type type = Type::float64;
  bool exact = true;
  bool uniform = false;
  std::vector<double> weights;
  /// If some weights are negative, as only doubles and int64 can be: the same with potentials, for a search.
  std::vector<double> reduced;
  /// No coded value of a best path is larger.
  double bound = 0;
  /// The most arcs on a best path within a component, judged from two of its vertices.
  int depth = 0;

  // A coded value x stands for table[x] if there is a table, and otherwise for
  // sign × unit.length(x × scale + potentials[to] − potentials[from]).
  std::vector<double> table;
  double scale = 1;
  std::vector<double> potentials;
  double sign = 1;
  DecimalUnit unit;

  /// The second column for each arc of the pattern, in its own unit.
  std::vector<double> second;
  std::optional<DecimalUnit> second_unit;
};

/// Whether an arc of this weight exists for the goal. Throws std::invalid_argument for a weight that it
/// does not allow.
bool is_arc(Goal goal, arc<> const& given);

/// Throws std::invalid_argument unless the graph has no second column, or one that fits it and the goal.
void require_second(graph<> const& given, Goal goal);

path_plan plan_of(Network const& network);

}  // namespace semielim::detail::paths
