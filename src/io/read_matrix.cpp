#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <semielim/io/matrix.hpp>

#include "growth.hpp"
#include "input.hpp"

namespace semielim::io {
namespace {

/// The options, with a further step once the caller has passed the header.
MatrixOptions followed_by(MatrixOptions options, std::function<void(MatrixHeader const&)> step) {
  options.on_header = [check = std::move(options.on_header),
                       step = std::move(step)](MatrixHeader const& header) {
    if (check) check(header);
    step(header);
  };
  return options;
}

template <class T>
void allocate(std::vector<T>& values, MatrixHeader const& header) {
  require_memory(static_cast<double>(header.rows * header.columns) * sizeof(T),
                 fmt::format("a matrix of {} x {}", header.rows, header.columns));
  values.resize(header.rows * header.columns);
}

/// Of order n, a pair of small squares at a time.
template <class T>
void transpose_square(std::vector<T>& values, std::size_t n) {
  constexpr std::size_t side = 16;
  for (std::size_t left = 0; !values.empty() && left < n; left += side) {
    for (std::size_t top = left; top < n; top += side) {
      for (std::size_t j = left; j < std::min(left + side, n); ++j) {
        for (std::size_t i = std::max(top, j + 1); i < std::min(top + side, n); ++i)
          std::swap(values[i + j * n], values[j + i * n]);
      }
    }
  }
}

}  // namespace

Matrix read_matrix(std::istream& stream, std::string const& name, MatrixOptions const& options) {
  Matrix matrix;
  visit_matrix(stream, name, followed_by(options, [&](MatrixHeader const& header) { matrix = {header}; }),
               [&](std::span<Entry const> entries) {
                 for (Entry const& entry : entries) append(matrix.entries, entry, "entries");
               });
  return matrix;
}

Matrix read_matrix(std::filesystem::path const& file, MatrixOptions const& options) {
  Matrix matrix;
  with_input(file, [&](std::istream& stream, std::string const& name) {
    matrix = read_matrix(stream, name, options);
  });
  return matrix;
}

DenseMatrix read_dense_matrix(std::filesystem::path const& file, MatrixOptions const& options) {
  DenseMatrix matrix;
  auto const start = [&](MatrixHeader const& header) {
    matrix = {header};
    header.is_complex ? allocate(matrix.complex, header) : allocate(matrix.real, header);
  };
  // Each entry of a row would miss the cache, so a square that starts along one is turned at the end.
  std::optional<bool> turned;
  visit_matrix(file, followed_by(options, start), [&](std::span<Entry const> entries) {
    if (!turned)
      turned = matrix.rows == matrix.columns && entries.size() > 1 && entries[0].row == entries[1].row;
    bool const by_rows = *turned;
    for (Entry const& entry : entries) {
      std::size_t const at =
          by_rows ? entry.column + entry.row * matrix.rows : entry.row + entry.column * matrix.rows;
      if (matrix.is_complex) {
        matrix.complex[at] += entry.value;
      } else {
        matrix.real[at] += entry.value.real();
      }
    }
  });
  if (turned.value_or(false)) {
    transpose_square(matrix.real, matrix.rows);
    transpose_square(matrix.complex, matrix.rows);
  }
  return matrix;
}

}  // namespace semielim::io
