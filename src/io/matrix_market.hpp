#pragma once

#include <cstdint>
#include <optional>

#include <semielim/io/matrix.hpp>

#include "lines.hpp"

namespace semielim::io {

/// The header of a Matrix Market file, and then its stored entries one at a time.
class MatrixMarket {
 public:
  enum class Field { real, complex, pattern };
  enum class Symmetry { general, symmetric, skew, hermitian };

  struct Header {
    bool is_array = false;
    Field field = Field::real;
    Symmetry symmetry = Symmetry::general;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::uint64_t stored = 0;
  };

  /// Reads up to the size line, which stays the current one.
  explicit MatrixMarket(Lines& lines);

  [[nodiscard]] Header const& header() const { return header_; }

  /// Reads the next stored entry, whose value may be infinite but is never NaN. False after the last one.
  bool next(Entry& entry);

  /// The entry across the diagonal that the file's symmetry implies. Fails if the file stores both triangles,
  /// since it is then unclear whether the two are to be added.
  std::optional<Entry> mirror(Entry const& entry);

 private:
  bool next_line();
  void read_banner();
  void read_size();
  [[nodiscard]] std::size_t first_row(std::size_t column) const;
  [[nodiscard]] double number(std::size_t field) const;

  Lines& lines_;
  Header header_;
  Promise promise_;
  // The next position in an array.
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  std::optional<bool> stores_lower_;
};

/// If the current line is a Matrix Market banner, the field that follows its opening word; otherwise 0.
std::size_t find_banner(Lines const& lines);

}  // namespace semielim::io
