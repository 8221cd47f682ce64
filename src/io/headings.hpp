#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <semielim/io/graph.hpp>

#include "sample.hpp"

namespace semielim::io {

/// The column with this heading. Letter case, spaces and underscores make no difference.
std::optional<std::size_t> find_heading(Row const& headings, std::string_view word);

/// The columns whose headings are usual for the ends of an arc.
std::optional<std::size_t> find_from(Row const& headings);
std::optional<std::size_t> find_to(Row const& headings);

/// Whether a cell is what stands in place of a number that is missing or mistyped.
bool is_broken_number(std::string const& cell);

/// Which usual words show a row to be headings. Away from the top, prose and arcs have such words too.
enum class Evidence { any, both_ends };

/// Whether a row is surely column headings: it has no number, and has the usual words or one that an option
/// names.
bool are_headings(Row const& row, GraphOptions const& options, Evidence evidence);

/// How the rows of a sample divide: `titles` rows to skip, then perhaps headings, then the body.
struct Top {
  std::size_t titles = 0;
  bool has_headings = false;
  /// The headings have the usual words. Otherwise they are only words above numbers.
  bool is_sure = false;

  [[nodiscard]] std::size_t body() const { return titles + (has_headings ? 1 : 0); }
};

Top find_top(Sample const& sample, GraphOptions const& options = {});

/// Of the cells in a column from row `first` on: how many are not empty, and how many are numbers.
struct Tally {
  std::size_t filled = 0;
  std::size_t numbers = 0;
};
Tally tally(Sample const& sample, std::size_t first, std::size_t column);

}  // namespace semielim::io
