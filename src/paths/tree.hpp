#pragma once

#include <cmath>
#include <limits>

#include "components.hpp"

namespace semielim::detail::paths {

/// How the weights along a path combine, and those of several paths. `product` keeps the greatest, `counting`
/// adds them up, and the others keep the least.
enum class Algebra { sum, bottleneck, product, counting };

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A product stops here, or it would round to "no path".
inline constexpr double least_product = std::numeric_limits<double>::min();

/// Calls visit(start, extend) with the label of the empty path, and extend(label, cost) for one more arc.
template <class Visit>
void with_extension(Algebra algebra, Visit const& visit) {
  if (algebra == Algebra::bottleneck) {
    visit(-infinity, [](double path, double arc) { return std::max(path, arc); });
  } else if (algebra == Algebra::product) {
    visit(-1, [](double path, double arc) {
      return arc == infinity ? arc : std::min(path * arc, -least_product);
    });
  } else {
    visit(0, [](double path, double arc) { return path + arc; });
  }
}

/// What a search follows. No cost improves a path, and ∞ is no arc.
struct Costs {
  Pattern const* pattern;
  std::span<double const> of_arcs;
  Algebra algebra = Algebra::sum;
  /// Every arc costs 1, so that a queue can stand in for the heap.
  bool uniform = false;
  /// If given, the least sum of these decides among equally good paths.
  std::span<double const> ties{};
  /// If given, the true weights, from which potentials made the costs. Labels are then sums of these.
  std::span<double const> signed_weights{};
  /// Without `ties`, equal labels are settled in the order in which they were reached, as a queue does it.
  bool in_turn = false;
};

/// Dijkstra's search, with its memory kept from one source to the next.
class Tree {
 public:
  explicit Tree(Costs const& costs);

  /// Ends early once `stop` is settled.
  void grow(std::span<int const> roots, int stop = -1);
  void grow(int root) { grow(std::span(&root, 1)); }

  /// The vertices that were reached, each after the one before it on its path.
  [[nodiscard]] std::span<int const> order() const { return {order_.data(), settled_}; }
  [[nodiscard]] bool reaches(int v) const { return rank[v] >= 0; }

  struct Step {
    int from;  ///< −1 at a root
    int arc;
  };

  // For each vertex that was reached:
  std::vector<double> label;  ///< its path's value; negated, for a product
  std::vector<double> tie;
  std::vector<Step> last;
  std::vector<int> rank;  ///< in order(), and −1 for the others

 private:
  void correct();
  void sum_along(std::span<double const> values, std::vector<double>& sums) const;
  void grow_by_queue(std::span<int const> roots);
  enum class Ties { any, in_turn, by_sums };
  template <Ties ties, class Extend>
  void grow_by_heap(std::span<int const> roots, int stop, double start, Extend extend);

  struct Entry {
    double label;
    int vertex;
  };

  Costs costs_;
  std::vector<int> order_;
  std::size_t settled_ = 0;
  bool stopped_ = false;
  std::vector<Entry> heap_;
  std::vector<int> place_;  ///< in the heap
};

/// Whether a path and an arc are shorter than `other` by more than rounding.
inline bool surely_shortens(double path, double arc, double other) {
  return path + arc + 4 * std::numeric_limits<double>::epsilon() * (std::abs(path) + std::abs(arc)) < other;
}

/// Bellman–Ford from a tree whose vertices are in `order`. Returns whether a path changed.
bool correct_labels(Arcs const& arcs, std::span<int const> order, std::span<double> label,
                    std::span<Tree::Step> last);

}  // namespace semielim::detail::paths
