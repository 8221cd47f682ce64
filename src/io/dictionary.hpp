#pragma once

#include <string_view>
#include <vector>

namespace semielim::io {

inline bool is_quote(char c) { return c == '\'' || c == '"'; }

struct Attribute {
  std::string_view key;
  std::string_view value;
};

/// Appends the items of a dictionary as Python prints it, without their quotes, and with `2.5` for
/// `np.float64(2.5)`. False if the text is not exactly one dictionary.
bool split_dictionary(std::string_view text, std::vector<Attribute>& items);

}  // namespace semielim::io
