#pragma once

// The symbolic pass: what an elimination will fill in, whatever the algebra and the weights.

#include <semielim/sparse/pattern.hpp>

namespace semielim::detail::sparse {

/// A fill-reducing order, and what eliminating in it will take.
struct Ordering {
  std::vector<int> vertices;
  double entries = 0;  ///< in one triangle of the factor
  double updates = 0;
  double widest = 0;  ///< rows of the largest front
};

/// By approximate minimum degree.
Ordering order(Pattern const& pattern);

/// An arc, and its place in the front that takes it in.
struct Placed {
  int arc;
  int row;
  int column;
};

/// A dense block. Its rows and columns are a run of pivots, and then its border: the later positions that
/// they touch.
struct Front {
  int first;  ///< the position of the first pivot
  int pivots;
  int size;
};

/// Vertices are eliminated by position, in a postorder of the elimination tree. So every row of a front is an
/// ancestor of its first pivot, and fronts pass their borders to their parents through a stack.
struct Structure {
  /// Throws std::length_error if the factor would pass 2^30 entries.
  Structure(Pattern const& pattern, Ordering const& ordering);

  std::vector<int> vertex;    ///< at each position
  std::vector<int> position;  ///< of each vertex
  std::vector<int> parent;    ///< of each position, or −1
  std::vector<int> depth;     ///< of each position in the tree
  int height = 0;
  double entries;
  double updates;

  std::vector<Front> fronts;
  // For each front:
  Lists<int> border;
  Lists<int> in_parent;  ///< the row of the parent's front for each one of the border
  Lists<int> children;
  Lists<Placed> arcs;
};

}  // namespace semielim::detail::sparse
