#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <semielim/io/graph.hpp>

#include "growth.hpp"

namespace semielim::io {

/// Numbers the names of a file that declares no vertices, in the order that they appear.
class VertexNames {
 public:
  /// The vertex of this name, which is added if it is new. Throws std::invalid_argument if it is not text.
  std::int32_t vertex(std::string_view name);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  std::string const& operator[](std::size_t vertex) const { return names_[vertex]; }
  [[nodiscard]] bool contains(std::string_view name) const;
  [[nodiscard]] bool all_numbers() const;

  /// Renumbers the graph's arcs so that the names are sorted, as numbers if all of them are, and gives it
  /// them.
  void sort_into(Graph& graph) &&;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::int32_t add(std::string_view name);
  std::int32_t add_text(std::string_view name);

  std::vector<std::string> names_;
  double bytes_ = 0;
  double next_check_ = unchecked_bytes;
  // Small integers, the usual names, skip the hash table. −1 marks one that has not appeared.
  std::vector<std::int32_t> by_number_;
  std::unordered_map<std::string, std::int32_t, Hash, std::equal_to<>> by_text_;
};

/// A name's spelling for comparing it with others. Throws std::invalid_argument if it is not one line of
/// text.
std::string key_of_name(std::string_view name);

}  // namespace semielim::io
