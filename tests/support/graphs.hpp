#pragma once

#include <array>
#include <vector>

#include <semielim/semielim.hpp>

#include "support/placed.hpp"

namespace semielim::test {

template <class T>
struct Arc {
  int from;
  int to;
  T weight;
};

template <class T>
struct Closure {
  Dense<T> D;
  int info;
};

/// Distances between the indices of a small graph's vertices: within a leaf, across leaves, across blocks.
inline constexpr std::array spreads{1, 20, 70, 270};

/// The closure of a graph on n vertices, computed with vertex v at index v · spread among isolated ones.
template <class S, class T = typename S::value_type>
Closure<T> closure_of(int n, std::vector<Arc<typename S::value_type>> const& arcs, int spread = 1) {
  int const size = (n - 1) * spread + 1;
  Dense<T> A(size, size, S::zero());
  for (Arc<T> const& arc : arcs) {
    T& entry = A(arc.from * spread, arc.to * spread);
    entry = entry == S::zero() ? arc.weight : S::add(entry, arc.weight);
  }
  Placed<T> D(A);
  auto info = ints();
  closure<S>(Device(), D.view(), info.scalar());
  Dense<T> const result = D.read();
  return {tabulate(n, n, [&](int i, int j) { return result(i * spread, j * spread); }), info.read()(0, 0)};
}

}  // namespace semielim::test
