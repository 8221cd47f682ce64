#include "lines.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <semielim/io/error.hpp>

#include "text.hpp"

namespace semielim::io {

Lines::Lines(Source& source)
    : source_(source), buffer_(std::make_shared_for_overwrite<char[]>(longest_line + 1)) {
  refill();
}

Lines Lines::preview(char separator) const {
  Lines copy = *this;
  copy.is_preview_ = true;
  copy.separator_ = separator;
  return copy;
}

bool Lines::refill() {
  if (has_ended_ || is_preview_) return false;
  filled_ -= cursor_;
  std::size_t const known = whole_ - cursor_;
  std::memmove(buffer_.get(), buffer_.get() + cursor_, filled_);
  cursor_ = 0;
  filled_ += source_.read(buffer_.get() + filled_, longest_line - filled_);
  has_ended_ = filled_ < longest_line;
  if (has_ended_ && filled_ > 0 && !ends_line(buffer_[filled_ - 1])) buffer_[filled_++] = '\n';

  whole_ = std::string_view(buffer_.get(), filled_).find_last_of("\r\n") + 1;
  if (whole_ == 0 && filled_ > 0) {
    number_ += 1 + inner_lines_;
    fail("the line is longer than the limit of 1 MiB (give each arc or entry a line of its own)");
  }
  return whole_ > known;
}

bool Lines::split_line() {
  line_ = buffer_.get() + cursor_;
  if (std::exchange(after_cr_, false) && *line_ == '\n') {
    ++cursor_;
    return true;
  }
  number_ += 1 + std::exchange(inner_lines_, 0);
  char const* end = nullptr;
  if (separator_ == blanks) {
    end = split_at_blanks(line_, fields_);
    if (!ends_line(*end))
      fail(fmt::format("byte 0x{:02X} is not text (save the file as plain text in UTF-8)", int{*end}));
  } else {
    while ((end = split_at(separator_, line_, buffer_.get() + whole_, fields_, inner_lines_)) == nullptr) {
      fields_.clear();
      inner_lines_ = 0;
      if (is_preview_) return false;
      if (!refill())
        fail("a double quote opens a field here, and none closes it (inside quotes, write \"\" for one)");
      line_ = buffer_.get();
    }
    if (std::ranges::all_of(fields_, [](auto field) { return field.empty() || field == "\"\""; }))
      fields_.clear();
  }
  after_cr_ = *end == '\r';
  cursor_ = static_cast<std::size_t>(end + 1 - buffer_.get());
  return true;
}

bool Lines::next() {
  fields_.clear();
  while (fields_.empty()) {
    if ((cursor_ == whole_ && !refill()) || !split_line()) return false;
  }
  return true;
}

bool Lines::split_again(char separator) {
  std::vector<std::string_view> fields;
  std::size_t inner_lines = 0;
  if (split_at(separator, line_, buffer_.get() + cursor_, fields, inner_lines) == nullptr) return false;
  fields_ = std::move(fields);
  return true;
}

void Lines::drop_comment(char marker, std::size_t first) {
  for (std::size_t field = first; field < size(); ++field) {
    if (fields_[field].starts_with(marker)) fields_.resize(field);
  }
}

void Lines::drop_terminator(char terminator) {
  if (!fields_.back().ends_with(terminator)) return;
  fields_.back().remove_suffix(1);
  if (fields_.back().empty()) fields_.pop_back();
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
  throw file_error(name(), std::max<std::size_t>(number_, 1), what);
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
