#pragma once

// The header of a NumPy .npy file, for programs that move the array's bytes themselves.

#include <cstddef>
#include <string>
#include <string_view>

#include <semielim/io/error.hpp>

namespace semielim::io {

struct NpyHeader {
  /// Byte order, kind and bytes, as NumPy spells them: `<f8`, `<c16`, `|u1`.
  std::string dtype;
  /// An array of one dimension is read as a column.
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// Column by column, and not row by row.
  bool fortran_order = false;

  friend bool operator==(NpyHeader const&, NpyHeader const&) = default;
};

/// The dtype of this machine's double, or of its std::complex<double>.
std::string npy_dtype(bool is_complex);

/// All that comes before the entries. Its length is a multiple of 64.
std::string format_npy_header(NpyHeader const& header);

/// Longer headers are refused, so this many bytes of a file are enough for what follows.
inline constexpr std::size_t longest_npy_header = 4096;

/// Where the entries start, from the first 12 bytes of the file or more. Throws file_error for `name`.
std::size_t npy_data_offset(std::string_view start, std::string const& name);

/// `start` holds the file up to its entries at least. Versions 1 to 3 are read. Throws file_error for `name`
/// unless the array has one or two dimensions, and holds booleans, integers, or real or complex numbers of
/// single or double precision.
NpyHeader parse_npy_header(std::string_view start, std::string const& name);

}  // namespace semielim::io
