#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace semielim::io {

/// A file that takes the place of its target in one step, at commit(). Until then the target is as it was.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path const& file);
  OutputFile(OutputFile const&) = delete;
  OutputFile(OutputFile&&) = delete;
  OutputFile& operator=(OutputFile const&) = delete;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  void write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() >= block) flush();
  }

  /// Puts everything on the disk, which is where a full one shows.
  void finish();
  /// Follows finish().
  void commit();

 private:
  static constexpr std::size_t block = std::size_t{1} << 18;

  void flush();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
  bool draft_exists_ = false;
  std::string pending_;
};

}  // namespace semielim::io
