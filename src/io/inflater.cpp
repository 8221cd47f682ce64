#include "inflater.hpp"

#include <cstring>
#include <istream>
#include <utility>

#include <fmt/format.h>
#include <semielim/io/error.hpp>

#include "lines.hpp"

namespace semielim::io {
namespace {

/// As much as a reader asks for at a time, so that it finds all of it ready.
constexpr std::size_t block_bytes = Lines::longest_line;
constexpr std::size_t awaited_bytes = std::size_t{1} << 16;
constexpr double always_inflated = 16 << 20;
constexpr double most_inflation = 100;

std::unique_ptr<char[]> new_block() { return std::make_unique_for_overwrite<char[]>(block_bytes); }

}  // namespace

Inflater::Inflater(std::istream& stream, std::string name, std::string_view start)
    : stream_(stream),
      name_(std::move(name)),
      current_(new_block()),
      taken_(static_cast<double>(start.size())),
      input_(new_block()),
      next_(new_block()) {
  constexpr int gzip_only = 16;
  if (inflateInit2(&state_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  state_.next_in = reinterpret_cast<Bytef*>(input_.get());
  state_.avail_in = static_cast<uInt>(start.copy(input_.get(), block_bytes));
}

Inflater::~Inflater() {
  if (ahead_.valid()) ahead_.wait();
  inflateEnd(&state_);
}

std::size_t Inflater::read(char* bytes, std::size_t size) {
  std::size_t count = 0;
  while (count < size && (!unread_.empty() || next_block())) {
    std::size_t const part = unread_.copy(bytes + count, size - count);
    unread_.remove_prefix(part);
    count += part;
  }
  given_ += static_cast<double>(count);
  return count;
}

void Inflater::check_growth(double allowance) const {
  if (given_ <= always_inflated + allowance + most_inflation * used_) return;
  throw file_error(name_, fmt::format("the gzipped data grows past the limit of {} times its size (if you "
                                      "trust the file, pipe it in through gunzip -c)",
                                      most_inflation));
}

bool Inflater::next_block() {
  std::size_t size = ahead_.valid() ? ahead_.get() : 0;
  while (size == 0) {
    take_input(true);
    if (state_.avail_in == 0 && is_between_members_) return false;
    if (state_.avail_in == 0) throw file_error(name_, "the gzipped data is cut short (fetch the file again)");
    size = inflate_block();
  }
  std::swap(current_, next_);
  unread_ = {current_.get(), size};
  used_ = taken_ - state_.avail_in;

  take_input(false);
  // Where no thread can be started, the work is deferred.
  if (state_.avail_in > 0)
    ahead_ = std::async(std::launch::async | std::launch::deferred, [this] { return inflate_block(); });
  return true;
}

void Inflater::take_input(bool waits) {
  std::size_t held = state_.avail_in;
  std::memmove(input_.get(), state_.next_in, held);
  while (stream_.readsome(input_.get() + held, static_cast<std::streamsize>(block_bytes - held)) > 0)
    held += static_cast<std::size_t>(stream_.gcount());
  if (held == 0 && waits) held = static_cast<std::size_t>(stream_.read(input_.get(), awaited_bytes).gcount());
  if (stream_.bad()) throw file_error(name_, "reading failed");
  taken_ += static_cast<double>(held - state_.avail_in);
  state_.next_in = reinterpret_cast<Bytef*>(input_.get());
  state_.avail_in = static_cast<uInt>(held);
}

std::size_t Inflater::inflate_block() {
  state_.next_out = reinterpret_cast<Bytef*>(next_.get());
  state_.avail_out = block_bytes;
  while (state_.avail_in > 0 && state_.avail_out > 0) {
    int const status = inflate(&state_, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) {
      throw file_error(name_, fmt::format("the gzipped data is damaged: {} (fetch the file again)",
                                          state_.msg != nullptr ? state_.msg : zError(status)));
    }
    // Gzipped files that have been joined are one file.
    is_between_members_ = status == Z_STREAM_END;
    if (is_between_members_) inflateReset(&state_);
  }
  return block_bytes - state_.avail_out;
}

}  // namespace semielim::io
