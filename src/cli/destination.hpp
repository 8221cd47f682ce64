#pragma once

#include <optional>

#include <semielim/io/table.hpp>

#include "device/paths.hpp"

namespace semielim::cli {

/// Where the rows of a result go.
struct Destination {
  /// Appends rows, in order. It is empty if there is no file.
  RowVisitor visitor();

  std::string file;
  io::Table table;
  std::optional<io::TableWriter> writer{};
  std::optional<io::WrittenTable> written{};  ///< if the file has been committed
  double seconds = 0;                         ///< spent in writing
};

}  // namespace semielim::cli
