#include "lines.hpp"

#include <algorithm>
#include <cstring>
#include <istream>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <semielim/io/error.hpp>

#include "text.hpp"

namespace semielim::io {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }
bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }
/// Printable ASCII other than the space.
bool is_plain(char c) { return static_cast<signed char>(c) > ' '; }

/// The length of the blank at p, or 0. What cannot be seen counts as blank, or it would become part of a
/// name: the no-break space, the byte-order mark (joined files have several) and the DOS end-of-file mark.
std::size_t blank_at(char const* p) {
  if (*p == ' ' || *p == '\t' || *p == '\f' || *p == '\x1A') return 1;
  if (p[0] == '\xC2' && p[1] == '\xA0') return 2;
  if (p[0] == '\xEF' && p[1] == '\xBB' && p[2] == '\xBF') return 3;
  return 0;
}

/// From an opening quote to the closing one, or to the end of the line. Two quotes in a row stand for one.
char const* skip_quoted(char const* p) {
  for (++p; !is_control(*p) || *p == '\t'; ++p) {
    if (*p == '"' && *++p != '"') break;
  }
  return p;
}

char const* skip_field(char const* p) {
  if (*p == '"') p = skip_quoted(p);
  for (;; ++p) {
    while (is_plain(*p)) ++p;
    if (*p == ' ' || is_control(*p) || blank_at(p) != 0) return p;
  }
}

}  // namespace

Lines::Lines(std::istream& stream, std::string name)
    : stream_(stream), name_(std::move(name)), buffer_(longest_line + 1) {
  read_block();
}

void Lines::read_block() {
  stream_.read(buffer_.data() + filled_, static_cast<std::streamsize>(longest_line - filled_));
  if (stream_.bad()) throw file_error(name_, "reading failed");
  filled_ += static_cast<std::size_t>(stream_.gcount());
}

bool Lines::refill() {
  filled_ -= whole_;
  std::memmove(buffer_.data(), buffer_.data() + whole_, filled_);
  cursor_ = whole_ = 0;
  read_block();
  if (filled_ == 0) return false;
  if (filled_ < longest_line && !ends_line(buffer_[filled_ - 1])) buffer_[filled_++] = '\n';

  whole_ = head().find_last_of("\r\n") + 1;
  if (whole_ == 0) {
    ++number_;
    fail("the line is longer than the limit of 1 MiB (give each arc or entry a line of its own)");
  }
  return true;
}

void Lines::split_line() {
  char const* p = buffer_.data() + cursor_;
  if (std::exchange(after_cr_, false) && *p == '\n') {
    ++cursor_;
    return;
  }
  ++number_;
  while (!ends_line(*p)) {
    if (!is_plain(*p)) {
      if (std::size_t const blank = blank_at(p); blank != 0) {
        p += blank;
        continue;
      }
      if (is_control(*p)) {
        fail(fmt::format("byte 0x{:02X} is not text (save the file as plain text in UTF-8)", int{*p}));
      }
    }
    char const* const start = p;
    p = skip_field(p);
    fields_.emplace_back(start, static_cast<std::size_t>(p - start));
  }
  after_cr_ = *p == '\r';
  cursor_ = static_cast<std::size_t>(p + 1 - buffer_.data());
}

bool Lines::next() {
  fields_.clear();
  while (fields_.empty()) {
    if (cursor_ == whole_ && !refill()) return false;
    split_line();
  }
  return true;
}

void Lines::drop_comment(char marker, std::size_t first) {
  for (std::size_t field = first; field < size(); ++field) {
    if (fields_[field].front() == marker) fields_.resize(field);
  }
}

std::string_view Lines::text() const {
  return {fields_.front().data(), fields_.back().data() + fields_.back().size()};
}

std::uint64_t Lines::count(std::size_t field, std::string_view what) const {
  auto const value = to_count(fields_[field]);
  if (!value) fail(fmt::format("the number of {} is {}, which is not a count", what, shown(fields_[field])));
  return *value;
}

std::size_t Lines::extent(std::size_t field, std::string_view what) const {
  constexpr std::uint64_t most = std::numeric_limits<std::int32_t>::max();
  std::uint64_t const value = count(field, what);
  if (value > most) fail(fmt::format("{} {} are more than the limit of {}", value, what, most));
  return value;
}

std::int32_t Lines::index(std::size_t field, std::size_t extent, std::string_view what) const {
  auto const value = to_count(fields_[field]);
  if (value && *value >= 1 && *value <= extent) return static_cast<std::int32_t>(*value - 1);
  if (!value)
    fail(fmt::format("{} {} is not a whole number from 1 to {}", what, shown(fields_[field]), extent));
  fail(fmt::format(
      "{} {} is outside 1 to {} ({})", what, *value, extent,
      *value == 0 ? "this format counts from 1" : "correct it, or the size that the file declares"));
}

void Lines::fail(std::string const& what) const {
  throw file_error(name_, std::max<std::size_t>(number_, 1), what);
}

void Promise::check_kept(Lines const& lines) const {
  if (read_ == count_) return;
  lines.fail(fmt::format(
      "the file ends after {} of the {} {} that line {} declares (if it is whole, correct that line)", read_,
      count_, what_, line_));
}

void Promise::fail_long(Lines const& lines) const {
  lines.fail(fmt::format("there are more {} than the {} that line {} declares (correct that line)", what_,
                         count_, line_));
}

}  // namespace semielim::io
