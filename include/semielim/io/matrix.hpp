#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include <semielim/io/error.hpp>
#include <semielim/io/memory.hpp>

namespace semielim::io {

/// Rows and columns count from 0. The value is finite.
struct Entry {
  std::int32_t row;
  std::int32_t column;
  std::complex<double> value;
};

/// The sum of its entries: a position may come more than once, and one that never comes holds 0. Both
/// triangles of a symmetric, skew-symmetric or Hermitian file are listed.
struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  bool is_complex = false;
  std::vector<Entry> entries;
};

/// Reads Matrix Market in any of its forms. The entries of a pattern are 1. Throws file_error.
Matrix read_matrix(std::filesystem::path const& file, SizeCheck const& check_size = {});

/// The same from a stream. `name` stands for it in messages.
Matrix read_matrix(std::istream& stream, std::string const& name, SizeCheck const& check_size = {});

}  // namespace semielim::io
