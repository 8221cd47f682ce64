#include "second_column.hpp"

#include <algorithm>
#include <cmath>

#include "trees.hpp"

namespace semielim::detail::paths {

SecondColumn::SecondColumn(Place const& place, Network const& network, path_options const& options)
    : place_(place.on_host()), network_(network) {
  Pattern const& pattern = network.pattern();
  if (network.algebra != Algebra::sum || !network.exact || !network.second_unit ||
      std::ranges::min(network.second) < 0)
    return;
  // A path leaves each vertex at most once.
  std::vector<double> heaviest(pattern.size());
  for_each_arc(pattern, [&](int u, int, int a) { heaviest[u] = std::max(heaviest[u], network.second[a]); });
  for (double const most = std::accumulate(heaviest.begin(), heaviest.end(), 0.0); radix_ <= most;)
    radix_ *= 2;
  if ((network.bound + 1) * radix_ >= largest_exact) return;

  graph<> both{pattern.size()};
  for_each_arc(pattern, [&](int u, int v, int a) {
    if (network.weights[a] <= network.bound)
      both.arcs.push_back({u, v, network.weights[a] * radix_ + network.second[a]});
  });
  packed_.emplace(place_, both,
                  path_options{Goal::shortest, Method::automatic, options.expected_sources, options.memory});
}

void SecondColumn::run(Query const& query) const {
  DecimalUnit const unit = network_.second_unit.value_or(DecimalUnit());
  auto const values = query.values;
  auto const write_row = [&](Index i, auto const& units_at) {
    for (Index j = 0; j < values.columns; ++j)
      values(i, j) = query.targets[j] == query.sources[i] ? 0 : unit.length(units_at(j));
  };
  if (!packed_) {
    return for_each_tree(place_.threads(), network_, query.sources, [&](Index i, Tree const& tree) {
      write_row(i, [&](Index j) {
        return tree.reaches(query.targets[j]) ? tree.tie[query.targets[j]] : not_a_number;
      });
    });
  }
  std::vector<int> starts;
  for (int const source : query.sources) starts.push_back(network_.wiring.start[source]);
  packed_->table({starts, std::vector(query.targets.begin(), query.targets.end())}, values, {});
  std::atomic<Index> next = 0;
  auto const mask = static_cast<std::int64_t>(radix_) - 1;
  place_.threads().run(place_.threads().count(), [&] {
    for (Index i = 0; (i = next++) < values.rows;) {
      write_row(i, [&](Index j) {
        return std::isinf(values(i, j)) ? not_a_number
                                        : static_cast<double>(static_cast<std::int64_t>(values(i, j)) & mask);
      });
    }
  });
}

}  // namespace semielim::detail::paths
