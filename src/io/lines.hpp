#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source.hpp"
#include "split.hpp"

namespace semielim::io {

/// The lines of a text that are not blank, each split into fields. A line ends at LF, CRLF or CR. The source
/// is read a block at a time, and fields stay valid until the next call of next().
class Lines {
 public:
  static constexpr std::size_t longest_line = std::size_t{1} << 20;

  explicit Lines(Source& source);
  Lines(Lines&&) = default;

  /// A look at the lines of the first block, which consumes none. It is for use before the first call of
  /// next().
  [[nodiscard]] Lines preview(char separator = blanks) const;
  /// Whether next() has passed the last line of the file, and not only that of a preview.
  [[nodiscard]] bool is_at_end() const { return has_ended_ && cursor_ == whole_; }

  /// Applies from the next line on. With any but `blanks`, fields may be empty.
  void set_separator(char separator) { separator_ = separator; }
  bool next();
  /// Splits the current line at another separator. False, with no change, if that leaves a quote open.
  bool split_again(char separator);
  /// Drops a comment from the end of the line: the first field from `first` on that starts with `marker`, and
  /// all that follow it.
  void drop_comment(char marker, std::size_t first);
  /// Drops this character from the end of the line, if it is there.
  void drop_terminator(char terminator);

  [[nodiscard]] std::span<std::string_view const> fields() const { return fields_; }
  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  std::string_view operator[](std::size_t field) const { return fields_[field]; }
  /// The line from its first field to its last.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::string const& name() const { return source_.name(); }
  [[nodiscard]] Source& source() const { return source_; }

  /// A field that declares a number of rows, columns or vertices.
  [[nodiscard]] std::size_t extent(std::size_t field, std::string_view what) const;
  /// A field that declares a number of lines to come.
  [[nodiscard]] std::uint64_t count(std::size_t field, std::string_view what) const;
  /// A field that holds one of 1 … extent, less 1.
  [[nodiscard]] std::int32_t index(std::size_t field, std::size_t extent, std::string_view what) const;

  /// Throws file_error for the current line.
  [[noreturn]] void fail(std::string const& what) const;

 private:
  Lines(Lines const&) = default;

  /// Keeps what follows the cursor, and reads on. False if that gave no further line.
  bool refill();
  bool split_line();

  Source& source_;
  // Invariant: cursor_ ≤ whole_ ≤ filled_, and a line ends just before whole_, so scans need no bounds.
  std::shared_ptr<char[]> buffer_;
  std::size_t cursor_ = 0;
  std::size_t whole_ = 0;
  std::size_t filled_ = 0;
  char const* line_ = nullptr;
  std::size_t number_ = 0;
  /// The line ends within the quotes of the current line.
  std::size_t inner_lines_ = 0;
  char separator_ = blanks;
  bool is_preview_ = false;
  bool has_ended_ = false;
  bool after_cr_ = false;
  std::vector<std::string_view> fields_;
};

/// The number of lines that a header promises, counted off as they are read.
class Promise {
 public:
  Promise() = default;
  /// The promise is made on the current line.
  Promise(Lines const& lines, std::uint64_t count, std::string_view what)
      : count_(count), line_(lines.number()), what_(what) {}

  void count_line(Lines const& lines) {
    if (read_++ == count_) fail_long(lines);
  }
  void check_kept(Lines const& lines) const;

 private:
  [[noreturn]] void fail_long(Lines const& lines) const;

  std::uint64_t count_ = 0;
  std::uint64_t read_ = 0;
  std::size_t line_ = 0;
  std::string_view what_;
};

}  // namespace semielim::io
