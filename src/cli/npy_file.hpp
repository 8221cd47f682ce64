#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <semielim/io/npy.hpp>

namespace semielim::cli {

/// A .npy file whose entries can be read in parts.
struct NpyFile {
  /// Nothing, unless the file is whole and uncompressed, in this machine's byte order, and holds complex
  /// doubles, or real numbers or signed integers of 4 or 8 bytes.
  static std::optional<NpyFile> open(std::string const& name);

  std::string name;
  io::NpyHeader header;
  std::int64_t offset;
  bool is_complex;
};

/// Whether a result of this name is written as .npy.
bool names_npy(std::string const& file);

}  // namespace semielim::cli
