#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <semielim/io/memory.hpp>

namespace semielim::io {

/// The lines of a text stream that are not blank, each split into fields at runs of blanks. A line ends at
/// LF, CRLF or CR. A field that starts with a double quote runs on to the closing one, and keeps both. The
/// stream is read a block at a time, and fields stay valid until the next call of next().
class Lines {
 public:
  static constexpr std::size_t longest_line = std::size_t{1} << 20;

  Lines(std::istream& stream, std::string name);

  /// The first bytes of the stream. Valid until the first call of next().
  [[nodiscard]] std::string_view head() const { return {buffer_.data(), filled_}; }

  bool next();
  /// Drops a comment from the end of the line: the first field from `first` on that starts with `marker`, and
  /// all that follow it.
  void drop_comment(char marker, std::size_t first);

  [[nodiscard]] std::span<std::string_view const> fields() const { return fields_; }
  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  std::string_view operator[](std::size_t field) const { return fields_[field]; }
  /// The line from its first field to its last.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::string const& name() const { return name_; }

  /// A field that declares a number of rows, columns or vertices.
  [[nodiscard]] std::size_t extent(std::size_t field, std::string_view what) const;
  /// A field that declares a number of lines to come.
  [[nodiscard]] std::uint64_t count(std::size_t field, std::string_view what) const;
  /// A field that holds one of 1 … extent, less 1.
  [[nodiscard]] std::int32_t index(std::size_t field, std::size_t extent, std::string_view what) const;

  /// Throws file_error for the current line.
  [[noreturn]] void fail(std::string const& what) const;

 private:
  bool refill();
  void read_block();
  void split_line();

  std::istream& stream_;
  std::string name_;
  // Invariant: cursor_ ≤ whole_ ≤ filled_, and a line ends just before whole_, so scans need no bounds.
  std::vector<char> buffer_;
  std::size_t cursor_ = 0;
  std::size_t whole_ = 0;
  std::size_t filled_ = 0;
  std::size_t number_ = 0;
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

/// Makes room for `more` items, if there is the memory for it.
template <class Item>
void reserve_more(std::vector<Item>& items, std::uint64_t more, std::string const& what) {
  require_memory((static_cast<double>(items.size()) + static_cast<double>(more)) * sizeof(Item),
                 "a list of " + std::to_string(items.size() + more) + " " + what);
  items.reserve(items.size() + more);
}

}  // namespace semielim::io
