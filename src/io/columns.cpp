#include "columns.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "text.hpp"

namespace semielim::io {
namespace {

using Words = std::initializer_list<std::string_view>;

std::optional<std::size_t> find_heading(Row const& headings, Words words) {
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (is_one_of(lower_case(headings[column]), words)) return column;
  }
  return std::nullopt;
}

std::optional<std::size_t> find_from(Row const& headings) {
  return find_heading(headings, {"from", "source", "src", "origin", "fromnodeid", "from_node", "from_id"});
}

std::optional<std::size_t> find_to(Row const& headings) {
  return find_heading(headings,
                      {"to", "target", "dst", "tgt", "dest", "destination", "tonodeid", "to_node", "to_id"});
}

/// The column that an option asks for, if it is given.
std::optional<std::size_t> asked_for(Fields row, Row const& headings, std::string_view option,
                                     std::string const& value) {
  if (value.empty()) return std::nullopt;
  if (auto const position = to_count(value)) {
    if (*position >= 1 && *position <= row.size()) return *position - 1;
    throw std::invalid_argument(
        fmt::format("{} {} is not one of the columns 1 to {}", option, value, row.size()));
  }
  if (auto const column = find_heading(headings, {lower_case(value)})) return column;
  if (headings.empty()) {
    throw std::invalid_argument(
        fmt::format("{} {}: no column has this heading (give a position from 1 to {})", option, shown(value),
                    row.size()));
  }
  throw std::invalid_argument(
      fmt::format("{} {} is not one of the columns: {}", option, shown(value), fmt::join(headings, ", ")));
}

std::optional<std::size_t> guess_weight(Fields row, Row const& headings, Columns const& ends,
                                        bool unweighted) {
  std::vector<std::size_t> others;
  std::vector<std::size_t> numeric;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (column == ends.from || column == ends.to) continue;
    if (!headings.empty() && lower_case(headings[column]) == "weight") return column;
    others.push_back(column);
    if (to_number(row[column])) numeric.push_back(column);
  }
  if (others.empty()) return std::nullopt;
  // With no number in sight, reading the first of the others reports its value.
  if (numeric.size() <= 1) return numeric.empty() ? others.front() : numeric.front();
  if (unweighted) return std::nullopt;

  Row candidates;
  for (std::size_t const column : numeric) candidates.push_back(describe_column(column, headings));
  throw std::invalid_argument(fmt::format(
      "the weight could be {} (pick one with --weight, or use --unweighted)", fmt::join(candidates, " or ")));
}

}  // namespace

bool are_headings(Row const& row, GraphOptions const& options, Evidence evidence) {
  if (std::ranges::any_of(row, [](auto const& field) { return to_number(field).has_value(); })) return false;
  for (auto const* option : {&options.from, &options.to, &options.weight}) {
    if (!option->empty() && find_heading(row, {lower_case(*option)})) return true;
  }
  if (find_from(row) && find_to(row)) return true;
  if (evidence == Evidence::both_ends) return false;
  return find_heading(row, {"weight", "cost", "length", "distance", "time", "value"}).value_or(0) >= 2;
}

Columns choose_columns(Fields row, Row const& headings, GraphOptions const& options) {
  auto from = asked_for(row, headings, "--from", options.from);
  auto to = asked_for(row, headings, "--to", options.to);
  auto const weight = asked_for(row, headings, "--weight", options.weight);
  if ((from && (from == to || from == weight)) || (to && to == weight)) {
    throw std::invalid_argument("--from, --to and --weight must be different columns");
  }

  // An end that no option gives goes to its usual heading, or else to the first column that is free.
  auto const is_free = [&](std::size_t column) { return column != from && column != to && column != weight; };
  if (auto const usual = find_from(headings); !from && usual && is_free(*usual)) from = usual;
  if (auto const usual = find_to(headings); !to && usual && is_free(*usual)) to = usual;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (is_free(column) && !(from && to)) (from ? to : from) = column;
  }
  if (!from || !to)
    throw std::invalid_argument(
        "there are too few columns for two vertices and a weight (leave out --weight)");

  Columns columns{*from, *to, weight};
  if (!weight) columns.weight = guess_weight(row, headings, columns, options.unweighted);
  return columns;
}

std::string describe_column(std::size_t column, Row const& headings) {
  if (headings.empty()) return fmt::format("column {}", column + 1);
  return fmt::format("column {}, {}", column + 1, shown(headings[column]));
}

}  // namespace semielim::io
