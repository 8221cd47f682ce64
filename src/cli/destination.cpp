#include "destination.hpp"

#include "progress.hpp"

namespace semielim::cli {

RowVisitor Destination::visitor() {
  if (file.empty()) return {};
  return [this](std::span<double const> values, std::span<double const> second) {
    Stopwatch const own;
    if (!writer) writer.emplace(file, table);
    writer->append(values, second);
    seconds += own.seconds();
  };
}

}  // namespace semielim::cli
