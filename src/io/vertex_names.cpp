#include "vertex_names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "text.hpp"

namespace semielim::io {

std::int32_t VertexNames::add(std::string_view name) {
  names_.emplace_back(name);
  return static_cast<std::int32_t>(names_.size() - 1);
}

std::int32_t VertexNames::vertex(std::string_view name) {
  constexpr std::size_t most_digits = 6;
  bool const is_short = name.size() == 1 || (name.size() <= most_digits && !name.starts_with('0'));
  if (auto const number = is_short ? to_count(name) : std::nullopt) {
    if (*number >= by_number_.size()) by_number_.resize(*number + 1, -1);
    std::int32_t& known = by_number_[*number];
    if (known < 0) known = add(name);
    return known;
  }
  if (auto const known = by_text_.find(name); known != by_text_.end()) return known->second;
  return by_text_.emplace(name, add(name)).first->second;
}

bool VertexNames::contains(std::string_view name) const {
  return std::ranges::find(names_, name) != names_.end();
}

bool VertexNames::all_numbers() const {
  return std::ranges::all_of(names_, [](auto const& name) {
    auto const number = to_number(name);
    return number && std::isfinite(*number);
  });
}

void VertexNames::sort_into(Graph& graph) && {
  // Integers past 2^53 can share a double. Their lengths and then their digits put them in order.
  std::vector<std::pair<double, std::size_t>> keys(size());
  if (all_numbers()) {
    std::ranges::transform(names_, keys.begin(), [](auto const& name) {
      return std::pair(to_number(name).value_or(0), name.size());
    });
  }
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t v) { return std::tie(keys[v], names_[v]); });

  std::vector<std::int32_t> place(size());
  bool counts_from_one = true;
  for (std::size_t const v : order) {
    place[v] = static_cast<std::int32_t>(graph.names.size());
    graph.names.push_back(std::move(names_[v]));
    counts_from_one = counts_from_one && graph.names.back() == std::to_string(graph.names.size());
  }
  for (Arc& arc : graph.arcs) {
    arc.from = place[static_cast<std::size_t>(arc.from)];
    arc.to = place[static_cast<std::size_t>(arc.to)];
  }
  if (counts_from_one) graph.names = {};
}

}  // namespace semielim::io
