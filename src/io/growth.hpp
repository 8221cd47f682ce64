#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include <semielim/io/memory.hpp>

namespace semielim::io {

/// Asking for the available memory takes longer than allocating less than this.
inline constexpr double unchecked_bytes = 1 << 20;

/// Makes room for `more` items, if there is the memory for it.
template <class Item>
void reserve_more(std::vector<Item>& items, std::uint64_t more, char const* what) {
  double const bytes = (static_cast<double>(items.size()) + static_cast<double>(more)) * sizeof(Item);
  if (bytes > unchecked_bytes)
    require_memory(bytes, "a list of " + std::to_string(items.size() + more) + " " + what);
  items.reserve(items.size() + more);
}

/// push_back, which throws memory_error rather than outgrow the memory.
template <class Item>
[[gnu::always_inline]] inline void append(std::vector<Item>& items, std::type_identity_t<Item> item,
                                          char const* what) {
  if (items.size() == items.capacity()) [[unlikely]] {
    // A short list grows fourfold, which saves most of the copying and wastes little.
    constexpr std::size_t short_list = std::size_t{1} << 20;
    reserve_more(items, std::max<std::size_t>(items.size() * (items.size() < short_list ? 3 : 1), 1024),
                 what);
  }
  items.emplace_back() = item;
}

}  // namespace semielim::io
