#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>
#include <semielim/io/graph.hpp>

#include "growth.hpp"
#include "text.hpp"

namespace semielim::io {

/// Numbers the names of a file that declares no vertices, in the order that they appear.
class VertexNames {
 public:
  /// The vertex of this name, which is added if it is new. Throws std::invalid_argument if it is not text.
  std::int32_t vertex(std::string_view name) {
    std::size_t const number = small_number(name);
    return number < by_number_.size() && by_number_[number] >= 0 ? by_number_[number]
                                                                 : find_or_add(name, number);
  }

  [[nodiscard]] std::size_t size() const { return names_.size(); }

  [[nodiscard]] bool contains(std::string_view name) const;
  [[nodiscard]] bool all_numbers() const;

  /// Renumbers the graph's arcs so that the names are sorted, as numbers if all of them are, and gives it
  /// them.
  void sort_into(Graph& graph) &&;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  static constexpr std::size_t not_small = SIZE_MAX;

  /// The value of up to six digits with no leading zero.
  static std::size_t small_number(std::string_view name) {
    constexpr std::size_t most_digits = 6;
    if (name.empty() || name.size() > most_digits || (name[0] == '0' && name.size() > 1)) return not_small;
    std::size_t number = 0;
    for (char const c : name) {
      if (!is_digit(c)) return not_small;
      number = 10 * number + static_cast<std::size_t>(c - '0');
    }
    return number;
  }

  std::int32_t find_or_add(std::string_view name, std::size_t number);
  std::int32_t add(std::string_view name);
  std::int32_t add_text(std::string_view name);

  std::vector<std::string> names_;
  double bytes_ = 0;
  double next_check_ = unchecked_bytes;
  // Small integers, the usual names, skip the hash table. −1 marks one that has not appeared.
  std::vector<std::int32_t> by_number_;
  tsl::robin_map<std::string, std::int32_t, Hash, std::equal_to<>> by_text_;
};

/// A name's spelling for comparing it with others. Throws std::invalid_argument if it is not one line of
/// text.
std::string key_of_name(std::string_view name);

}  // namespace semielim::io
