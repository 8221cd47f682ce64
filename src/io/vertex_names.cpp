#include "vertex_names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "text.hpp"

namespace semielim::io {
namespace {

/// Small integers with no leading zero.
std::optional<std::uint64_t> small_number(std::string_view name) {
  constexpr std::size_t most_digits = 6;
  bool const is_short = name.size() == 1 || (name.size() <= most_digits && !name.starts_with('0'));
  return is_short ? to_count(name) : std::nullopt;
}

void remark_on_case(Graph& graph) {
  std::unordered_map<std::string, std::string const*> seen;
  for (auto const& name : graph.names) {
    auto const [other, is_new] = seen.emplace(lower_case(name), &name);
    if (is_new) continue;
    graph.remarks.push_back(shown(*other->second) + " and " + shown(name) +
                            " are two vertices, though they differ only in letter case");
    return;
  }
}

}  // namespace

std::string key_of_name(std::string_view name) {
  if (std::ranges::any_of(name, [](char c) { return is_control(c) && c != '\t'; })) {
    throw std::invalid_argument("vertex " + shown(name) +
                                " holds a line break or a control character (remove it)");
  }
  auto key = normalized(name);
  if (!key) throw std::invalid_argument("the name of a vertex is not in UTF-8 (save the file as UTF-8)");
  return std::move(*key);
}

std::int32_t VertexNames::add_text(std::string_view name) {
  std::string key = key_of_name(name);
  auto const known = by_text_.find(key);
  std::int32_t const vertex = known != by_text_.end() ? known->second : add(name);
  by_text_.emplace(std::move(key), vertex);
  by_text_.emplace(name, vertex);
  return vertex;
}

std::int32_t VertexNames::add(std::string_view name) {
  // The name is held twice, beside a node of the hash table and its keys for sorting.
  constexpr double overhead = 160;
  bytes_ += overhead + 2 * static_cast<double>(name.size());
  if (bytes_ > next_check_) {
    require_memory(bytes_, "a list of more than " + std::to_string(size()) + " names");
    next_check_ = 2 * bytes_;
  }
  names_.emplace_back(name);
  return static_cast<std::int32_t>(names_.size() - 1);
}

std::int32_t VertexNames::vertex(std::string_view name) {
  if (auto const number = small_number(name)) {
    if (*number >= by_number_.size()) by_number_.resize(*number + 1, -1);
    std::int32_t& known = by_number_[*number];
    if (known < 0) known = add(name);
    return known;
  }
  if (auto const known = by_text_.find(name); known != by_text_.end()) return known->second;
  return add_text(name);
}

bool VertexNames::contains(std::string_view name) const {
  if (auto const number = small_number(name)) return *number < by_number_.size() && by_number_[*number] >= 0;
  return by_text_.contains(name);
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
  bool const are_numbers = all_numbers();
  if (are_numbers) {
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
  if (!are_numbers) remark_on_case(graph);
}

}  // namespace semielim::io
