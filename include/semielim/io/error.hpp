#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace semielim::io {

/// What messages call an input. The readers take `-` for standard input.
inline std::string input_name(std::filesystem::path const& file) {
  return file == "-" ? "standard input" : file.string();
}

/// A file that cannot be read or written. what() is `file:line: what is wrong`, without the line when the
/// fault belongs to the whole file.
class file_error : public std::runtime_error {
 public:
  file_error(std::string const& file, std::string const& what) : std::runtime_error(file + ": " + what) {}
  file_error(std::string const& file, std::size_t line, std::string const& what)
      : file_error(file + ":" + std::to_string(line), what) {}
};

/// Work that was refused because it would not fit in memory.
class memory_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace semielim::io
