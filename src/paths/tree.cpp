#include "tree.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace semielim::detail::paths {
namespace {

/// A heap with four children to a node, whose entries can be improved. The places after its end hold ∞, so
/// that choosing a child takes no branch.
template <class Entry, class Before>
class Heap {
 public:
  Heap(Entry* entries, int* place, Before before) : entries_(entries), place_(place), before_(before) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }

  void offer(Entry entry, bool is_new) {
    int at = is_new ? size_++ : place_[entry.vertex];
    for (; at > 0 && before_(entry, entries_[(at - 1) / 4]); at = (at - 1) / 4)
      put(at, entries_[(at - 1) / 4]);
    put(at, entry);
  }

  Entry pop() {
    Entry const top = entries_[0];
    Entry const moved = entries_[--size_];
    entries_[size_].label = infinity;
    if (size_ == 0) return top;
    int at = 0;
    for (int child = 1; child < size_; child = 4 * at + 1) {
      int const left = child + int{before_(entries_[child + 1], entries_[child])};
      int const right = child + 2 + int{before_(entries_[child + 3], entries_[child + 2])};
      int const best = left + (right - left) * int{before_(entries_[right], entries_[left])};
      if (!before_(entries_[best], moved)) break;
      put(at, entries_[best]);
      at = best;
    }
    put(at, moved);
    return top;
  }

 private:
  void put(int at, Entry entry) {
    entries_[at] = entry;
    place_[entry.vertex] = at;
  }

  Entry* entries_;
  int* place_;
  Before before_;
  int size_ = 0;
};

}  // namespace

Tree::Tree(Costs const& costs)
    : label(costs.pattern->size(), infinity),
      tie(label.size()),
      last(label.size()),
      rank(label.size(), -1),
      costs_(costs),
      order_(label.size()),
      heap_(label.size() + 4, {infinity, 0}),
      place_(label.size()) {}

void Tree::grow(std::span<int const> roots, int stop) {
  if (stopped_) *this = Tree(costs_);
  if (!costs_.signed_weights.empty()) stop = -1;
  for (int const v : order()) {
    label[v] = infinity;
    rank[v] = -1;
  }
  settled_ = 0;
  if (costs_.uniform && costs_.ties.empty()) {
    grow_by_queue(roots);
  } else {
    with_extension(costs_.algebra, [&](double start, auto extend) {
      if (!costs_.ties.empty()) return grow_by_heap<Ties::by_sums>(roots, stop, start, extend);
      costs_.in_turn ? grow_by_heap<Ties::in_turn>(roots, stop, start, extend)
                     : grow_by_heap<Ties::any>(roots, stop, start, extend);
    });
  }
  stopped_ = stop >= 0;
  if (!costs_.signed_weights.empty()) correct();
}

/// Costs are rounded at the size of the potentials, which may be far above that of the paths.
void Tree::correct() {
  sum_along(costs_.signed_weights, label);
  if (!correct_labels(ListedArcs(*costs_.pattern, costs_.signed_weights), order(), label, last)) return;
  auto const children = grouped<int>(costs_.pattern->size() + 1, [&](auto const& put) {
    for (int const v : order()) put(last[v].from + 1, v);
  });
  settled_ = 0;
  for (std::size_t next = 0; next <= settled_; ++next) {
    for (int const v : children[next == 0 ? 0 : order_[next - 1] + 1]) {
      rank[v] = static_cast<int>(settled_);
      order_[settled_++] = v;
    }
  }
  sum_along(costs_.signed_weights, label);
  if (!costs_.ties.empty()) sum_along(costs_.ties, tie);
}

bool correct_labels(Arcs const& arcs, std::span<int const> order, std::span<double> label,
                    std::span<Tree::Step> last) {
  auto const leads_through = [&](int u, int v) {
    while (u >= 0 && u != v) u = last[u].from;
    return u == v;
  };
  std::queue<int> waiting;
  auto const relax = [&](int u) {
    Leaving const out = arcs.leaving(u);
    for (int a = 0; a < std::ssize(out.to); ++a) {
      int const v = out.to[a];
      // No cycle is negative, so one that seems to be has been rounded.
      if (!surely_shortens(label[u], out.weights[a], label[v]) || leads_through(u, v)) continue;
      label[v] = label[u] + out.weights[a];
      last[v] = {u, out.first + a};
      waiting.push(v);
    }
  };
  for (int const u : order) relax(u);
  bool const changed = !waiting.empty();
  for (; !waiting.empty(); waiting.pop()) relax(waiting.front());
  return changed;
}

void Tree::grow_by_queue(std::span<int const> roots) {
  int const* const first = costs_.pattern->first.data();
  int const* const to = costs_.pattern->items.data();
  auto const settle = [&](int v, double distance, Step step) {
    label[v] = distance;
    last[v] = step;
    rank[v] = static_cast<int>(settled_);
    order_[settled_++] = v;
  };
  for (int const root : roots) settle(root, 0, {-1, -1});
  for (std::size_t next = 0; next < settled_; ++next) {
    int const u = order_[next];
    for (int a = first[u], end = first[u + 1]; a < end; ++a) {
      if (rank[to[a]] < 0 && costs_.of_arcs[a] != infinity) settle(to[a], label[u] + 1, {u, a});
    }
  }
}

template <Tree::Ties ties, class Extend>
void Tree::grow_by_heap(std::span<int const> roots, int stop, double start, Extend extend) {
  int const* const first = costs_.pattern->first.data();
  int const* const to = costs_.pattern->items.data();
  double const* const cost = costs_.of_arcs.data();
  double* const labels = label.data();
  auto const before = [&](Entry const& a, Entry const& b) {
    if constexpr (ties != Ties::any) {
      if (a.label == b.label) return a.label != infinity && tie[a.vertex] < tie[b.vertex];
    }
    return a.label < b.label;
  };
  Heap heap(heap_.data(), place_.data(), before);
  [[maybe_unused]] double offers = 0;
  for (int const root : roots) {
    tie[root] = 0;
    last[root] = {-1, -1};
    heap.offer({labels[root] = start, root}, true);
  }
  while (!heap.empty()) {
    auto const [own, u] = heap.pop();
    rank[u] = static_cast<int>(settled_);
    order_[settled_++] = u;
    if (u == stop) return;
    for (int a = first[u], end = first[u + 1]; a < end; ++a) {
      int const v = to[a];
      double const further = extend(own, cost[a]);
      if constexpr (ties == Ties::by_sums) {
        if (further > labels[v] || further == infinity || rank[v] >= 0) continue;
        if (further == labels[v] && tie[u] + costs_.ties[a] >= tie[v]) continue;
        tie[v] = tie[u] + costs_.ties[a];
      } else if (further >= labels[v]) {
        continue;
      }
      if constexpr (ties == Ties::in_turn) tie[v] = ++offers;
      last[v] = {u, a};
      heap.offer({further, v}, std::exchange(labels[v], further) == infinity);
    }
  }
}

void Tree::sum_along(std::span<double const> values, std::vector<double>& sums) const {
  for (int const v : order()) sums[v] = last[v].from < 0 ? 0 : sums[last[v].from] + values[last[v].arc];
}

}  // namespace semielim::detail::paths
