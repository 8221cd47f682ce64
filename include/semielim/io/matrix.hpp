#pragma once

// Each reader takes Matrix Market in any of its forms, NumPy .npy or a table of numbers such as CSV, gzipped
// or not, and throws file_error. The file `-` is standard input. For a stream, `name` stands for it in
// messages.

#include <complex>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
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

struct MatrixHeader {
  std::size_t rows = 0;
  std::size_t columns = 0;
  bool is_complex = false;
  /// How the file is read, in words for a person.
  std::string format{};
  /// The file is from a locale that writes 1,5 for 1.5.
  bool decimal_comma = false;
};

struct MatrixOptions {
  /// Refuses any other shape. CSV declares no number of rows, so without this or `rows` it is held in
  /// memory, at 8 bytes for each real number, until they have been counted.
  bool square = false;
  /// Lines like `1,5` hold one number and not two. Pass on a matrix's own flag to its right-hand side.
  bool decimal_comma = false;
  /// Called once, before any entry. It may refuse the file by throwing memory_error or std::invalid_argument,
  /// to which the reader adds the file and the line.
  std::function<void(MatrixHeader const&)> on_header{};
  /// Of a CSV file, if read_matrix_header has counted them.
  std::size_t rows = 0;
};

/// Reads no further than it must, and keeps nothing. That is to the end of a CSV file, unless it is `square`.
MatrixHeader read_matrix_header(std::filesystem::path const& file, MatrixOptions const& options = {});

/// Takes a few entries at a time, in the file's order. The matrix is their sum: a position may come more than
/// once, and one that never comes holds 0. Both triangles of a symmetric, skew-symmetric or Hermitian file
/// come, and the entries of a pattern are 1.
using EntryVisitor = std::function<void(std::span<Entry const>)>;

/// Keeps nothing, so that the caller can keep a part.
void visit_matrix(std::filesystem::path const& file, MatrixOptions const& options, EntryVisitor const& visit);
void visit_matrix(std::istream& stream, std::string const& name, MatrixOptions const& options,
                  EntryVisitor const& visit);

struct Matrix : MatrixHeader {
  /// As an EntryVisitor gets them.
  std::vector<Entry> entries{};
};

Matrix read_matrix(std::filesystem::path const& file, MatrixOptions const& options = {});
Matrix read_matrix(std::istream& stream, std::string const& name, MatrixOptions const& options = {});

struct DenseMatrix : MatrixHeader {
  /// Column by column, in the one of these that `is_complex` selects. Repeated entries have been summed.
  std::vector<double> real{};
  std::vector<std::complex<double>> complex{};
};

DenseMatrix read_dense_matrix(std::filesystem::path const& file, MatrixOptions const& options = {});

}  // namespace semielim::io
