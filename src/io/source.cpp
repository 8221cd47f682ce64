#include "source.hpp"

#include <algorithm>
#include <filesystem>
#include <istream>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>
#include <semielim/io/error.hpp>

#include "text.hpp"

namespace semielim::io {
namespace {

constexpr std::size_t start_length = 512;
constexpr double always_inflated = 16 << 20;
constexpr double most_inflation = 100;

}  // namespace

struct Source::Inflater {
  explicit Inflater(std::string_view start) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
    take(start.copy(input.data(), start.size()));
  }
  Inflater(Inflater const&) = delete;
  Inflater& operator=(Inflater const&) = delete;
  ~Inflater() { inflateEnd(&stream); }

  void take(std::size_t count) {
    stream.next_in = reinterpret_cast<Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(count);
    taken += static_cast<double>(count);
  }

  z_stream stream{};
  std::vector<char> input = std::vector<char>(std::size_t{1} << 16);
  double taken = 0;
  double given = 0;
  bool is_between_members = false;
};

Source::Source(std::istream& stream, std::string name)
    : stream_(stream), name_(std::move(name)), start_(start_length, '\0') {
  start_.resize(read_stream(start_.data(), start_.size()));
  if (start_.starts_with("\x1F\x8B")) {
    inflater_ = std::make_unique<Inflater>(start_);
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
  Inflater& inflater = *inflater_;
  z_stream& stream = inflater.stream;
  stream.next_out = reinterpret_cast<Bytef*>(bytes);
  stream.avail_out = static_cast<uInt>(size);
  while (stream.avail_out > 0) {
    if (stream.avail_in == 0) inflater.take(read_stream(inflater.input.data(), inflater.input.size()));
    if (stream.avail_in == 0 && inflater.is_between_members) break;
    int const status = ::inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR)
      throw file_error(name_, "the gzipped data is cut short (fetch the file again)");
    if (status != Z_OK && status != Z_STREAM_END) {
      throw file_error(name_, fmt::format("the gzipped data is damaged: {} (fetch the file again)",
                                          stream.msg != nullptr ? stream.msg : zError(status)));
    }
    // Gzipped files that have been joined are one file.
    inflater.is_between_members = status == Z_STREAM_END;
    if (inflater.is_between_members) inflateReset(&stream);
  }

  std::size_t const count = size - stream.avail_out;
  inflater.given += static_cast<double>(count);
  if (inflater.given > always_inflated + allowance_ + most_inflation * (inflater.taken - stream.avail_in)) {
    throw file_error(name_,
                     fmt::format("the gzipped data grows past the limit of {} times its size (if you trust "
                                 "the file, pipe it in through gunzip -c)",
                                 most_inflation));
  }
  return count;
}

}  // namespace semielim::io
