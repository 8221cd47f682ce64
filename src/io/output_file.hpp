#pragma once

#include <filesystem>
#include <memory>
#include <span>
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
    if (bytes.size() <= block)
      return write_in_place(bytes.size(), [&](char* to) { return to + bytes.copy(to, bytes.size()); });
    flush();
    write_through(bytes);
  }

  /// fill(to) writes a few bytes, at most `most`, and returns their end.
  template <class Fill>
  void write_in_place(std::size_t most, Fill const& fill) {
    if (most > block - filled_) flush();
    filled_ = static_cast<std::size_t>(fill(pending_.get() + filled_) - pending_.get());
  }

  void write_values(std::span<double const> values) {
    write({reinterpret_cast<char const*>(values.data()), values.size_bytes()});
  }
  /// Reads back what write_values wrote, from the value at `first` on.
  void read_values(std::size_t first, std::span<double> values);

  [[nodiscard]] std::string const& name() const { return name_; }

  /// Puts everything on the disk, which is where a full one shows.
  void finish();
  /// Follows finish(). It only renames, so that files that belong together change together.
  void commit();

 private:
  static constexpr std::size_t block = std::size_t{1} << 18;

  void flush();
  void write_through(std::string_view bytes);
  void note_draft();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
  bool draft_exists_ = false;
  std::unique_ptr<char[]> pending_ = std::make_unique_for_overwrite<char[]>(block);
  std::size_t filled_ = 0;
};

}  // namespace semielim::io
