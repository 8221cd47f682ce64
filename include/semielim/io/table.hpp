#pragma once

#include <complex>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <semielim/io/error.hpp>
#include <semielim/io/graph.hpp>

namespace semielim::io {

/// What the rows and columns of a table stand for, and so what its CSV looks like.
enum class TableForm {
  /// Nothing: one line of numbers to a row.
  numbers,
  /// Vertices by vertices, with their names in the first row and column.
  matrix,
  /// Vertices by vertices, as a `from,to,value` line for each entry. CSV only.
  pairs,
  /// One column, as a `vertex,value` line for each row.
  vertices,
  /// One column, as a `from,to,value` line for each of Table::arcs. CSV only.
  arcs,
};

/// Describes a result. What the spans refer to must outlive the writer.
struct Table {
  std::size_t rows = 0;
  std::size_t columns = 1;
  TableForm form = TableForm::numbers;
  /// Only with TableForm::numbers.
  bool is_complex = false;
  /// Each is empty when the names are 1, 2, 3 and so on.
  std::span<std::string const> row_names{};
  std::span<std::string const> column_names{};
  /// For TableForm::arcs: one for each row. Both ends index `row_names`.
  std::span<Arc const> arcs{};
  /// The headings of the forms that have a line for each entry. A second one adds a column of second values.
  std::string heading = "value";
  std::string second_heading{};
};

struct WrittenTable {
  /// The files alongside that hold the rows' and the columns' names, where they were written. Without the
  /// second, the columns of a matrix are named like its rows.
  std::filesystem::path row_names;
  std::filesystem::path column_names;
  /// For a heat map: what its colours mean, in words for a person.
  std::string legend;
};

/// Writes NumPy .npy, .csv, a Matrix Market .mtx array or a .png heat map, as the extension says, from rows
/// that come in order. Its memory does not grow with the number of entries. Text holds each number in the
/// shortest form that reads back exactly.
///
/// Nothing appears until commit(), and an old file stays as it was until then. Throws file_error if writing
/// fails, and std::invalid_argument if the calls do not fit the Table.
class TableWriter {
 public:
  TableWriter(std::filesystem::path const& file, Table table);
  TableWriter(TableWriter&&) noexcept;
  TableWriter& operator=(TableWriter&&) noexcept;
  ~TableWriter();

  /// Any number of whole rows, row by row. `second` is as long as `values` if there is a second heading.
  void append(std::span<double const> values, std::span<double const> second = {});
  void append(std::span<std::complex<double> const> values);

  /// Follows the last row.
  WrittenTable commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Only the files alongside, for a program that writes the entries of `file` itself. They are
/// drafted before commit_entries(), and appear after it.
WrittenTable write_names(std::filesystem::path const& file, Table const& table,
                         std::function<void()> const& commit_entries);

/// The files that a writer of `file` may replace: that one, and those for names.
std::vector<std::filesystem::path> files_written_for(std::filesystem::path const& file);

/// Throws the file_error that a writer would throw for this path, so that no long computation is wasted.
void check_writable(std::filesystem::path const& file, TableForm form = TableForm::numbers);

/// For the handler of a signal that ends the process. Where a file system has no nameless files, an
/// unfinished table is in a hidden one, which this removes.
void remove_drafts() noexcept;

}  // namespace semielim::io
