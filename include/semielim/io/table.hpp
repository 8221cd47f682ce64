#pragma once

#include <complex>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include <semielim/io/error.hpp>

namespace semielim::io {

/// A dense result to write. Entries are asked for one at a time, so they may be stored in any type and
/// layout.
struct Table {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::function<std::complex<double>(std::size_t row, std::size_t column)> entry{};
  bool is_complex = false;
  /// Rows and columns both stand for the vertices of a graph.
  bool by_vertex = false;
  /// The vertices' names; empty when they are 1 … n.
  std::span<std::string const> names{};
};

/// Writes NumPy .npy, .csv or a Matrix Market .mtx array, as the extension says. Text holds each number in
/// the shortest form that reads back exactly. The file appears whole or not at all. Formats with no place for
/// names get them in names_file(file), one to a line; returns whether that was written. Throws file_error.
bool write_table(std::filesystem::path const& file, Table const& table);

std::filesystem::path names_file(std::filesystem::path const& file);

/// Throws the file_error that write_table would throw for this path, so that no long computation is wasted.
void check_writable(std::filesystem::path const& file);

}  // namespace semielim::io
