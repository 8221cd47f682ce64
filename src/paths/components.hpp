#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arcs.hpp"

namespace semielim::detail::paths {

/// The strongly connected components, numbered so that no arc leads to an earlier one.
struct Components {
  Components() = default;
  explicit Components(Pattern const& pattern);
  /// Without `successors`, which could be as many as the arcs.
  explicit Components(Arcs const& arcs);

  [[nodiscard]] int size() const { return members.size(); }

  /// Bit k of words[c] ← whether starts[k] reaches component c, for at most 64 starts.
  void spread(std::span<int const> starts, std::span<std::uint64_t> words) const;

  /// The share of all pairs of vertices that are joined if arcs are taken either way.
  [[nodiscard]] double joined_share() const;

  std::vector<int> of;
  Lists<int> members;
  Pattern successors;

 private:
  void link(Pattern const& pattern);
};

/// The same arcs the other way, each with the value that it had.
struct Turned {
  Turned(Pattern const& given, std::span<double const> given_values);

  Pattern pattern;
  std::vector<double> values;
};

}  // namespace semielim::detail::paths
