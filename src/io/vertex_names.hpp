#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <semielim/io/graph.hpp>

namespace semielim::io {

/// Numbers the names of a file that declares no vertices, in the order that they appear.
class VertexNames {
 public:
  /// The vertex of this name, which is added if it is new.
  std::int32_t vertex(std::string_view name);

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

  std::int32_t add(std::string_view name);

  std::vector<std::string> names_;
  // Small integers, the usual names, skip the hash table. −1 marks one that has not appeared.
  std::vector<std::int32_t> by_number_;
  std::unordered_map<std::string, std::int32_t, Hash, std::equal_to<>> by_text_;
};

}  // namespace semielim::io
