#include "potentials.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace semielim::detail::paths {
namespace {

class BellmanFord {
 public:
  BellmanFord(Arcs const& arcs, Components const& components, bool rounds)
      : potential(arcs.vertices()),
        arcs_(arcs),
        components_(components),
        slack_(rounds ? 4 * std::numeric_limits<long double>::epsilon() : 0),
        last_(arcs.vertices()),
        is_settled_(arcs.vertices()),
        walk_of_(arcs.vertices()) {}

  /// Within one component, from potentials of 0, so that the rest of the graph adds no rounding.
  Cycle settle(int component) {
    auto const members = components_.members[component];
    // Passes go back and forth, so that a chain is settled whichever way it runs.
    for (bool changed = true, forwards = true; changed; forwards = !forwards) {
      changed = false;
      for (std::size_t k = 0; k < members.size(); ++k) {
        int const u = members[forwards ? k : members.size() - 1 - k];
        if (std::exchange(is_settled_[u], 1) == 0) changed |= relax(u);
      }
      if (Cycle cycle = cycle_among(members); !cycle.vertices.empty()) return cycle;
    }
    return {};
  }

  std::vector<long double> potential;

 private:
  /// Of the best path found to a vertex. Every cycle among these arcs is negative.
  struct LastArc {
    int from = -1;
    double weight = 0;
  };

  bool relax(int u) {
    bool changed = false;
    Leaving const out = arcs_.leaving(u);
    for (std::size_t a = 0; a < out.to.size(); ++a) {
      int const v = out.to[a];
      if (components_.of[v] != components_.of[u]) continue;
      long double const sum = potential[u] + out.weights[a];
      long double const doubt = slack_ * (std::abs(potential[u]) + std::abs(out.weights[a]));
      if (sum + doubt >= potential[v]) continue;
      potential[v] = sum;
      last_[v] = {u, out.weights[a]};
      is_settled_[v] = 0;
      changed = true;
    }
    return changed;
  }

  Cycle cycle_among(std::span<int const> members) {
    for (int const v : members) walk_of_[v] = -1;
    for (int const walk : members) {
      int v = walk;
      for (; walk_of_[v] < 0 && last_[v].from >= 0; v = last_[v].from) walk_of_[v] = walk;
      if (walk_of_[v] == walk) return cycle_through(v);
    }
    return {};
  }

  [[nodiscard]] Cycle cycle_through(int start) const {
    Cycle cycle;
    long double length = 0;
    for (int v = start; cycle.vertices.empty() || v != start; v = last_[v].from) {
      cycle.vertices.push_back(v);
      length += last_[v].weight;
      cycle.magnitude += std::abs(last_[v].weight);
    }
    std::ranges::reverse(cycle.vertices);
    std::rotate(cycle.vertices.begin(), std::ranges::min_element(cycle.vertices), cycle.vertices.end());
    cycle.length = static_cast<double>(length);
    return cycle;
  }

  Arcs const& arcs_;
  Components const& components_;
  long double slack_;
  std::vector<LastArc> last_;
  std::vector<char> is_settled_;
  std::vector<int> walk_of_;
};

}  // namespace

Potentials find_potentials(Arcs const& arcs, Components const& components, bool rounds) {
  BellmanFord search(arcs, components, rounds);
  for (int c = 0; c < components.size(); ++c) {
    if (Cycle cycle = search.settle(c); !cycle.vertices.empty()) return {{}, cycle};
  }
  // Each component is then lowered as a whole, by as much as the arcs into it need.
  std::vector<long double> shift(components.size());
  for (int c = 0; c < components.size(); ++c) {
    for (int const u : components.members[c]) {
      search.potential[u] += shift[c];
      if (c + 1 == components.size()) continue;
      Leaving const out = arcs.leaving(u);
      for (std::size_t a = 0; a < out.to.size(); ++a) {
        int const v = out.to[a];
        if (components.of[v] == c) continue;
        long double& other = shift[components.of[v]];
        other = std::min(other, search.potential[u] + out.weights[a] - search.potential[v]);
      }
    }
  }
  return {std::move(search.potential), {}};
}

}  // namespace semielim::detail::paths
