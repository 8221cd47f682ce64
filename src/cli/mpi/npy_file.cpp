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
  bool const is_complex = header.dtype == io::npy_dtype(true);
  if (!is_complex && header.dtype != io::npy_dtype(false)) return std::nullopt;
  return NpyFile{name, header, static_cast<std::int64_t>(io::npy_data_offset(start, name)), is_complex};
}

bool names_npy(std::string const& file) {
  return strcasecmp(std::filesystem::path(file).extension().c_str(), ".npy") == 0;
}

}  // namespace semielim::cli
