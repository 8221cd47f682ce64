#include "coding.hpp"
#include "dense_network.hpp"

namespace semielim::detail::paths {
namespace {

/// The lengths of some paths from the first vertex, or to it, by a search that settles twice as many vertices
/// at each step. It looks at each entry once, and the processes meet once in a step.
class HastySearch {
 public:
  HastySearch(DenseNetwork const& dense, bool forwards)
      : dense_(dense),
        matrix_(dense.matrix),
        forwards_(forwards),
        length_(matrix_.vertices(), infinity),
        open_(matrix_.vertices()) {
    length_[0] = 0;
    std::iota(open_.begin(), open_.end(), 0);
  }

  /// The longest of them, which is ∞ if a vertex has none. It ends early with one that is below `enough`.
  double radius(double enough) {
    for (std::size_t count = 1;; count = std::min(2 * count, length_.size())) {
      double const longest = std::ranges::max(length_);
      std::vector<int> const settled = take_nearest(count);
      if (longest < enough || settled.empty()) return longest;
      std::vector<double> const before = length_;
      forwards_ ? follow(settled, before) : follow_back(settled, before);
      matrix_.peers().join_each(std::span(length_), [](double a, double b) { return std::min(a, b); });
    }
  }

 private:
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
          length_[v] = std::min(length_[v], before[u] + dense_.cost(u, v, matrix_.row(matrix_.row_of(u))[j]));
        }
      }
    });
  }

  void follow_back(std::vector<int> settled, std::vector<double> const& before) {
    std::erase_if(settled, [&](int v) { return matrix_.column_of(v) < 0; });
    matrix_.each_row([&](int u, std::span<double> row) {
      double least = before[u];
      for (int const v : settled)
        least = std::min(least, dense_.cost(u, v, row[matrix_.column_of(v)]) + before[v]);
      length_[u] = least;
    });
  }

  DenseNetwork const& dense_;
  WeightMatrix const& matrix_;
  bool forwards_;
  std::vector<double> length_;
  std::vector<int> open_;
};

/// A path leaves each vertex at most once, and its cost is its weight but for the potentials of its ends.
/// Those are not positive.
double bound_by_heaviest_arcs(DenseNetwork const& dense) {
  WeightMatrix const& matrix = dense.matrix;
  std::vector<double> heaviest(matrix.vertices());
  matrix.each_row([&](int u, std::span<double> row) {
    Extremes range;
    range.add(row);
    heaviest[u] = std::max(0.0, range.greatest);
  });
  matrix.peers().join_each(std::span(heaviest), [](double a, double b) { return std::max(a, b); });
  auto const lowest = static_cast<double>(dense.is_signed() ? std::ranges::min(dense.potentials) : 0);
  return std::accumulate(heaviest.begin(), heaviest.end(), -lowest);
}

}  // namespace

double bound_on_paths(DenseNetwork const& dense, bool symmetric) {
  double const enough = uint16_infinity / 2;
  double const outwards = HastySearch(dense, true).radius(enough);
  double const inwards =
      symmetric || outwards == infinity ? outwards : HastySearch(dense, false).radius(enough);
  return inwards == infinity ? bound_by_heaviest_arcs(dense) : outwards + inwards;
}

}  // namespace semielim::detail::paths
