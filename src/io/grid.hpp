#pragma once

#include <complex>
#include <cstddef>
#include <optional>

#include <semielim/io/matrix.hpp>

#include "headings.hpp"
#include "sheet.hpp"

namespace semielim::io {

/// Where the numbers are in a dense matrix written as a table.
struct GridLayout {
  Top top;
  /// The first column holds the rows' names.
  bool has_labels = false;
  /// Each of those in the sample is one of the headings too.
  bool labels_are_headings = false;

  explicit GridLayout(Sample const& sample);
  [[nodiscard]] std::size_t margin() const { return has_labels ? 1 : 0; }
};

/// A dense matrix written as a table, a row at a time.
class Grid {
 public:
  /// Reads up to the first row of numbers, which becomes the current one.
  Grid(Lines& lines, Sample const& sample);

  [[nodiscard]] GridLayout const& layout() const { return layout_; }
  /// As if the matrix were square. It is complex if an entry in the sample is.
  [[nodiscard]] MatrixHeader const& header() const { return header_; }

  bool next() { return sheet_.next() && (++row_, true); }
  /// next() for a matrix that must be square.
  bool next_of_square();

  [[nodiscard]] std::size_t row() const { return row_; }
  std::string_view label() { return sheet_.text(lines_[0]); }
  bool is_empty(std::size_t column) { return sheet_.text(lines_[column + layout_.margin()]).empty(); }
  /// May be infinite, but is never NaN.
  std::complex<double> value(std::size_t column) {
    auto const real = sheet_.number(lines_[column + layout_.margin()]);
    return real && !std::isnan(*real) ? *real : complex_value(column);
  }

 private:
  std::complex<double> complex_value(std::size_t column);

  Lines& lines_;
  GridLayout layout_;
  Sheet sheet_;
  MatrixHeader header_;
  std::size_t row_ = 0;
};

}  // namespace semielim::io
