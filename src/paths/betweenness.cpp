#include "betweenness.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include <semielim/sparse/tuning.hpp>

namespace semielim::detail::paths {
namespace {

/// One thread's sums.
class Shares {
 public:
  Shares(Network const& network, Costs const& costs, bool of_arcs)
      : sums(of_arcs ? network.weights.size() : network.pattern().size()),
        network_(network),
        costs_(costs),
        of_arcs_(of_arcs),
        tree_(costs),
        tight_(network.weights.size() + 1) {}

  void add(int source) {
    int const start = network_.wiring.start[source];
    tree_.grow(start);
    find_tight_arcs(source);
    // The numbers of paths across a large grid pass the range of a double.
    if (!add_shares(start, narrow_)) add_shares(start, wide_);
  }

  std::vector<double> sums;

 private:
  struct Tight {
    int from;
    int to;
    int arc;
  };

  template <class Real>
  struct Counts {
    Real paths;   ///< from the source
    Real onward;  ///< the share of all the targets beyond, for each of those paths
  };

  /// The arcs of the best paths, in the order of their starts. Rounding can absorb a tiny weight, so they
  /// must also lead on in that order.
  void find_tight_arcs(int source) {
    Pattern const& pattern = network_.pattern();
    double const* const label = tree_.label.data();
    Tight* next = tight_.data();
    auto const collect = [&](auto const& is_tight) {
      for (int const u : tree_.order()) {
        double const own = label[u];
        for (int a = pattern.first[u], end = pattern.first[u + 1]; a < end; ++a) {
          int const v = pattern.items[a];
          *next = {u, v, a};
          next += is_tight(own, u, v, a);
        }
      }
    };
    if (network_.exact && costs_.ties.empty() && network_.wiring.start[source] == source) {
      collect([&](double own, int, int v, int a) { return int{own + costs_.of_arcs[a] == label[v]}; });
    } else {
      collect([&](double own, int u, int v, int a) {
        return int{own + costs_.of_arcs[a] == label[v]} & int{tree_.rank[u] < tree_.rank[v]} &
               int{v != source} & int{costs_.ties.empty() || tree_.tie[u] + costs_.ties[a] == tree_.tie[v]};
      });
    }
    found_ = {tight_.data(), next};
  }

  template <class Real>
  bool add_shares(int start, std::vector<Counts<Real>>& counts) {
    counts.resize(network_.pattern().size());
    for (int const v : tree_.order()) counts[v] = {};
    counts[start].paths = 1;
    for (Tight const& tight : found_) counts[tight.to].paths += counts[tight.from].paths;
    for (int const v : tree_.order()) {
      if (sizeof(Real) == sizeof(double) && counts[v].paths > 1e290) return false;
      counts[v].onward = 1 / counts[v].paths;
    }
    for (auto tight = found_.rbegin(); tight != found_.rend(); ++tight) {
      Real const onward = counts[tight->to].onward;
      counts[tight->from].onward += onward;
      auto const share = static_cast<double>(counts[tight->from].paths * onward);
      if (of_arcs_ || tight->from != start) sums[of_arcs_ ? tight->arc : tight->from] += share;
    }
    return true;
  }

  Network const& network_;
  Costs costs_;
  bool of_arcs_;
  Tree tree_;
  std::vector<Tight> tight_;
  std::span<Tight const> found_;
  std::vector<Counts<double>> narrow_;
  std::vector<Counts<long double>> wide_;
};

}  // namespace

std::vector<double> sum_of_shares(Threads const& threads, Network const& network, bool of_arcs,
                                  std::function<void(std::int64_t, std::int64_t)> const& progress) {
  Costs costs = network.costs();
  std::vector<double> is_zero;
  if (std::ranges::count(network.weights, 0) > 0) {
    for (double const weight : network.weights) is_zero.push_back(weight == 0 ? 1 : 0);
  }
  costs.ties = is_zero;

  // Each part has its own sources, so that the rounding does not depend on which thread runs it.
  int const n = network.vertices;
  std::vector<Shares> parts(std::clamp(threads.count(), 1, std::max(n, 1)), Shares(network, costs, of_arcs));
  auto const count = static_cast<int>(parts.size());
  int const step = progress ? (n / tuning::progress_steps / count + 1) * count : n;
  for (int first = 0; first < n; first += step) {
    int const end = std::min(n, first + step);
    std::atomic<int> next = 0;
    threads.run(count, [&] {
      for (int part = 0; (part = next++) < count;) {
        for (int source = first + part; source < end; source += count) parts[part].add(source);
      }
    });
    if (progress) progress(end, n);
  }
  std::vector<double> sums(parts.front().sums.size());
  for (Shares const& part : parts) std::ranges::transform(sums, part.sums, sums.begin(), std::plus());
  return sums;
}

}  // namespace semielim::detail::paths
