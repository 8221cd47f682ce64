#include "columns.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "headings.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

using Column = std::optional<std::size_t>;

/// The columns that may be picked without an option, by what the sample has in them.
struct Candidates {
  std::vector<std::size_t> all;
  std::vector<std::size_t> numeric;
  std::vector<std::size_t> words;

  void drop(Column column) {
    for (auto* const list : {&all, &numeric, &words}) std::erase(*list, column);
  }
};

Candidates find_candidates(Sample const& sample, std::size_t body, Row const& headings) {
  Candidates candidates;
  for (std::size_t column = 0; column < sample.width; ++column) {
    Tally const cells = tally(sample, body, column);
    // pandas and R number the rows in a first column with no heading, and a spreadsheet may have a margin.
    bool const is_index =
        column == 0 && !headings.empty() && headings[0].empty() && cells.numbers == cells.filled;
    bool const is_margin = cells.filled == 0 && (headings.empty() || headings[column].empty());
    if (sample.width > 2 && sample.separator != blanks && (is_index || is_margin)) continue;
    candidates.all.push_back(column);
    (cells.numbers > 0 ? candidates.numeric : candidates.words).push_back(column);
  }
  return candidates;
}

/// Whether two headings read like the ends of an arc: `u` and `v`, `station_a` and `station_b`, `start` and
/// `end`.
bool are_paired(std::string const& first, std::string const& second) {
  for (auto const& [one, other] : {std::pair("u", "v"), {"a", "b"}, {"1", "2"}, {"start", "end"}}) {
    for (auto const* const ending : {"", "_node", " node", "node", "_id", " id", "_station", " station"}) {
      std::string const a = lower_case(first);
      std::string const tail = one + std::string(ending);
      if (a.ends_with(tail) && lower_case(second) == a.substr(0, a.size() - tail.size()) + other + ending)
        return true;
    }
  }
  return false;
}

/// An end that no option gives goes to its usual heading, or else to the first column that is free.
void choose_ends(Column& from, Column& to, Row const& headings, Candidates& free) {
  auto const take = [&](Column& end, Column column) {
    if (end || !std::ranges::contains(free.all, column)) return;
    free.drop(end = column);
  };
  if ((from || find_from(headings)) && (to || find_to(headings))) {
    take(from, find_from(headings));
    take(to, find_to(headings));
  }
  // As in `id,town,neighbour,km`: numbers in the first two columns would be another kind of name than the
  // words.
  if (!from && !to && !headings.empty() && free.words.size() == 2 && free.words[0] == free.all[1]) {
    take(from, free.words.front());
    take(to, free.words.front());
  }
  for (std::size_t k = 0; !from && !to && !headings.empty() && k + 1 < free.all.size(); ++k) {
    if (!are_paired(headings[free.all[k]], headings[free.all[k + 1]])) continue;
    take(from, free.all[k]);
    take(to, free.all[k]);
  }
  if (!from && !to && !headings.empty() && free.all.size() > 2 &&
      is_one_of(lower_case(headings[free.all[0]]),
                {"id", "edge", "edge_id", "edge id", "link", "link_id", "link id", "index"})) {
    throw std::invalid_argument(
        fmt::format("{} may number the rows and not the vertices (name the ends with --from and --to)",
                    describe_column(free.all[0], headings)));
  }
  for (Column* const end : {&from, &to}) {
    if (!free.all.empty()) take(*end, free.all.front());
  }
}

Column guess_weight(Candidates free, Row const& headings, Column along, bool unweighted) {
  if (free.all.empty()) return std::nullopt;
  if (free.numeric.size() > 1) free.drop(along);
  // With no number in sight, reading the first of the others reports its value.
  if (free.numeric.size() <= 1) return free.numeric.empty() ? free.all.front() : free.numeric.front();
  if (unweighted) return std::nullopt;

  Row candidates;
  for (std::size_t const column : free.numeric) candidates.push_back(describe_column(column, headings));
  throw std::invalid_argument(fmt::format(
      "the weight could be {} (pick one with --weight, or use --unweighted)", fmt::join(candidates, " or ")));
}

}  // namespace

Column asked_for(std::string_view option, std::string const& value, Row const& headings, std::size_t width) {
  if (value.empty()) return std::nullopt;
  if (auto const position = to_count(value)) {
    if (*position >= 1 && *position <= width) return *position - 1;
    throw std::invalid_argument(fmt::format("{} {} is not one of the columns 1 to {}", option, value, width));
  }
  if (auto const column = find_heading(headings, value)) return column;
  if (headings.empty()) {
    throw std::invalid_argument(fmt::format(
        "{} {}: no column has this heading (give a position from 1 to {})", option, shown(value), width));
  }
  throw std::invalid_argument(
      fmt::format("{} {} is not one of the columns: {}", option, shown(value), fmt::join(headings, ", ")));
}

Columns choose_columns(Sample const& sample, std::size_t body, Row const& headings,
                       GraphOptions const& options, std::size_t weight_columns) {
  auto from = asked_for("--from", options.from, headings, sample.width);
  auto to = asked_for("--to", options.to, headings, sample.width);
  auto weight = asked_for("--weight", options.weight, headings, sample.width);
  auto const along = asked_for("--along", options.along, headings, sample.width);
  if ((from && (from == to || from == weight)) || (to && to == weight)) {
    throw std::invalid_argument("--from, --to and --weight must be different columns");
  }
  if (auto const usual = find_heading(headings, "weight"); !weight && usual != from && usual != to)
    weight = usual;

  Candidates free = find_candidates(sample, body, headings);
  for (auto const taken : {from, to, weight}) free.drop(taken);
  choose_ends(from, to, headings, free);
  if (!from || !to) {
    throw std::invalid_argument(weight ? "there are too few columns for two vertices and a weight"
                                       : "there are too few columns for the two vertices of an arc");
  }
  if (along == from || along == to) throw std::invalid_argument("--along names a column of vertices");
  for (std::size_t column = weight_columns; column < sample.width; ++column) free.drop(column);
  return {*from, *to, weight ? weight : guess_weight(free, headings, along, options.unweighted), along};
}

std::string describe_column(std::size_t column, Row const& headings) {
  if (headings.empty()) return fmt::format("column {}", column + 1);
  return fmt::format("column {}, {}", column + 1, shown(headings[column]));
}

void describe_columns(Columns const& columns, Row const& headings, Graph& graph) {
  graph.ends = fmt::format("from {}{} to {}", describe_column(columns.from, headings),
                           headings.empty() ? "" : ",", describe_column(columns.to, headings));
  if (columns.weight) graph.weights = describe_column(*columns.weight, headings);
  if (columns.along) graph.along_column = describe_column(*columns.along, headings);
}

}  // namespace semielim::io
