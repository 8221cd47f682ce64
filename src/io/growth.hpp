#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <semielim/io/memory.hpp>

namespace semielim::io {

/// Asking for the available memory takes longer than allocating less than this.
inline constexpr double unchecked_bytes = 1 << 20;

/// Makes room for `more` items, if there is the memory for it.
template <class Item>
void reserve_more(std::vector<Item>& items, std::uint64_t more, std::string const& what) {
  double const bytes = (static_cast<double>(items.size()) + static_cast<double>(more)) * sizeof(Item);
  if (bytes > unchecked_bytes)
    require_memory(bytes, "a list of " + std::to_string(items.size() + more) + " " + what);
  items.reserve(items.size() + more);
}

/// push_back, which throws memory_error rather than outgrow the memory.
template <class Item>
void append(std::vector<Item>& items, Item const& item, char const* what) {
  if (items.size() == items.capacity()) [[unlikely]] {
    reserve_more(items, std::max<std::size_t>(items.size(), 1024), what);
  }
  items.push_back(item);
}

}  // namespace semielim::io
