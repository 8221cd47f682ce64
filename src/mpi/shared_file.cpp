#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <functional>
#include <random>
#include <system_error>
#include <utility>

#include <semielim/io/drafts.hpp>
#include <semielim/io/error.hpp>
#include <semielim/mpi/shared_file.hpp>

namespace semielim::detail::distributed {

namespace fs = std::filesystem;

namespace {

bool is_lack_of_room(int cause) { return cause == ENOSPC || cause == EDQUOT || cause == EFBIG; }

/// Returns errno, or 0. Not every file system can set room aside.
int reserve([[maybe_unused]] int descriptor, [[maybe_unused]] std::int64_t bytes) {
#ifdef __linux__
  if (fallocate(descriptor, 0, 0, bytes) != 0) return errno;
#endif
  return 0;
}

}  // namespace

SharedFile::SharedFile(mpi::grid ranks, std::string name, char const* verb)
    : ranks_(std::move(ranks)), name_(std::move(name)), verb_(verb) {}

SharedFile::~SharedFile() { close(); }

void SharedFile::agree() const {
  std::string const complaint = ranks_.everyone().first_complaint(complaint_);
  if (!complaint.empty()) throw io::file_error(name_, std::string("cannot be ") + verb_ + ": " + complaint);
}

void SharedFile::complain(std::string const& reason) {
  if (complaint_.empty()) complaint_ = reason;
}

void SharedFile::note(int code) {
  if (code != MPI_SUCCESS) complain(error_text(code));
}

void SharedFile::open(fs::path const& file, int mode) {
  // The system names a fault better than MPI does.
  std::error_code error;
  if (!is_regular_file(file, error)) {
    complain((error ? error.message() : "it is not a plain file") +
             (ranks_.rank() == 0 ? "" : " on rank " + std::to_string(ranks_.rank())));
  }
  if (complaint_.empty()) note(MPI_File_open(MPI_COMM_SELF, file.c_str(), mode, MPI_INFO_NULL, &handle_));
}

void SharedFile::close() {
  if (handle_ != MPI_FILE_NULL) note(MPI_File_close(&handle_));
}

void SharedFile::move(std::int64_t offset, Bytes const& bytes, bool writes) {
  constexpr std::size_t most = 1 << 30;
  for (std::size_t done = 0; done < bytes.size && complaint_.empty();) {
    int const count = static_cast<int>(std::min(most, bytes.size - done));
    void* const data = static_cast<char*>(bytes.data) + done;
    MPI_Offset const at = offset + static_cast<MPI_Offset>(done);
    MPI_Status status{};
    errno = 0;
    int const code = writes ? MPI_File_write_at(handle_, at, data, count, MPI_BYTE, &status)
                            : MPI_File_read_at(handle_, at, data, count, MPI_BYTE, &status);
    int const cause = errno;
    int moved = 0;
    MPI_Get_count(&status, MPI_BYTE, &moved);
    done += static_cast<std::size_t>(std::max(moved, 0));
    if (code == MPI_SUCCESS && moved > 0) continue;
    // MPI passes on no cause, but leaves that of the system call behind.
    if (is_lack_of_room(cause)) complain(std::generic_category().message(cause));
    note(code);
    complain(writes ? "the disk is full, or failed" : "it ends early, or the disk failed");
  }
}

InputFile::InputFile(mpi::grid const& ranks, fs::path const& file, std::int64_t size)
    : SharedFile(ranks, file.string(), "read") {
  open(file, MPI_MODE_RDONLY);
  MPI_Offset found = 0;
  if (complaint_.empty()) note(MPI_File_get_size(handle_, &found));
  if (found < size) {
    complain("it has " + std::to_string(found) + " bytes, but the matrix ends at " + std::to_string(size));
  }
  agree();
}

void OutputFile::create_draft(fs::path const& file, std::int64_t bytes) {
  // A symbolic link stays, and the file behind it is replaced.
  std::error_code error;
  target_ = weakly_canonical(absolute(file), error);
  if (error) return complain(error.message());
  fs::file_status const old = status(target_, error);
  if (exists(old) && !is_regular_file(old)) return complain("it is not a plain file");

  fs::path const draft =
      target_.parent_path() / (".semielim-" + std::to_string(std::random_device{}()) + ".part");
  bool const allowed = !exists(old) || access(target_.c_str(), W_OK) == 0;
  constexpr mode_t everyone = 0666;
  int const created = allowed ? ::open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, everyone) : -1;
  if (created < 0) return complain(std::generic_category().message(errno));
  // A lack of room then shows once and at the start, and not in MPI's remarks from every rank.
  int const cause = reserve(created, bytes);
  ::close(created);
  if (is_lack_of_room(cause)) {
    unlink(draft.c_str());
    return complain(std::generic_category().message(cause));
  }
  if (exists(old)) permissions(draft, old.permissions(), error);
  draft_ = draft.string();
}

OutputFile::OutputFile(mpi::grid const& ranks, fs::path const& file, std::string_view header,
                       std::int64_t size)
    : SharedFile(ranks, file.string(), "written"), size_(size) {
  if (ranks.rank() == 0) create_draft(file, std::ssize(header) + size);
  agree();
  std::array sizes{header.size(), draft_.size()};
  ranks.everyone().broadcast(0, bytes_of(&sizes, 1));
  start_ = static_cast<std::int64_t>(sizes[0]);
  draft_.resize(sizes[1]);
  ranks.everyone().broadcast(0, bytes_of(draft_.data(), draft_.size()));

  open(draft_, MPI_MODE_WRONLY);
  if (ranks.rank() == 0) move(0, bytes_of(header.data(), header.size()), true);
  try {
    agree();
  } catch (...) {
    unlink(draft_.c_str());
    throw;
  }
  replace_draft(nullptr, draft_.c_str());
}

// Any rank removes the draft, because one that fails alone has the others killed.
OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
  replace_draft(draft_.c_str(), nullptr);
}

void OutputFile::write(std::int64_t offset, Bytes const& bytes) {
  move(start_ + offset, bytes, true);
  written_ += static_cast<std::int64_t>(bytes.size);
}

void OutputFile::commit() {
  if (complaint_.empty()) note(MPI_File_sync(handle_));
  close();
  if (std::int64_t const total = all_reduce(ranks_, written_, std::plus<>()); total != size_) {
    complain("the ranks gave " + std::to_string(total) + " bytes for a matrix of " + std::to_string(size_));
  }
  agree();
  std::error_code error;
  if (ranks_.rank() == 0) fs::rename(draft_, target_, error);
  if (error) complain(error.message());
  agree();
  draft_.clear();
}

}  // namespace semielim::detail::distributed
