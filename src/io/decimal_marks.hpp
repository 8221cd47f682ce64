#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace semielim::io {

/// to_number, for text that may have a decimal comma.
std::optional<double> to_local_number(std::string_view text);

/// Reads the numbers of a table, whose decimal mark may be a point or a comma. A number like 1,200 or 1.200
/// could also be a thousand times larger, so it counts only if the other numbers, or else the separator, bear
/// its mark out.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : usual_(separator == ';' ? comma : point) {}

  std::optional<double> read(std::string_view text, std::size_t line);

  /// Follows the last number. Throws file_error if one of them is still in doubt.
  void settle(std::string const& file) const;

 private:
  enum Mark { point, comma };
  struct Use {
    bool is_sure = false;
    std::string doubtful;
    std::size_t line = 0;
  };

  Mark usual_;
  std::array<Use, 2> uses_;
};

}  // namespace semielim::io
