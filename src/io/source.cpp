#include "source.hpp"

#include <filesystem>
#include <istream>
#include <utility>

#include <semielim/io/error.hpp>

#include "inflater.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

constexpr std::size_t start_length = 512;

}  // namespace

Source::Source(std::istream& stream, std::string name)
    : stream_(stream), name_(std::move(name)), start_(start_length, '\0') {
  start_.resize(read_stream(start_.data(), start_.size()));
  if (start_.starts_with("\x1F\x8B")) {
    inflater_ = std::make_unique<Inflater>(stream_, name_, start_);
    start_.resize(start_length);
    start_.resize(inflate(start_.data(), start_.size()));
  }
  if (start_.empty()) throw file_error(name_, "the file is empty");
}

Source::~Source() = default;

std::string Source::extension() const {
  std::filesystem::path const file = lower_case(name_);
  return (file.extension() == ".gz" ? file.stem() : file).extension().string();
}

std::size_t Source::read(char* bytes, std::size_t size) {
  std::size_t const kept = start_.copy(bytes, size, start_given_);
  start_given_ += kept;
  return kept + (inflater_ ? inflate(bytes + kept, size - kept) : read_stream(bytes + kept, size - kept));
}

std::size_t Source::read_stream(char* bytes, std::size_t size) {
  stream_.read(bytes, static_cast<std::streamsize>(size));
  if (stream_.bad()) throw file_error(name_, "reading failed");
  return static_cast<std::size_t>(stream_.gcount());
}

std::size_t Source::inflate(char* bytes, std::size_t size) {
  std::size_t const count = inflater_->read(bytes, size);
  inflater_->check_growth(allowance_);
  return count;
}

}  // namespace semielim::io
