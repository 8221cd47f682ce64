#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include <semielim/io/table.hpp>

#include "number_text.hpp"
#include "output_file.hpp"

namespace semielim::io {

/// Turns the rows of a table into one format. The file and the table outlive it.
class Encoder {
 public:
  Encoder() = default;
  Encoder(Encoder const&) = delete;
  Encoder& operator=(Encoder const&) = delete;
  virtual ~Encoder() = default;

  /// Rows come in order. A complex entry is two `parts`, the real one first.
  virtual void add_row(std::size_t row, std::span<double const> parts, std::span<double const> second) = 0;
  /// Follows the last row.
  virtual void finish(WrittenTable& /*written*/) {}
};

std::unique_ptr<Encoder> csv_encoder(OutputFile& file, Table const& table);
std::unique_ptr<Encoder> matrix_market_encoder(OutputFile& file, Table const& table);
std::unique_ptr<Encoder> heat_map_encoder(OutputFile& file, Table const& table);

/// The doubles in one entry.
inline std::size_t parts_of(Table const& table) { return table.is_complex ? 2 : 1; }

inline std::string name_at(std::span<std::string const> names, std::size_t index) {
  return names.empty() ? std::to_string(index + 1) : names[index];
}

/// Writes the shortest text that reads back as `value`, and then `after`.
inline void write_number(OutputFile& file, double value, char after) {
  file.write_in_place(longest_number, [&](char* text) {
    char* const end = print_number(text, value);
    *end = after;
    return end + 1;
  });
}

}  // namespace semielim::io
