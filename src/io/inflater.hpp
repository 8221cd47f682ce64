#pragma once

#include <cstddef>
#include <future>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include <zlib.h>

namespace semielim::io {

/// Inflates gzipped data a block ahead of its reader, on a second thread. That thread never touches the
/// stream, and gets only bytes that had already arrived, so nothing waits for input that is not needed yet.
class Inflater {
 public:
  /// `start` has been taken from the stream.
  Inflater(std::istream& stream, std::string name, std::string_view start);
  Inflater(Inflater const&) = delete;
  Inflater& operator=(Inflater const&) = delete;
  ~Inflater();

  /// Gives fewer than `size` bytes only at the end.
  std::size_t read(char* bytes, std::size_t size);

  /// Throws file_error if more has been read than the packed size justifies, beyond `allowance` bytes.
  void check_growth(double allowance) const;

 private:
  bool next_block();
  void take_input(bool waits);
  std::size_t inflate_block();

  std::istream& stream_;
  std::string name_;
  std::unique_ptr<char[]> current_;
  std::string_view unread_;
  double taken_ = 0;
  double used_ = 0;
  double given_ = 0;

  // While `ahead_` is valid, these belong to its thread.
  z_stream state_{};
  std::unique_ptr<char[]> input_;
  std::unique_ptr<char[]> next_;
  bool is_between_members_ = false;
  std::future<std::size_t> ahead_;
};

}  // namespace semielim::io
