#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <semielim/io/graph.hpp>

#include "sample.hpp"

namespace semielim::io {

/// The columns of an edge list that hold an arc, counted from 0.
struct Columns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> weight;
  std::optional<std::size_t> along;
};

/// The column that an option asks for, if it is given. `headings` may be empty. Throws std::invalid_argument
/// if there is no such column.
std::optional<std::size_t> asked_for(std::string_view option, std::string const& value, Row const& headings,
                                     std::size_t width);

/// Picks the columns from the options, the headings and the sample's rows from `body` on. The weight is the
/// column that is asked for, else the one headed "weight", else the only other one with a number among the
/// first `weight_columns`. Throws std::invalid_argument if that leaves no choice, or several.
Columns choose_columns(Sample const& sample, std::size_t body, Row const& headings,
                       GraphOptions const& options, std::size_t weight_columns);

/// `column 3`, or `column 3, "time"` where there are headings.
std::string describe_column(std::size_t column, Row const& headings);

/// Says in the graph which columns were read.
void describe_columns(Columns const& columns, Row const& headings, Graph& graph);

}  // namespace semielim::io
