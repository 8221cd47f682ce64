#pragma once

// Substitution on any back end. The positions that do not wait for each other form a level, and one launch
// updates a level for all the sources.

#include <semielim/core/pages.hpp>
#include <semielim/core/threads.hpp>
#include <semielim/core/transfers.hpp>
#include <semielim/sparse/factor.hpp>

namespace semielim::detail::sparse {

template <class T, class Exec>
using Array = Kokkos::View<T*, typename Exec::memory_space>;

template <class Exec, class T>
Array<T, Exec> uploaded(Exec const& exec, std::span<T const> values) {
  auto array = uninitialised<Array<T, Exec>>("semielim::sparse::array", values.size());
  upload(exec, values.data(), array);
  return array;
}

template <class Exec, class T>
Array<T, Exec> uploaded(Exec const& exec, std::vector<T> const& values) {
  return uploaded(exec, std::span<T const>(values));
}

/// Calls visit(i, j) for every i < rows and j < columns, with neighbouring threads on neighbouring rows.
template <class Exec, class Visit>
void for_each_place(Exec const& exec, char const* label, Index rows, Index columns, Visit const& visit) {
  if (rows == 0) return;
  // A device divides 32-bit numbers much faster.
  auto const height = static_cast<unsigned>(rows);
  Index const width = larger(1, Limits<int>::top / rows);
  for (Index first = 0; first < columns; first += width) {
    for_each_item(
        exec, label, rows * smaller(width, columns - first), KOKKOS_LAMBDA(Index item) {
          visit(static_cast<unsigned>(item) % height, first + static_cast<unsigned>(item) / height);
        });
  }
}

/// x(v) ← (x(v) ⊕ the sum over v's links of x(other) ⊗ weight) ⊗ scale, in an order that the links allow.
template <class S, class Exec>
class Schedule {
 public:
  using T = Value<S>;

  struct Step {
    int vertex;
    int first;
    int end;
    T scale;
  };

  /// Position k's links are links[k], or those of the last but k if `descends`.
  Schedule(Exec const& exec, Factor<S> const& factor, Lists<Link<T>> links, bool descends) {
    auto const& vertex = factor.structure->vertex;
    auto const position = [&](int turn) { return descends ? links.size() - 1 - turn : turn; };
    std::vector<int> level(links.size());
    int levels = 0;
    for (int turn = 0; turn < links.size(); ++turn) {
      int& own = level[position(turn)];
      auto const own_links = links.items.begin() + links.first[turn];
      std::sort(own_links, own_links + links[turn].size(),
                [&](Link<T> const& a, Link<T> const& b) { return level[a.other] < level[b.other]; });
      if (!links[turn].empty()) own = level[links[turn].back().other] + 1;
      levels = std::max(levels, own + 1);
    }
    auto steps = grouped<Step>(levels, [&](auto const& put) {
      for (int turn = 0; turn < links.size(); ++turn) {
        int const k = position(turn);
        // One thread would take long over a long list, so its runs are added at earlier levels, once they are
        // ready.
        int first = links.first[turn];
        for (int early = 0; first + tuning::device_run < links.first[turn + 1]; first += tuning::device_run) {
          early = std::max(early, level[links.items[first + tuning::device_run - 1].other]) + 1;
          if (early >= level[k]) break;
          put(early, {vertex[k], first, first + tuning::device_run, S::one()});
        }
        put(level[k], {vertex[k], first, links.first[turn + 1], descends ? T(S::one()) : factor.loops[k]});
      }
    });
    for (Link<T>& link : links.items) link.other = vertex[link.other];
    first_ = std::move(steps.first);
    steps_ = uploaded(exec, steps.items);
    links_ = uploaded(exec, links.items);
  }

  void run(Exec const& exec, MatrixRef<T> X) const {
    Link<T> const* const links = links_.data();
    for (std::size_t level = 0; level + 1 < first_.size(); ++level) {
      Step const* const steps = steps_.data() + first_[level];
      for_each_place(
          exec, "semielim::sparse::level", X.rows, first_[level + 1] - first_[level],
          KOKKOS_LAMBDA(Index source, Index s) {
            Step const step = steps[s];
            T sum = X(source, step.vertex);
            for (int l = step.first; l < step.end; ++l)
              sum = update<S>(sum, X(source, links[l].other), links[l].weight);
            X(source, step.vertex) = update<S>(S::zero(), sum, step.scale);
          });
    }
  }

 private:
  std::vector<int> first_;
  Array<Step, Exec> steps_;
  Array<Link<T>, Exec> links_;
};

/// A factor in the memory of `Exec`.
template <class S, class Exec>
class LevelledFactor {
 public:
  using T = Value<S>;

  LevelledFactor(Exec const& exec, Factor<S> const& factor)
      : up_(exec, factor, columns_of_U(factor), false), down_(exec, factor, factor.down, true) {}

  /// X(k, v) ← A*(starts[k], v). Both are in the memory of `exec`.
  void solve(Exec const& exec, int const* starts, MatrixRef<T> X) const {
    for_each_place(
        exec, "semielim::sparse::start", X.rows, X.columns,
        KOKKOS_LAMBDA(Index k, Index v) { X(k, v) = starts[k] == v ? S::one() : S::zero(); });
    up_.run(exec, X);
    down_.run(exec, X);
  }

 private:
  static Lists<Link<T>> columns_of_U(Factor<S> const& factor) {
    return grouped<Link<T>>(factor.size(), [&](auto const& put) {
      for (int k = 0; k < factor.size(); ++k) {
        for (Link<T> const& link : factor.leaving(k)) put(link.other, {k, link.weight});
      }
    });
  }

  Schedule<S, Exec> up_;
  Schedule<S, Exec> down_;
};

}  // namespace semielim::detail::sparse
