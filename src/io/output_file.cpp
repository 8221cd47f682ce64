#include "output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include <semielim/io/drafts.hpp>
#include <semielim/io/table.hpp>

namespace semielim::io {

void remove_drafts() noexcept {
  for (auto const& slot : detail::named_drafts) {
    if (char const* const path = slot) unlink(path);
  }
}

void OutputFile::note_draft() {
  draft_exists_ = true;
  detail::replace_draft(nullptr, draft_.c_str());
}

OutputFile::OutputFile(std::filesystem::path const& file) : name_(file.string()) {
  // A symbolic link stays, and the file behind it is replaced.
  std::error_code error;
  target_ = weakly_canonical(absolute(file), error);
  if (error) throw file_error(name_, "cannot be written: " + error.message());
  draft_ = target_.parent_path() / (".semielim-" + std::to_string(std::random_device{}()) + ".part");

  struct stat old{};
  bool const replaces = stat(target_.c_str(), &old) == 0;
  if (replaces && !S_ISREG(old.st_mode)) throw file_error(name_, "cannot be written: it is not a plain file");
  if (replaces && access(target_.c_str(), W_OK) != 0) fail();

  constexpr mode_t everyone = 0666;
  mode_t const mode = replaces ? old.st_mode & everyone : everyone;
#ifdef O_TMPFILE
  // A draft with no name leaves nothing behind when the process is killed. Not every file system has them.
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
  }
#endif
  if (descriptor_ < 0) {
    descriptor_ = open(draft_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    if (descriptor_ < 0) fail();
    note_draft();
  }
  if (replaces) fchmod(descriptor_, mode);
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (draft_exists_) unlink(draft_.c_str());
  detail::replace_draft(draft_.c_str(), nullptr);
}

void OutputFile::flush() { write_through({pending_.get(), std::exchange(filled_, 0)}); }

void OutputFile::write_through(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    auto const written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

void OutputFile::read_values(std::size_t first, std::span<double> values) {
  flush();
  auto const count =
      pread(descriptor_, values.data(), values.size_bytes(), static_cast<off_t>(first * sizeof(double)));
  if (count < 0) fail();
  if (static_cast<std::size_t>(count) != values.size_bytes())
    throw file_error(name_, "cannot be written: its scratch file is short");
}

void OutputFile::finish() {
  flush();
  if (fsync(descriptor_) != 0) fail();
  if (!draft_exists_) {
    std::string const nameless = "/proc/self/fd/" + std::to_string(descriptor_);
    if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    note_draft();
  }
}

void OutputFile::commit() {
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_exists_ = false;
}

void OutputFile::fail() const {
  throw file_error(name_, "cannot be written: " + std::generic_category().message(errno));
}

}  // namespace semielim::io
