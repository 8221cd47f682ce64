#pragma once

// Where the arcs of a graph lie, without their weights.

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <semielim/sparse/graph.hpp>

namespace semielim::detail::sparse {

/// A list for each of a run of keys.
template <class Item>
struct Lists {
  std::vector<int> first{0};
  std::vector<Item> items{};

  int size() const { return static_cast<int>(first.size()) - 1; }
  std::span<Item const> operator[](int key) const {
    return {items.data() + first[key], items.data() + first[key + 1]};
  }
  /// Ends the last list, and starts the next.
  void close() { first.push_back(static_cast<int>(items.size())); }

  bool operator==(Lists const&) const = default;
};

/// Sorts by counting. each(put) is called twice, and calls put(key, item) for every item in the same order.
template <class Item, class Each>
Lists<Item> grouped(int keys, Each const& each) {
  Lists<Item> lists{std::vector<int>(static_cast<std::size_t>(keys) + 2)};
  each([&](int key, Item const&) { ++lists.first[static_cast<std::size_t>(key) + 2]; });
  std::partial_sum(lists.first.begin(), lists.first.end(), lists.first.begin());
  lists.items.resize(lists.first.back());
  each([&](int key, Item const& item) { lists.items[lists.first[key + 1]++] = item; });
  lists.first.pop_back();
  return lists;
}

/// The vertices that each vertex has an arc to. An arc's number is its place in `items`.
using Pattern = Lists<int>;

/// Calls visit(from, to, arc) for every arc.
template <class Visit>
void for_each_arc(Pattern const& pattern, Visit const& visit) {
  for (int v = 0; v < pattern.size(); ++v) {
    for (int a = pattern.first[v], end = pattern.first[v + 1]; a < end; ++a) visit(v, pattern.items[a], a);
  }
}

inline constexpr std::size_t most_vertices = std::numeric_limits<int>::max() / 2;
inline constexpr std::size_t most_arcs = most_vertices;

inline void require_vertex(int vertex, int vertices, char const* role) {
  if (vertex >= 0 && vertex < vertices) return;
  throw std::invalid_argument("semielim: " + std::string(role) + " is vertex " + std::to_string(vertex) +
                              ", but the graph has " + std::to_string(vertices) + ", counted from 0");
}

/// A graph as a directed pattern without parallel arcs. An uncrossable vertex keeps the arcs that reach it,
/// and those that leave it go to a copy after the graph's own vertices.
struct Wiring {
  Pattern pattern;
  std::vector<int> start;  ///< where the paths from each vertex begin
  Lists<int> origins;      ///< for each arc of the pattern, the graph's arcs that it stands for
};

/// Leaves out the arcs that fail `present`. Throws std::invalid_argument.
template <class T, class Present>
Wiring wire(graph<T> const& given, Present const& present) {
  int const n = given.vertices;
  if (n < 0 || std::cmp_greater(n, most_vertices) || given.arcs.size() > most_arcs)
    throw std::invalid_argument("semielim: a graph has from 0 to 2^30 - 1 vertices, and as many arcs");
  Wiring wiring{{}, std::vector<int>(n), {}};
  std::iota(wiring.start.begin(), wiring.start.end(), 0);
  int all = n;
  for (int const v : given.uncrossable) {
    require_vertex(v, n, "an uncrossable one");
    if (wiring.start[v] == v) wiring.start[v] = all++;
  }
  for (arc<T> const& a : given.arcs) {
    require_vertex(a.from, n, "the start of an arc");
    require_vertex(a.to, n, "the end of an arc");
  }

  auto leaving = grouped<std::pair<int, int>>(all, [&](auto const& put) {
    for (int index = 0; arc<T> const& a : given.arcs) {
      if (present(a)) {
        put(wiring.start[a.from], {a.to, index});
        if (!given.directed && a.from != a.to) put(wiring.start[a.to], {a.from, index});
      }
      ++index;
    }
  });
  wiring.pattern.items.reserve(leaving.items.size());
  wiring.origins.items.reserve(leaving.items.size());
  wiring.origins.first.reserve(leaving.items.size() + 1);
  for (int v = 0; v < all; ++v) {
    auto const begin = leaving.items.begin() + leaving.first[v];
    auto const end = leaving.items.begin() + leaving.first[v + 1];
    if (!std::is_sorted(begin, end)) std::sort(begin, end);
    for (auto a = begin; a != end; ++a) {
      wiring.origins.items.push_back(a->second);
      if (a + 1 != end && a[1].first == a->first) continue;
      wiring.origins.close();
      wiring.pattern.items.push_back(a->first);
    }
    wiring.pattern.close();
  }
  return wiring;
}

}  // namespace semielim::detail::sparse
