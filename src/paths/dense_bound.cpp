#include "coding.hpp"
#include "dense_network.hpp"

namespace semielim::detail::paths {
namespace {

/// The lengths of some paths from a few hubs, or to them. It looks at each entry once, and the processes meet
/// once in a step.
class HubSearch {
 public:
  /// With `components`, each has a hub, and paths stay within them. Otherwise the first vertex is the only
  /// hub.
  HubSearch(DenseNetwork const& dense, bool forwards, Components const* components = nullptr)
      : dense_(dense),
        matrix_(dense.matrix),
        forwards_(forwards),
        components_(components),
        length_(matrix_.vertices(), infinity),
        open_(matrix_.vertices()) {
    if (components == nullptr) length_[0] = 0;
    for (int c = 0; components != nullptr && c < components->size(); ++c)
      length_[components->members[c][0]] = 0;
    std::iota(open_.begin(), open_.end(), 0);
  }

  /// The longest of them, which is ∞ if a vertex has none. Each step settles twice as many vertices as the
  /// one before, and the search ends early with a radius below `enough`.
  double hasty_radius(double enough) {
    for (std::size_t count = 1;; count = std::min(2 * count, length_.size())) {
      double const longest = std::ranges::max(length_);
      if (longest < enough || !step(count)) return longest;
    }
  }

  /// Adds the exact radius of each component to its entry.
  void add_radii(std::vector<double>& across) {
    while (step(1)) {
    }
    for (int c = 0; c < components_->size(); ++c)
      across[c] += length_[std::ranges::max(components_->members[c], {}, [&](int v) { return length_[v]; })];
  }

 private:
  /// Returns false if there was no vertex to settle.
  bool step(std::size_t count) {
    std::vector<int> const settled = take_nearest(count);
    if (settled.empty()) return false;
    std::vector<double> const before = length_;
    forwards_ ? follow(settled, before) : follow_back(settled, before);
    matrix_.peers().join_each(std::span(length_), [](double a, double b) { return std::min(a, b); });
    return true;
  }

  [[nodiscard]] double cost(int u, int v, double weight) const {
    bool const leaves = components_ != nullptr && components_->of[u] != components_->of[v];
    return leaves ? infinity : dense_.cost(u, v, weight);
  }

  std::vector<int> take_nearest(std::size_t count) {
    auto const reached =
        std::partition(open_.begin(), open_.end(), [&](int v) { return length_[v] == infinity; });
    auto const nearest = open_.end() - smaller(static_cast<Index>(count), open_.end() - reached);
    std::nth_element(reached, nearest, open_.end(),
                     [&](int u, int v) { return std::pair(length_[u], u) > std::pair(length_[v], v); });
    std::vector<int> taken(nearest, open_.end());
    open_.erase(nearest, open_.end());
    std::ranges::sort(taken);
    return taken;
  }

  void follow(std::vector<int> const& settled, std::vector<double> const& before) {
    Range const columns{0, std::ssize(matrix_.columns())};
    Index const width = larger(1, ceil_div(columns.end, matrix_.threads().count()));
    matrix_.threads().each(ceil_div(columns.end, width), [&](Index part) {
      Range const J = columns.block(part * width, width);
      for (int const u : settled) {
        for (Index j = J.begin; matrix_.row_of(u) >= 0 && j < J.end; ++j) {
          int const v = matrix_.columns()[j];
          length_[v] = std::min(length_[v], before[u] + cost(u, v, matrix_.row(matrix_.row_of(u))[j]));
        }
      }
    });
  }

  void follow_back(std::vector<int> settled, std::vector<double> const& before) {
    std::erase_if(settled, [&](int v) { return matrix_.column_of(v) < 0; });
    matrix_.each_row([&](int u, std::span<double> row) {
      double least = before[u];
      for (int const v : settled) least = std::min(least, cost(u, v, row[matrix_.column_of(v)]) + before[v]);
      length_[u] = least;
    });
  }

  DenseNetwork const& dense_;
  WeightMatrix const& matrix_;
  bool forwards_;
  Components const* components_;
  std::vector<double> length_;
  std::vector<int> open_;
};

/// Potentials are not positive.
double spread_of_potentials(DenseNetwork const& dense) {
  return dense.is_signed() ? -static_cast<double>(std::ranges::min(dense.potentials)) : 0;
}

/// A path leaves each vertex at most once, and its cost is its weight but for the potentials of its ends.
double bound_by_heaviest_arcs(DenseNetwork const& dense) {
  WeightMatrix const& matrix = dense.matrix;
  std::vector<double> heaviest(matrix.vertices());
  matrix.each_row([&](int u, std::span<double> row) {
    Extremes range;
    range.add(row);
    heaviest[u] = std::max(0.0, range.greatest);
  });
  matrix.peers().join_each(std::span(heaviest), [](double a, double b) { return std::max(a, b); });
  return std::accumulate(heaviest.begin(), heaviest.end(), spread_of_potentials(dense));
}

/// As for a list of arcs. It is not misled by heavy arcs that no best path takes, but has a step for each
/// vertex.
double bound_by_components(DenseNetwork const& dense) {
  Components const components(dense.matrix);
  std::vector<double> across(components.size());
  HubSearch(dense, true, &components).add_radii(across);
  HubSearch(dense, false, &components).add_radii(across);
  return bound_through(components, across, dense.matrix,
                       [&](int u, int v, double weight) { return dense.cost(u, v, weight); });
}

}  // namespace

double bound_on_paths(DenseNetwork const& dense, bool symmetric) {
  double const enough = uint16_infinity / 2;
  double const outwards = HubSearch(dense, true).hasty_radius(enough);
  double const inwards =
      symmetric || outwards == infinity ? outwards : HubSearch(dense, false).hasty_radius(enough);
  double const rough = inwards == infinity ? bound_by_heaviest_arcs(dense) : outwards + inwards;
  if (rough + spread_of_potentials(dense) < largest_exact) return rough;
  return std::min(rough, bound_by_components(dense));
}

}  // namespace semielim::detail::paths
