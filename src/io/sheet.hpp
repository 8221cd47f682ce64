#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "decimal_marks.hpp"
#include "sample.hpp"
#include "text.hpp"

namespace semielim::io {

/// The body of a table of text, a row at a time. Every row has the sample's width.
class Sheet {
 public:
  /// The body starts at row `first` of the sample, which may be past its last.
  Sheet(Lines& lines, Sample const& sample, std::size_t first);

  /// Makes the next row the current line. At the end, it fails if a number's decimal mark is in doubt.
  bool next();

  /// What a field says. Valid until the next call of this or of number().
  std::string_view text(std::string_view field) { return content_of(field, scratch_); }
  std::optional<double> number(std::string_view field) { return marks_.read(text(field), lines_.number()); }

 private:
  void check_width();

  Lines& lines_;
  Sample const& sample_;
  std::size_t first_line_;
  DecimalMarks marks_;
  std::string scratch_;
};

}  // namespace semielim::io
