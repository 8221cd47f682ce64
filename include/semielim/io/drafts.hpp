#pragma once

#include <array>
#include <atomic>

namespace semielim::detail {

/// The drafts that have names, where a signal handler can find them.
inline std::array<std::atomic<char const*>, 64> named_drafts;

/// nullptr is a free place.
inline void replace_draft(char const* old, char const* path) {
  for (auto& slot : named_drafts) {
    if (char const* expected = old; slot.compare_exchange_strong(expected, path)) return;
  }
}

}  // namespace semielim::detail
