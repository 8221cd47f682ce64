#pragma once

#include <span>

#include <semielim/core/pages.hpp>
#include <semielim/core/views.hpp>
#include <semielim/paths/options.hpp>
#include <semielim/paths/place.hpp>
#include <semielim/sparse/graph.hpp>

namespace semielim {

/// Consecutive rows of a table, on the host. They last until the visitor returns.
struct path_block {
  using View = Kokkos::View<double const**, Kokkos::LayoutRight, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;
  std::int64_t first;  ///< the row of the whole table at which this block starts
  View values;
  View second;                        ///< has no rows unless the graph has a second column
  std::span<int const> predecessors;  ///< row by row, if the options ask for them
};

namespace detail::paths {

struct Cooperation;
struct DenseNetwork;

/// The compiled part of path_solver.
class Solver {
 public:
  Solver(Place const& place, graph<> const& given, path_options const& options,
         Cooperation const* others = nullptr);
  /// Closes the network's matrix where it lies, after which no tree can be traced in it.
  Solver(Place const& place, DenseNetwork const& dense, path_options const& options,
         Cooperation const* others = nullptr);
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  void reweight(graph<> const& given);
  path_plan const& plan() const;
  int vertices() const;
  bool has_second() const;

  /// The matrices lie in the memory of the place.
  void table(selection const& chosen, MatrixRef<double> values, MatrixRef<double> second) const;
  path_statistics summarize(selection const& chosen, std::function<void(path_block const&)> const& visit,
                            bool harmonic = false) const;
  void predecessors(selection const& chosen, MatrixRef<int> before) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail::paths

template <class Exec>
struct path_table {
  /// values(i, j) is from source i to target j.
  Kokkos::View<double**, Exec> values;
  /// Empty, or the second column summed along each best path; NaN where there is no path.
  Kokkos::View<double**, Exec> second;
  path_plan plan;
};

/// Picks a method from the graph's structure, and prepares it for any number of queries. Every call waits for
/// `exec`, and one object takes one call at a time.
///
/// Throws cycle_error; std::invalid_argument for a vertex out of range or a weight that the goal does not
/// allow; std::length_error if a method that was asked for does not fit in memory.
template <class Exec = Kokkos::DefaultExecutionSpace>
class path_solver {
 public:
  path_solver(Exec const& exec, graph<> const& given, path_options const& options = {})
      : solver_(detail::paths::Place(exec), given, options) {}

  path_plan const& plan() const { return solver_.plan(); }

  /// Takes the same graph with other weights, and keeps the ordering and the symbolic pass if its arcs are
  /// still the same. If it throws, the object still answers for the old graph.
  void reweight(graph<> const& given) { solver_.reweight(given); }

  /// The whole result, in the memory of `Exec`.
  path_table<Exec> table(selection const& chosen = {}) const {
    using View = Kokkos::View<double**, Exec>;
    path_table<Exec> result{room<View>("semielim::paths::values", chosen), {}, plan()};
    if (solver_.has_second()) result.second = room<View>("semielim::paths::second", chosen);
    solver_.table(chosen, detail::matrix_ref(result.values), detail::matrix_ref(result.second));
    return result;
  }

  /// Needs no memory for the table.
  path_statistics statistics(selection const& chosen = {}) const { return solver_.summarize(chosen, {}); }

  /// The same, and hands the table to `visit` a block of rows at a time, in order.
  path_statistics for_each_block(selection const& chosen,
                                 std::function<void(path_block const&)> const& visit) const {
    return solver_.summarize(chosen, visit);
  }

  /// Entry (i, j) is the vertex before target j on a best path from source i; −1 at the source, and where
  /// there is no path. With every vertex as a target, each row is a tree.
  auto predecessors(selection const& chosen = {}) const {
    auto before = room<Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace>>(
        "semielim::paths::predecessors", chosen);
    solver_.predecessors(chosen, detail::matrix_ref(before));
    return before;
  }

 private:
  template <class View>
  View room(char const* label, selection const& chosen) const {
    auto const n = static_cast<std::size_t>(solver_.vertices());
    return detail::uninitialised<View>(label, chosen.sources ? chosen.sources->size() : n,
                                       chosen.targets ? chosen.targets->size() : n);
  }

  detail::paths::Solver solver_;
};

/// The value of every pair of vertices, and the plan that computed it.
template <class Exec>
path_table<Exec> all_pairs(Exec const& exec, graph<> const& given, path_options const& options = {}) {
  return path_solver<Exec>(exec, given, options).table();
}

}  // namespace semielim
