#include "dense_network.hpp"

#include "coding.hpp"

namespace semielim::detail::paths {
namespace {

struct ArcCount {
  static ArcCount join(ArcCount a, ArcCount b) { return {a.all + b.all, a.loops + b.loops}; }

  std::int64_t all = 0;
  std::int64_t loops = 0;
};

void count_row(ArcCount& count, WeightMatrix const& matrix, int u, std::span<double const> row) {
  count.all += std::ssize(row) - std::ranges::count(row, infinity);
  count.loops += static_cast<int>(matrix.column_of(u) >= 0 && row[matrix.column_of(u)] != infinity);
}

/// Leaves the weight of each arc that the goal knows, and ∞ elsewhere.
ArcCount take_arcs(WeightMatrix const& matrix, Goal goal, Meaning meaning) {
  bool const zero_is_arc = meaning.zeros_are_arcs && (meaning.unweighted || is_arc(goal, {0, 0, 0}));
  double const for_zero = zero_is_arc ? 0 : infinity;
  return matrix.fold_rows<ArcCount>([&](ArcCount& count, int u, std::span<double> row) {
    if (int const j = matrix.column_of(u); j >= 0 && row[j] == 0) row[j] = infinity;
    for (double& entry : row) entry = entry == 0 ? for_zero : entry;
    if (meaning.unweighted) {
      for (double& entry : row) entry = entry == infinity ? entry : 1;
    }
    count_row(count, matrix, u, row);
  });
}

/// The `Weights` of coding.hpp.
class MatrixWeights {
 public:
  explicit MatrixWeights(DenseNetwork& dense) : dense_(dense), matrix_(dense.matrix) {}

  template <class Total>
  [[nodiscard]] Total fold() const {
    return matrix_.fold_rows<Total>([](Total& total, int /*u*/, std::span<double> row) { total.add(row); });
  }

  template <class Change>
  void change(Change const& changed) const {
    matrix_.each_row([&](int /*u*/, std::span<double> row) {
      for (double& weight : row) weight = weight == infinity ? weight : changed(weight);
    });
  }

  [[nodiscard]] Arcs const& arcs() const { return matrix_; }

  Components const& components() {
    if (!components_) components_.emplace(matrix_);
    return *components_;
  }

  void reduce(std::vector<long double> const& potentials) { dense_.potentials = potentials; }

  void take_reduced() {
    matrix_.each_row([&](int u, std::span<double> row) {
      for (std::size_t j = 0; j < row.size(); ++j) row[j] = dense_.cost(u, matrix_.columns()[j], row[j]);
    });
    dense_.potentials.clear();
  }

  /// The bound only picks among the exact types.
  [[nodiscard]] Survey survey(bool symmetric, bool whole) const {
    return {whole ? bound_on_paths(dense_, symmetric) : infinity};
  }

  void count_parallel() const {
    change([](double /*weight*/) { return 1.0; });
  }

  /// A table of the distinct weights could be as large as the matrix. So it lists every multiple of their
  /// unit, if those are few, and otherwise they stay as they are.
  void rank(double sign) {
    Network& network = dense_.network;
    if (sign < 0) change(std::negate<>());
    auto const range = fold<Extremes>();
    auto const unit = range.least <= range.greatest ? fold<UnitSearch>().unit() : std::nullopt;
    double const origin = unit ? unit->count(range.least) : 0;
    network.bound = unit ? unit->count(range.greatest) - origin + 2 : infinity;
    if (!unit || narrowest(network.bound) != Type::uint16) {
      network.sign = sign;
      return;
    }
    network.type = Type::uint16;
    network.table = {network.at_home()};
    for (int k = 0; k + 1 < network.bound; ++k)
      network.table.push_back(sign * unit->length(origin + k) + 0.0);
    change([origin, step = *unit](double weight) { return step.count(weight) - origin + 1; });
  }

 private:
  DenseNetwork& dense_;
  WeightMatrix const& matrix_;
  std::optional<Components> components_;
};

}  // namespace

DenseNetwork::DenseNetwork(WeightMatrix const& weights, Goal goal, Meaning meaning)
    : matrix(weights), network(weights.vertices(), goal) {
  ArcCount const given = take_arcs(matrix, goal, meaning);
  network.arcs = given.all;
  if (!meaning.directed) {
    matrix.make_symmetric(prefers_greater(goal));
    auto const count_in = [&](ArcCount& count, int u, std::span<double> row) {
      count_row(count, matrix, u, row);
    };
    network.arcs = matrix.fold_rows<ArcCount>(count_in).all;
    network.merged = given.all - (network.arcs + given.loops) / 2;
  }
  MatrixWeights in_matrix(*this);
  code(network, in_matrix, meaning.directed, Task::any);
}

}  // namespace semielim::detail::paths
