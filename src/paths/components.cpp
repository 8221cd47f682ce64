#include "components.hpp"

#include <algorithm>
#include <limits>

namespace semielim::detail::paths {

Components::Components(Pattern const& pattern) : Components(ListedArcs(pattern)) { link(pattern); }

// Tarjan's algorithm, with its own stack.
Components::Components(Arcs const& arcs) : of(arcs.vertices()) {
  constexpr int finished = std::numeric_limits<int>::max();
  struct Visit {
    int vertex;
    int arc;
    int place;
  };
  std::vector<int> low(of.size(), -1);  // The lowest place in `open` that a vertex is known to reach.
  std::vector<int> open;
  std::vector<Visit> visits;
  std::vector<int> closed;
  int count = 0;
  auto const enter = [&](int v) {
    low[v] = static_cast<int>(open.size());
    visits.push_back({v, 0, low[v]});
    open.push_back(v);
  };
  for (int root = 0; root < arcs.vertices(); ++root) {
    if (low[root] < 0) enter(root);
    while (!visits.empty()) {
      auto [v, arc, place] = visits.back();
      auto const to = arcs.leaving(v).to;
      auto const end = static_cast<int>(to.size());
      int lowest = low[v];
      for (; arc < end && low[to[arc]] >= 0; ++arc) lowest = std::min(lowest, low[to[arc]]);
      low[v] = lowest;
      if (arc < end) {
        visits.back().arc = arc;
        enter(to[arc]);
        continue;
      }
      visits.pop_back();
      if (lowest != place) continue;
      for (; std::ssize(open) > place; open.pop_back()) {
        low[open.back()] = finished;
        of[open.back()] = count;
        closed.push_back(open.back());
      }
      ++count;
    }
  }

  for (int& component : of) component = count - 1 - component;
  members = grouped<int>(count, [&](auto const& put) {
    for (auto v = closed.rbegin(); v != closed.rend(); ++v) put(of[*v], *v);
  });
}

void Components::link(Pattern const& pattern) {
  int const count = size();
  std::vector<int> listed_for(count, -1);
  for (int c = 0; c < count; successors.close(), ++c) {
    listed_for[c] = c;
    for (int const v : count > 1 ? members[c] : std::span<int const>()) {
      for (int const w : pattern[v]) {
        if (std::exchange(listed_for[of[w]], c) != c) successors.items.push_back(of[w]);
      }
    }
  }
}

void Components::spread(std::span<int const> starts, std::span<std::uint64_t> words) const {
  std::ranges::fill(words, 0);
  for (int k = 0; int const start : starts) words[of[start]] |= std::uint64_t{1} << k++;
  for (int c = 0; c < size(); ++c) {
    if (words[c] == 0) continue;
    for (int const next : successors[c]) words[next] |= words[c];
  }
}

double Components::joined_share() const {
  std::vector<int> leader(size());
  std::iota(leader.begin(), leader.end(), 0);
  auto const find = [&](int c) {
    while (leader[c] != c) c = leader[c] = leader[leader[c]];
    return c;
  };
  for_each_arc(successors, [&](int c, int next, int) { leader[find(c)] = find(next); });
  std::vector<double> shares(size());
  for (int c = 0; c < size(); ++c)
    shares[find(c)] += static_cast<double>(members[c].size()) / static_cast<double>(of.size());
  return std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
}

Turned::Turned(Pattern const& given, std::span<double const> given_values) {
  auto arcs = grouped<std::pair<int, int>>(given.size(), [&](auto const& put) {
    for_each_arc(given, [&](int u, int v, int a) { put(v, {u, a}); });
  });
  pattern = {std::move(arcs.first), std::vector<int>(arcs.items.size())};
  values.resize(arcs.items.size());
  for (std::size_t a = 0; a < values.size(); ++a) {
    pattern.items[a] = arcs.items[a].first;
    values[a] = given_values[arcs.items[a].second];
  }
}

}  // namespace semielim::detail::paths
