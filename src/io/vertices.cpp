#include <fmt/format.h>
#include <semielim/io/vertices.hpp>

#include "format.hpp"
#include "growth.hpp"
#include "input.hpp"
#include "sample.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

/// What the current line may name: all of it, and then what comes before each separator that it holds.
Row readings_of(Lines& lines) {
  std::string scratch;
  std::string_view const line = lines.text();
  Row readings{std::string(content_of(line, scratch))};
  for (char const separator : {'\t', ';', ','}) {
    if (!line.contains(separator) || !lines.split_again(separator) || lines.size() < 2) continue;
    readings.emplace_back(content_of(lines[0], scratch));
  }
  return readings;
}

bool is_usual_heading(std::string const& name) {
  std::string const lower = lower_case(name);
  return is_one_of(std::string_view(lower).substr(0, lower.find_first_of(" _=")),
                   {"vertex", "vertices", "node",    "nodes",       "name",         "names",   "id",
                    "ids",    "label",    "source",  "sources",     "target",       "targets", "from",
                    "to",     "origin",   "origins", "destination", "destinations", "zone",    "sep"}) &&
         std::ranges::none_of(lower, is_digit);
}

}  // namespace

VertexFinder::VertexFinder(Graph const& graph, std::string graph_name)
    : graph_(graph), graph_name_(std::move(graph_name)) {
  for (std::int32_t vertex = 0; auto const& name : graph.names) {
    by_name_.emplace(normalized(name).value_or(name), vertex++);
    all_numbers_ = all_numbers_ && to_number(name);
  }
}

std::optional<std::int32_t> VertexFinder::find(std::string_view name) const {
  name = trimmed(name);
  if (graph_.names.empty()) {
    auto const number = to_count(name);
    if (!number || *number < 1 || *number > graph_.vertices) return std::nullopt;
    return static_cast<std::int32_t>(*number - 1);
  }
  auto const found = by_name_.find(normalized(name).value_or(""));
  if (found != by_name_.end()) return found->second;
  // The CSV that this library writes puts an apostrophe before what a spreadsheet would run.
  return name.starts_with('\'') && name.find_first_of("=+-@", 1) == 1 ? find(name.substr(1)) : std::nullopt;
}

std::string VertexFinder::hint_for(std::string_view name) const {
  if (graph_.names.empty()) return fmt::format("the vertices are 1 to {}", graph_.vertices);
  if (!normalized(name)) return "it is not in UTF-8";
  std::string const lower = lower_case(trimmed(name));
  auto similar = std::ranges::find(graph_.names, lower, lower_case);
  if (similar == graph_.names.end() && !all_numbers_ && !lower.empty()) {
    similar = std::ranges::find_if(graph_.names,
                                   [&](auto const& other) { return lower_case(other).starts_with(lower); });
  }
  if (similar != graph_.names.end()) return fmt::format("did you mean {}?", shown(*similar));
  return fmt::format("the names run from {} to {}", shown(graph_.names.front()), shown(graph_.names.back()));
}

std::int32_t VertexFinder::at(std::string_view name) const {
  if (auto const vertex = find(name)) return *vertex;
  throw file_error(graph_name_, fmt::format("unknown vertex {} ({})", shown(name), hint_for(name)));
}

std::vector<std::int32_t> VertexFinder::read_list(std::istream& stream, std::string const& name) const {
  Source source(stream, name);
  if (is_npy(source)) throw file_error(name, "a list of vertices must be text (save it with numpy.savetxt)");
  Lines lines(source);
  std::vector<std::int32_t> vertices;
  locating_faults(source, &lines, [&] {
    while (lines.next()) {
      if (lines.text().find_first_not_of(",;\"\t ") == std::string_view::npos) continue;
      bool const could_be_comment = is_comment(lines);
      Row const readings = readings_of(lines);
      auto const known =
          std::ranges::find_if(readings, [&](auto const& reading) { return find(reading).has_value(); });
      if (known != readings.end()) {
        append(vertices, at(*known), "vertices");
        continue;
      }
      // Only what cannot be a mistyped name is skipped.
      std::string const& first = *std::ranges::min_element(
          readings, {}, [](auto const& reading) { return reading.empty() ? SIZE_MAX : reading.size(); });
      bool const is_heading = is_usual_heading(first) ||
                              (all_numbers_ && !first.empty() && std::ranges::none_of(first, is_digit));
      if (could_be_comment || (vertices.empty() && is_heading)) continue;
      lines.fail(fmt::format("unknown vertex {}: it is not in {} ({}{})", shown(first), graph_name_,
                             vertices.empty() ? "a heading starts with #; " : "", hint_for(first)));
    }
  });
  if (vertices.empty()) lines.fail("the file lists no vertices");
  return vertices;
}

std::vector<std::int32_t> VertexFinder::read_list(std::filesystem::path const& file) const {
  std::vector<std::int32_t> vertices;
  with_input(file,
             [&](std::istream& stream, std::string const& name) { vertices = read_list(stream, name); });
  return vertices;
}

}  // namespace semielim::io
