#include "shares.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace semielim::detail::paths {

Shares::Shares(Network const& network, Costs const& costs, std::span<int const> tails, bool of_arcs)
    : sums(of_arcs ? tails.size() : network.pattern().size()),
      network_(network),
      costs_(costs),
      tails_(tails),
      of_arcs_(of_arcs),
      tree_(costs),
      tight_(tails.size()),
      sorted_(tails.size()),
      keys_(network.pattern().size()) {}

void Shares::add(int source, double const* distances) {
  int const* const heads = network_.pattern().items.data();
  std::size_t count = 0;
  // The tight arcs are first marked in a word, since a branch on each could not be predicted.
  for (int first = 0, end = static_cast<int>(tails_.size()); first < end; first += 64) {
    std::uint64_t marks = 0;
    for (int a = std::min(first + 64, end) - 1; a >= first; --a) {
      // Costs are whole and the difference is never negative. Between vertices without a path it is NaN.
      marks = 2 * marks + (distances[tails_[a]] + costs_.of_arcs[a] - distances[heads[a]] < 1 ? 1 : 0);
    }
    for (; marks != 0; marks &= marks - 1) {
      int const a = first + std::countr_zero(marks);
      if (heads[a] != source) tight_[count++] = {tails_[a], heads[a], a};
    }
  }
  sort_by_distance(distances, count);
  add_shares(source, std::span(tight_).first(count));
}

void Shares::add(int source) {
  Pattern const& pattern = network_.pattern();
  tree_.grow(network_.wiring.start[source]);
  std::size_t count = 0;
  for (int const u : tree_.order()) {
    for (int a = pattern.first[u], end = pattern.first[u + 1]; a < end; ++a) {
      int const v = pattern.items[a];
      // Rounding can absorb a tiny weight, so a tight arc must also lead on in the order of the search.
      if (tree_.label[u] + costs_.of_arcs[a] == tree_.label[v] && tree_.rank[u] < tree_.rank[v] &&
          v != source && (costs_.ties.empty() || tree_.tie[u] + costs_.ties[a] == tree_.tie[v]))
        tight_[count++] = {u, v, a};
    }
  }
  add_shares(source, std::span(tight_).first(count));
}

/// A radix sort of the tight arcs by the distances of their starts.
void Shares::sort_by_distance(double const* distances, std::size_t count) {
  constexpr int digit = 10;
  std::uint64_t bits = 0;
  for (std::size_t v = 0; v < keys_.size(); ++v)
    bits |= keys_[v] = static_cast<std::int64_t>(distances[v] < infinity ? distances[v] : 0);
  for (int shift = 0; bits >> shift != 0; shift += digit) {
    auto const digit_of = [&](Tight const& tight) {
      return keys_[tight.from] >> shift & ((1U << digit) - 1);
    };
    std::array<int, 1U << digit> place{};
    for (Tight const& tight : std::span(tight_).first(count)) ++place[digit_of(tight)];
    std::exclusive_scan(place.begin(),
                        place.begin() + std::min<std::ptrdiff_t>(place.size(), (bits >> shift) + 1),
                        place.begin(), 0);
    for (Tight const& tight : std::span(tight_).first(count)) sorted_[place[digit_of(tight)]++] = tight;
    tight_.swap(sorted_);
  }
}

void Shares::add_shares(int source, std::span<Tight const> arcs) {
  int const start = network_.wiring.start[source];
  // The numbers of paths across a large grid pass the range of a double.
  if (!add_shares(start, arcs, narrow_)) add_shares(start, arcs, wide_);
}

/// Every arc into a vertex comes before those that leave it.
template <class Real>
bool Shares::add_shares(int start, std::span<Tight const> arcs, std::vector<Counts<Real>>& counts) {
  constexpr Real most = std::numeric_limits<Real>::max() / 0x1p64;
  counts.resize(network_.pattern().size());
  for (Tight const& tight : arcs) counts[tight.to].paths = 0;
  counts[start] = {1, 0};
  for (Tight const& tight : arcs) counts[tight.to].paths += counts[tight.from].paths;
  for (Tight const& tight : arcs) {
    Counts<Real>& own = counts[tight.to];
    if (own.paths > most) {
      if (std::is_same_v<Real, double>) return false;
      throw no_answer("semielim: the numbers of shortest paths pass the range of extended precision");
    }
    own.onward = 1 / own.paths;
  }
  for (auto tight = arcs.rbegin(); tight != arcs.rend(); ++tight) {
    Real const onward = counts[tight->to].onward;
    counts[tight->from].onward += onward;
    auto const share = static_cast<double>(counts[tight->from].paths * onward);
    if (of_arcs_ || tight->from != start) sums[of_arcs_ ? tight->arc : tight->from] += share;
  }
  return true;
}

}  // namespace semielim::detail::paths
