#pragma once

// Files that all ranks use at once, through MPI-IO. Each rank has a handle of its own, so that a rank that
// fails can close it without the others.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <semielim/mpi/grid.hpp>

namespace semielim::detail::distributed {

/// A fault is kept until the next agree(), which is collective and throws io::file_error on every rank.
class SharedFile {
 public:
  SharedFile(SharedFile const&) = delete;
  SharedFile& operator=(SharedFile const&) = delete;

  void agree() const;

 protected:
  SharedFile(mpi::grid ranks, std::string name, char const* verb);
  ~SharedFile();

  void open(std::filesystem::path const& file, int mode);
  void close();
  void move(std::int64_t offset, Bytes const& bytes, bool writes);
  void complain(std::string const& reason);
  void note(int code);

  mpi::grid ranks_;
  MPI_File handle_ = MPI_FILE_NULL;
  std::string complaint_;

 private:
  std::string name_;
  char const* verb_;
};

class InputFile : public SharedFile {
 public:
  /// Collective. The file must hold at least `size` bytes.
  InputFile(mpi::grid const& ranks, std::filesystem::path const& file, std::int64_t size);

  void read(std::int64_t offset, Bytes const& bytes) { move(offset, bytes, false); }
};

/// Writes a draft beside the file, which takes the file's place in commit() or else is removed.
class OutputFile : public SharedFile {
 public:
  /// Collective. The header is that of rank 0, and offsets count from its end. `size` bytes will follow it.
  OutputFile(mpi::grid const& ranks, std::filesystem::path const& file, std::string_view header,
             std::int64_t size);
  ~OutputFile();

  void write(std::int64_t offset, Bytes const& bytes);

  /// Collective. The ranks together must have written all of them.
  void commit();

 private:
  void create_draft(std::filesystem::path const& file, std::int64_t bytes);

  std::filesystem::path target_;
  std::string draft_;
  std::int64_t size_;
  std::int64_t start_ = 0;
  std::int64_t written_ = 0;
};

}  // namespace semielim::detail::distributed
