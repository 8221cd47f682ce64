#pragma once

// What a path problem asks for, and what comes back beside the values.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <semielim/core/errors.hpp>

namespace semielim {

/// The value of a pair of vertices. Without a path it is the one in brackets.
enum class Goal {
  shortest,   ///< the least sum of weights (∞)
  longest,    ///< the greatest sum (−∞)
  widest,     ///< the greatest least weight (−∞)
  minimax,    ///< the least greatest weight (∞)
  reliable,   ///< the greatest product of weights from 0 to 1 (0)
  reachable,  ///< 1 (0)
  count       ///< the number of paths (0)
};

enum class Method { automatic, dense, sparse, search };

struct path_options {
  Goal goal = Goal::shortest;
  Method method = Method::automatic;
  /// How many sources will be asked for in all, if not every vertex. Few of them favour a search.
  std::optional<std::int64_t> expected_sources{};
  /// The host memory that a method may take, in bytes. The default is the machine's.
  std::optional<double> memory{};
  /// Is told now and then how many of a call's sources are done, and how many it has.
  std::function<void(std::int64_t done, std::int64_t total)> progress{};
  /// Whether blocks also hold the predecessors.
  bool predecessors = false;
  /// Is called before a dense closure of order n, which reports no progress. trial(m) closes a matrix of
  /// order m in the same type and place, from which its time can be estimated.
  std::function<void(std::int64_t n, std::function<void(int m)> const& trial)> before_closure{};
};

/// Without a list, every vertex in order.
struct selection {
  std::optional<std::vector<int>> sources{};
  std::optional<std::vector<int>> targets{};
};

struct path_plan {
  Method method = Method::automatic;  ///< the one that was picked
  std::string algorithm;              ///< in words
  std::string type;                   ///< in which it computes
  bool exact = false;                 ///< whether nothing is rounded but the final conversion to double
  bool on_device = false;
  std::int64_t arcs = 0;    ///< directed, once parallel ones are merged
  std::int64_t merged = 0;  ///< of the graph's arcs, which were parallel to an earlier one
};

/// Over the targets that one source reaches, other than itself.
struct source_summary {
  double reached = 0;
  double sum = 0;
  double least = 0;
  double largest = 0;
  double harmonic = 0;  ///< the sum of the reciprocals that exist, where a call says that it computes it
};

/// Over the ordered pairs of distinct vertices that have a path. Without any, the rest are NaN.
struct path_statistics {
  std::int64_t reachable_pairs = 0;
  double mean = 0;
  double least = 0;
  double diameter = 0;  ///< the largest value
  double radius = 0;    ///< the least eccentricity of a source
  std::vector<source_summary> sources;
};

/// A cycle leaves the goal without an answer: a negative one under `shortest`, a positive one under
/// `longest`, and any under `count`.
class cycle_error : public no_answer {
 public:
  cycle_error(std::string const& what, std::vector<int> vertices, double length)
      : no_answer(what), vertices_(std::move(vertices)), length_(length) {}

  /// In order, from the lowest. An arc leads from the last back to the first.
  std::vector<int> const& vertices() const { return vertices_; }
  double length() const { return length_; }

 private:
  std::vector<int> vertices_;
  double length_;
};

/// The sign of a cycle's length is lost in rounding.
class doubtful_cycle : public std::invalid_argument {
 public:
  explicit doubtful_cycle(int vertex)
      : std::invalid_argument("semielim: " + message("vertex " + std::to_string(vertex))), vertex_(vertex) {}

  /// For a caller that has a name for the vertex.
  static std::string message(std::string const& name) {
    return "a cycle through " + name +
           " is too near length 0 to tell its sign in double precision (round the weights to fewer decimals, "
           "so "
           "that they can be summed exactly)";
  }

  int vertex() const { return vertex_; }

 private:
  int vertex_;
};

}  // namespace semielim
