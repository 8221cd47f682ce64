// Dijkstra's search on a matrix that processes share. Each keeps the offers that its own entries make, and
// they agree on the next vertex of many sources at once. Vertices are settled as by a Tree that takes them in
// turn.

#include <semielim/sparse/tuning.hpp>

#include "coding.hpp"
#include "dense_network.hpp"

namespace semielim::detail::paths {
namespace {

struct Offer {
  static Offer first_of(Offer const& a, Offer const& b) {
    return std::tie(b.label, b.turn, b.vertex) < std::tie(a.label, a.turn, a.vertex) ? b : a;
  }

  double label = infinity;
  int turn = 0;  ///< in which the vertex before it was settled
  int vertex = 0;
  double weight = 0;  ///< of the arc between them
};

class DenseTree {
 public:
  explicit DenseTree(DenseNetwork const& dense) : dense_(&dense), matrix_(&dense.matrix) {}

  void start() {
    std::size_t const width = matrix_->columns().size();
    order_.clear();
    before_.assign(matrix_->vertices(), -1);
    sums_.assign(dense_->is_signed() ? before_.size() : 0, infinity);
    label_.assign(width, infinity);
    turn_.resize(width);
    leaders_.assign(ceil_div(static_cast<Index>(width), block), {});
  }

  /// Returns this process's offer for the next turn. extend(label, u, v, weight) is the label beyond an arc.
  template <class Extend>
  Offer settle(Offer const& taken, Extend const& extend) {
    int const u = taken.vertex;
    if (!order_.empty()) before_[u] = order_[taken.turn];
    if (!sums_.empty()) sums_[u] = order_.empty() ? 0 : sums_[before_[u]] + taken.weight;
    auto const turn = static_cast<int>(order_.size());
    order_.push_back(u);
    if (int const j = matrix_->column_of(u); j >= 0) withdraw(j);
    if (matrix_->row_of(u) >= 0) {
      std::span<double const> const row = matrix_->row(matrix_->row_of(u));
      int const* const ends = matrix_->columns().data();
      double* const labels = label_.data();
      double const own = taken.label;
      for (std::size_t j = 0; j < row.size(); ++j) {
        if (double const further = extend(own, u, ends[j], row[j]); further < labels[j]) [[unlikely]] {
          labels[j] = further;
          turn_[j] = turn;
          leaders_[j / block] = Offer::first_of(leaders_[j / block], {further, turn, ends[j]});
        }
      }
    }
    Offer next = std::accumulate(leaders_.begin(), leaders_.end(), Offer(), Offer::first_of);
    if (next.label != infinity && !sums_.empty())
      next.weight = matrix_->row(matrix_->row_of(order_[next.turn]))[matrix_->column_of(next.vertex)];
    return next;
  }

  /// Whether rounding the costs has hidden a shorter path, as far as this process can tell.
  [[nodiscard]] bool is_misled() const {
    return std::ranges::any_of(order_, [&](int u) {
      for (std::size_t j = 0; matrix_->row_of(u) >= 0 && j < label_.size(); ++j) {
        if (surely_shortens(sums_[u], matrix_->row(matrix_->row_of(u))[j], sums_[matrix_->columns()[j]]))
          return true;
      }
      return false;
    });
  }

  void correct() {
    std::vector<Tree::Step> last;
    last.reserve(before_.size());
    for (int const u : before_) last.push_back({u, 0});
    correct_labels(*matrix_, order_, sums_, last);
    std::ranges::transform(last, before_.begin(), &Tree::Step::from);
  }

  [[nodiscard]] std::span<int const> before() const { return before_; }

 private:
  static constexpr Index block = 64;

  void withdraw(Index settled) {
    label_[settled] = -infinity;
    Range const J = Range{0, std::ssize(label_)}.block(settled / block * block, block);
    Offer leader;
    for (Index j = J.begin; j < J.end; ++j) {
      if (std::isfinite(label_[j]))
        leader = Offer::first_of(leader, {label_[j], turn_[j], matrix_->columns()[j]});
    }
    leaders_[settled / block] = leader;
  }

  DenseNetwork const* dense_;
  WeightMatrix const* matrix_;
  std::vector<int> order_;
  std::vector<int> before_;
  std::vector<double> sums_;  ///< of the signed weights
  // For each column of the share. The label of a settled vertex is −∞, which nothing improves.
  std::vector<double> label_;
  std::vector<int> turn_;
  std::vector<Offer> leaders_;  ///< of each block of columns
};

template <class Extend>
void grow_together(WeightMatrix const& matrix, std::span<DenseTree> trees, std::span<int const> roots,
                   double start, Extend const& extend) {
  std::vector<Offer> offers;
  for (int const root : roots) offers.push_back({start, 0, root});
  for (DenseTree& tree : trees) tree.start();
  bool const alone = matrix.peers().count() == 1;
  while (std::ranges::any_of(offers, [](Offer const& offer) { return offer.label != infinity; })) {
    matrix.threads().each(std::ssize(trees), [&](Index k) {
      for (bool goes_on = true; goes_on && offers[k].label != infinity; goes_on = alone)
        offers[k] = trees[k].settle(offers[k], extend);
    });
    matrix.peers().join_each(std::span(offers), Offer::first_of);
  }
}

void grow_trees(DenseNetwork const& dense, std::span<DenseTree> trees, std::span<int const> roots) {
  WeightMatrix const& matrix = dense.matrix;
  auto const by_weights = [&](double start, auto extend) {
    grow_together(matrix, trees, roots, start,
                  [=](double path, int /*u*/, int /*v*/, double arc) { return extend(path, arc); });
  };
  if (ignores_weights(dense.network.goal))
    return by_weights(0, [](double path, double arc) { return arc == infinity ? arc : path + 1; });
  if (!dense.is_signed()) return with_extension(dense.network.algebra, by_weights);

  grow_together(matrix, trees, roots, 0,
                [&](double path, int u, int v, double arc) { return path + dense.cost(u, v, arc); });
  std::vector<int> misled(trees.size());
  matrix.threads().each(std::ssize(trees),
                        [&](Index k) { misled[k] = static_cast<int>(trees[k].is_misled()); });
  matrix.peers().join_each(std::span(misled), std::bit_or<>());
  for (std::size_t k = 0; k < trees.size(); ++k) {
    if (misled[k] != 0) trees[k].correct();
  }
}

}  // namespace

void trace_dense(DenseNetwork const& dense, std::span<int const> sources,
                 std::function<void(std::span<int const> before)> const& visit) {
  // Processes may differ in their threads, but must take the same sources.
  int const threads = dense.matrix.peers().count() == 1 ? dense.matrix.threads().count() : 1;
  std::vector<DenseTree> trees(std::max(tuning::dense_trees, 2 * threads), DenseTree(dense));
  while (!sources.empty()) {
    auto const some = std::span(trees).first(std::min(trees.size(), sources.size()));
    grow_trees(dense, some, sources.first(some.size()));
    for (DenseTree const& tree : some) visit(tree.before());
    sources = sources.subspan(some.size());
  }
}

}  // namespace semielim::detail::paths
