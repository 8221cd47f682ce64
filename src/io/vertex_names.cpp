#include "vertex_names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "text.hpp"

namespace semielim::io {
namespace {

void remark_on_case(Graph& graph) {
  tsl::robin_map<std::string, std::string const*> seen;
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
  by_text_.emplace(std::string(name), vertex);
  return vertex;
}

std::int32_t VertexNames::add(std::string_view name) {
  // The name is held twice, beside its share of the hash table and its keys for sorting.
  constexpr double overhead = 256;
  bytes_ += overhead + 2 * static_cast<double>(name.size());
  if (bytes_ > next_check_) {
    require_memory(bytes_, "a list of more than " + std::to_string(size()) + " names");
    next_check_ = 2 * bytes_;
  }
  names_.emplace_back(name);
  return static_cast<std::int32_t>(names_.size() - 1);
}

std::int32_t VertexNames::find_or_add(std::string_view name, std::size_t number) {
  if (number != not_small) {
    if (number >= by_number_.size()) by_number_.resize(number + 1, -1);
    return by_number_[number] = add(name);
  }
  auto const known = by_text_.find(name);
  return known != by_text_.end() ? known->second : add_text(name);
}

bool VertexNames::contains(std::string_view name) const {
  std::size_t const number = small_number(name);
  return number == not_small ? by_text_.contains(name)
                             : number < by_number_.size() && by_number_[number] >= 0;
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
  for (std::size_t k = 1; are_numbers && k < order.size(); ++k) {
    if (keys[order[k]].first != keys[order[k - 1]].first || std::abs(keys[order[k]].first) > 1e15) continue;
    graph.remarks.push_back(shown(graph.names[k - 1]) + " and " + shown(graph.names[k]) +
                            " are two vertices, though they are one number");
    break;
  }
  if (counts_from_one) graph.names = {};
  if (!are_numbers) remark_on_case(graph);
}

}  // namespace semielim::io
