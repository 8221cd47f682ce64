#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <semielim/io/graph.hpp>

namespace semielim::io {

using Fields = std::span<std::string_view const>;
/// The fields of one line, kept after the line has gone.
using Row = std::vector<std::string>;

/// The columns of an edge list that hold an arc, counted from 0.
struct Columns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> weight;
};

/// Which usual words show a row to be headings. Away from the first row, prose and arcs have such words too.
enum class Evidence { any, both_ends };

/// Whether a row is surely column headings: it has no number, and has the usual words or one that an option
/// names.
bool are_headings(Row const& row, GraphOptions const& options, Evidence evidence);

/// Picks the columns from the options, the headings (which may be empty) and a row that is an arc.
/// The weight is the column that is asked for, else the one headed "weight", else the only other one with a
/// number. Throws std::invalid_argument if that leaves no choice, or several.
Columns choose_columns(Fields row, Row const& headings, GraphOptions const& options);

/// `column 3`, or `column 3, "time"` where there are headings.
std::string describe_column(std::size_t column, Row const& headings);

}  // namespace semielim::io
