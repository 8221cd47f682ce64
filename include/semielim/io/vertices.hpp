#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <semielim/io/graph.hpp>

namespace semielim::io {

/// Finds a graph's vertices by the names that a person gives. The graph must outlive it.
class VertexFinder {
 public:
  /// `graph_name` stands for the graph in messages.
  VertexFinder(Graph const& graph, std::string graph_name);

  [[nodiscard]] std::optional<std::int32_t> find(std::string_view name) const;

  /// Throws file_error for the graph's file, `unknown vertex …`, with a similar name if there is one.
  [[nodiscard]] std::int32_t at(std::string_view name) const;

  /// The vertices that a file lists, in its order and with its repeats: one name to a line, or the first
  /// column of CSV, gzipped or not. The file `-` is standard input. Throws file_error, with the line of an
  /// unknown name.
  [[nodiscard]] std::vector<std::int32_t> read_list(std::filesystem::path const& file) const;
  [[nodiscard]] std::vector<std::int32_t> read_list(std::istream& stream, std::string const& name) const;

 private:
  [[nodiscard]] std::string hint_for(std::string_view name) const;

  Graph const& graph_;
  std::string graph_name_;
  std::unordered_map<std::string, std::int32_t> by_name_;
  bool all_numbers_ = true;
};

}  // namespace semielim::io
