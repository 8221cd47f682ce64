#include "npy_file.hpp"

#include <strings.h>

#include <filesystem>
#include <fstream>

namespace semielim::cli {

std::optional<NpyFile> NpyFile::open(std::string const& name) {
  std::string start(io::longest_npy_header, '\0');
  start.resize(std::ifstream(name, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  if (!start.starts_with("\x93NUMPY")) return std::nullopt;
  io::NpyHeader const header = io::parse_npy_header(start, name);
  std::string const type = header.dtype.substr(1);
  bool const is_complex = type == "c16";
  if (header.dtype[0] != io::npy_dtype(false)[0] ||
      !(is_complex || type == "f8" || type == "f4" || type == "i8" || type == "i4"))
    return std::nullopt;
  std::size_t const offset = io::npy_data_offset(start, name);
  // The reader for one machine says what is wrong with a file of another length.
  if (std::filesystem::file_size(name) != offset + header.rows * header.columns * std::stoul(type.substr(1)))
    return std::nullopt;
  return NpyFile{name, header, static_cast<std::int64_t>(offset), is_complex};
}

bool names_npy(std::string const& file) {
  return strcasecmp(std::filesystem::path(file).extension().c_str(), ".npy") == 0;
}

}  // namespace semielim::cli
