#include "survey.hpp"

#include <algorithm>

namespace semielim::detail::paths {

Survey survey(Costs const& costs, Components const& components, bool symmetric) {
  Pattern const& pattern = *costs.pattern;
  std::vector<double> inner;
  if (!components.successors.items.empty()) {
    inner.assign(costs.of_arcs.begin(), costs.of_arcs.end());
    for_each_arc(pattern, [&](int u, int v, int a) {
      if (components.of[u] != components.of[v]) inner[a] = infinity;
    });
  }
  std::vector<int> hubs(components.size());
  for (int c = 0; c < components.size(); ++c)
    hubs[c] = std::ranges::max(components.members[c], {}, [&](int v) { return pattern[v].size(); });

  Survey found;
  std::vector<double> across(components.size());
  auto const add_depth = [&](Tree const& tree) {
    std::vector<int> hops(pattern.size());
    for (int const v : tree.order()) {
      hops[v] = tree.last[v].from < 0 ? 0 : hops[tree.last[v].from] + 1;
      found.depth = std::max(found.depth, hops[v]);
    }
  };
  auto const add_radii = [&](Pattern const& arcs, std::span<double const> arc_costs, double times) {
    Tree tree({&arcs, arc_costs, costs.algebra, costs.uniform});
    tree.grow(hubs);
    add_depth(tree);
    std::vector<int> farthest(components.size());
    for (int const v : tree.order()) farthest[components.of[v]] = v;
    for (int c = 0; c < components.size(); ++c) across[c] += times * tree.label[farthest[c]];
    if (&arcs != &pattern || costs.uniform) return;
    // A hub may reach everything by heavy arcs that no other best path takes.
    tree.grow(farthest);
    add_depth(tree);
  };
  auto const within = inner.empty() ? costs.of_arcs : std::span<double const>(inner);
  add_radii(pattern, within, symmetric ? 2 : 1);
  if (costs.algebra != Algebra::sum) return found;
  if (!symmetric) {
    Turned const turned(pattern, within);
    add_radii(turned.pattern, turned.values, 1);
  }

  found.bound = bound_through(components, across, ListedArcs(pattern, costs.of_arcs),
                              [](int /*u*/, int /*v*/, double cost) { return cost; });
  return found;
}

}  // namespace semielim::detail::paths
