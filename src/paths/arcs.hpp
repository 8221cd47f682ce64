#pragma once

#include <span>

#include <semielim/sparse/pattern.hpp>

namespace semielim::detail::paths {

using sparse::for_each_arc;
using sparse::grouped;
using sparse::Lists;
using sparse::Pattern;

/// The arcs out of one vertex, in the order of their ends.
struct Leaving {
  std::span<int const> to;
  std::span<double const> weights;
  int first = 0;  ///< the number of the first, where arcs have numbers
};

/// A graph for the algorithms that look at one vertex at a time, whether it is a list or a matrix.
class Arcs {
 public:
  virtual ~Arcs() = default;

  [[nodiscard]] virtual int vertices() const = 0;
  /// Lasts until the next call.
  [[nodiscard]] virtual Leaving leaving(int u) const = 0;
};

class ListedArcs final : public Arcs {
 public:
  explicit ListedArcs(Pattern const& pattern, std::span<double const> weights = {})
      : pattern_(pattern), weights_(weights) {}

  [[nodiscard]] int vertices() const override { return pattern_.size(); }
  [[nodiscard]] Leaving leaving(int u) const override {
    int const first = pattern_.first[u];
    return {pattern_[u], weights_.empty() ? weights_ : weights_.subspan(first, pattern_[u].size()), first};
  }

 private:
  Pattern const& pattern_;
  std::span<double const> weights_;
};

}  // namespace semielim::detail::paths
