#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace semielim::io {

class Inflater;

/// The bytes of a stream, inflated if they are gzipped.
class Source {
 public:
  Source(std::istream& stream, std::string name);
  Source(Source const&) = delete;
  Source& operator=(Source const&) = delete;
  ~Source();

  [[nodiscard]] std::string const& name() const { return name_; }
  /// In lower case, and from before a final `.gz`.
  [[nodiscard]] std::string extension() const;
  /// Enough of the first bytes to tell a binary format by. read() gives them too.
  [[nodiscard]] std::string_view start() const { return start_; }

  /// Gives fewer than `size` bytes only at the end.
  std::size_t read(char* bytes, std::size_t size);

  /// Exempts entries of a dense matrix, as they are read, from the limit on inflation. One that is mostly
  /// zeros packs as tightly as a bomb, but its extents are checked.
  void allow_entries(std::size_t count) {
    constexpr double longest_entry = 64;
    allowance_ += static_cast<double>(count) * longest_entry;
  }

 private:
  std::size_t read_stream(char* bytes, std::size_t size);
  std::size_t inflate(char* bytes, std::size_t size);

  std::istream& stream_;
  std::string name_;
  std::string start_;
  std::size_t start_given_ = 0;
  double allowance_ = 0;
  std::unique_ptr<Inflater> inflater_;
};

}  // namespace semielim::io
