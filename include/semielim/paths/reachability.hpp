#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <semielim/sparse/graph.hpp>

namespace semielim {

/// Which vertices reach which, in one bit for each source and strongly connected component. An arc may weigh
/// anything but ∞ and NaN.
class reachability {
 public:
  explicit reachability(graph<> const& given);

  /// A vertex reaches itself. Both must be in range.
  bool operator()(int from, int to) const {
    return from == to || (words_[from / 64 * components_ + component_[to]] >> from % 64 & 1U) != 0;
  }

 private:
  std::vector<int> component_;
  std::size_t components_;
  std::vector<std::uint64_t> words_;
};

}  // namespace semielim
