#include <amd.h>

#include <array>
#include <new>

#include <semielim/sparse/structure.hpp>
#include <semielim/sparse/tuning.hpp>

namespace semielim::detail::sparse {
namespace {

std::vector<int> inverse(std::vector<int> const& permutation) {
  std::vector<int> result(permutation.size());
  for (int k = 0; int const image : permutation) result[image] = k++;
  return result;
}

/// For each position, its neighbours on one side of it, whichever way the arcs go.
Lists<int> neighbours(Pattern const& pattern, std::vector<int> const& position, bool later) {
  return grouped<int>(pattern.size(), [&](auto const& put) {
    for_each_arc(pattern, [&](int u, int v, int) {
      auto const [low, high] = std::minmax(position[u], position[v]);
      if (low != high) put(later ? low : high, later ? high : low);
    });
  });
}

/// Liu's algorithm, with path compression.
std::vector<int> elimination_tree(Lists<int> const& earlier) {
  std::vector<int> parent(earlier.size(), -1);
  std::vector<int> ancestor(earlier.size(), -1);
  for (int k = 0; k < earlier.size(); ++k) {
    for (int i : earlier[k]) {
      while (i != k && ancestor[i] >= 0) i = std::exchange(ancestor[i], k);
      if (i != k) parent[i] = ancestor[i] = k;
    }
  }
  return parent;
}

/// The place of each node in a postorder that keeps the order of siblings.
std::vector<int> postorder(std::vector<int> const& parent) {
  auto const n = static_cast<int>(parent.size());
  std::vector<int> size(n, 1);
  for (int k = 0; k < n; ++k) {
    if (parent[k] >= 0) size[parent[k]] += size[k];
  }
  std::vector<int> place(n);
  std::vector<int> free_below(n);
  for (int k = n - 1, roots_end = n; k >= 0; --k) {
    int& end = parent[k] < 0 ? roots_end : free_below[parent[k]];
    free_below[k] = place[k] = end - 1;
    end -= size[k];
  }
  return place;
}

/// A position joins the front of its last child, if that pads it with few zeros.
void find_fronts(Structure& s, Lists<int> const& later) {
  std::vector<int> mark(later.size(), -1);
  std::vector<int> waiting;  // Closed fronts whose parents are still to come.
  std::vector<int> rows;     // Of the open front.
  std::vector<int> touched;
  std::ptrdiff_t padding = 0;
  auto const close = [&](int end) {
    Front& front = s.fronts.back();
    std::erase_if(rows, [&](int row) { return row < end; });
    std::ranges::sort(rows);
    front.pivots = end - front.first;
    front.size = front.pivots + static_cast<int>(rows.size());
    s.border.items.insert(s.border.items.end(), rows.begin(), rows.end());
    s.border.close();
  };
  auto const add_touched = [&](int first) {
    for (int const row : touched) {
      if (std::exchange(mark[row], first) != first) rows.push_back(row);
    }
  };

  for (int k = 0; k < later.size(); ++k) {
    touched.assign(later[k].begin(), later[k].end());
    for (; !waiting.empty() && s.border[waiting.back()].front() == k; waiting.pop_back())
      touched.insert(touched.end(), s.border[waiting.back()].begin(), s.border[waiting.back()].end());
    bool const follows_child = k > 0 && s.parent[k - 1] == k;
    if (follows_child) {
      int const first = s.fronts.back().first;
      auto const before = std::ssize(rows);
      add_touched(first);
      padding += (std::ssize(rows) - before) * (k - first);
      if (padding <= tuning::front_padding + before * (k - first) / tuning::front_padding) continue;
      touched = rows;
      rows.resize(before);
    }
    if (k > 0) close(k);
    if (!follows_child && !rows.empty()) waiting.push_back(s.border.size() - 1);
    s.fronts.push_back({k, 0, 0});
    rows.clear();
    padding = 0;
    std::erase_if(touched, [&](int row) { return row <= k; });
    add_touched(k);
  }
  if (!s.fronts.empty()) close(later.size());
}

void link_fronts(Structure& s, Pattern const& pattern) {
  auto const count = static_cast<int>(s.fronts.size());
  std::vector<int> front_of(pattern.size());
  for (int f = 0; f < count; ++f) std::fill_n(front_of.begin() + s.fronts[f].first, s.fronts[f].pivots, f);
  s.children = grouped<int>(count, [&](auto const& put) {
    for (int f = 0; f < count; ++f) {
      if (!s.border[f].empty()) put(front_of[s.border[f].front()], f);
    }
  });
  s.arcs = grouped<Placed>(count, [&](auto const& put) {
    for_each_arc(pattern, [&](int u, int v, int a) {
      put(front_of[std::min(s.position[u], s.position[v])], {a, s.position[u], s.position[v]});
    });
  });

  // Positions become rows of the front.
  s.in_parent = s.border;
  std::vector<int> row_of(pattern.size());
  for (int f = 0; f < count; ++f) {
    int row = 0;
    for (; row < s.fronts[f].pivots; ++row) row_of[s.fronts[f].first + row] = row;
    for (int const k : s.border[f]) row_of[k] = row++;
    for (int a = s.arcs.first[f]; a < s.arcs.first[f + 1]; ++a) {
      Placed& placed = s.arcs.items[a];
      placed = {placed.arc, row_of[placed.row], row_of[placed.column]};
    }
    for (int const child : s.children[f]) {
      for (int b = s.border.first[child]; b < s.border.first[child + 1]; ++b)
        s.in_parent.items[b] = row_of[s.border.items[b]];
    }
  }
}

}  // namespace

Ordering order(Pattern const& pattern) {
  Ordering ordering{std::vector<int>(pattern.size())};
  std::iota(ordering.vertices.begin(), ordering.vertices.end(), 0);
  if (pattern.items.empty()) return ordering;
  std::array<double, AMD_INFO> info{};
  if (amd_order(pattern.size(), pattern.first.data(), pattern.items.data(), ordering.vertices.data(), nullptr,
                info.data()) < AMD_OK)
    throw std::bad_alloc();
  ordering.entries = info[AMD_LNZ];
  ordering.updates = info[AMD_NMULTSUBS_LU];
  ordering.widest = info[AMD_DMAX];
  return ordering;
}

Structure::Structure(Pattern const& pattern, Ordering const& ordering)
    : entries(ordering.entries), updates(ordering.updates) {
  if (entries > most_arcs) throw std::length_error("semielim: the sparse factor would pass 2^30 entries");
  int const n = pattern.size();
  position = inverse(ordering.vertices);
  std::vector<int> const tree = elimination_tree(neighbours(pattern, position, false));
  std::vector<int> const place = postorder(tree);
  for (int& k : position) k = place[k];
  vertex = inverse(position);
  parent.resize(n);
  for (int k = 0; k < n; ++k) parent[place[k]] = tree[k] < 0 ? -1 : place[tree[k]];
  depth.resize(n);
  for (int k = n - 1; k >= 0; --k) {
    depth[k] = parent[k] < 0 ? 0 : depth[parent[k]] + 1;
    height = std::max(height, depth[k] + 1);
  }
  find_fronts(*this, neighbours(pattern, position, true));
  link_fronts(*this, pattern);
}

}  // namespace semielim::detail::sparse
