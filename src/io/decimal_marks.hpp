#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "text.hpp"

namespace semielim::io {

/// to_number, for text that may have a decimal comma.
std::optional<double> to_local_number(std::string_view text);

/// Reads the numbers of a table, whose decimal mark may be a point or a comma. A number like 1,200 or 1.200
/// could also be a thousand times larger, so it counts only if the other numbers, or else the separator, bear
/// its mark out.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : usual_(separator == ';' ? comma : point) {}

  /// NaN if the text is not a number.
  double read(std::string_view text, std::size_t line) {
    // Once points are known to be decimal, only a mark before the last three digits has anything to tell.
    bool const is_routine = uses_[point].is_sure && !(text.size() > 4 && text[text.size() - 4] == '.');
    double value = 0;
    return is_routine && parse_number(text, value) ? value : read_and_note(text, line);
  }

  /// Follows the last number. Throws file_error if one of them is still in doubt.
  void settle(std::string const& file) const;

 private:
  enum Mark { point, comma };
  struct Use {
    bool is_sure = false;
    std::string doubtful;
    std::size_t line = 0;
  };

  double read_and_note(std::string_view text, std::size_t line);

  Mark usual_;
  std::array<Use, 2> uses_;
};

}  // namespace semielim::io
