#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <semielim/io/matrix.hpp>

#include "format.hpp"
#include "grid.hpp"
#include "growth.hpp"
#include "input.hpp"
#include "matrix_market.hpp"
#include "npy_entries.hpp"

namespace semielim::io {
namespace {

[[noreturn]] void refuse_infinite(Entry entry) {
  throw std::invalid_argument(
      fmt::format("the entry in {} is infinite (a matrix must have finite entries)", position_of(entry)));
}

inline void require_finite(Entry const& entry) {
  if (!std::isfinite(entry.value.real()) || !std::isfinite(entry.value.imag())) refuse_infinite(entry);
}

/// Ends the reading where no entries are wanted.
struct OnlyHeader {
  MatrixHeader header;
};

/// Hands the caller the header, and then the entries in batches if there is a visitor.
class Courier {
 public:
  Courier(MatrixOptions const& options, EntryVisitor const& visit) : options_(options), visit_(visit) {}

  void start(MatrixHeader const& header) const {
    if (options_.square && header.rows != header.columns) {
      throw std::invalid_argument(
          fmt::format("the matrix is {} x {}, but it must be square", header.rows, header.columns));
    }
    if (options_.on_header) options_.on_header(header);
    if (!wants_entries()) throw OnlyHeader{header};
  }

  [[nodiscard]] bool wants_entries() const { return static_cast<bool>(visit_); }

  void add(Entry const& entry) {
    require_finite(entry);
    batch_[count_++] = entry;
    if (count_ == batch_.size()) flush();
  }

  void flush() { visit_(std::span(batch_).first(std::exchange(count_, 0))); }

 private:
  MatrixOptions const& options_;
  EntryVisitor const& visit_;
  std::vector<Entry> batch_ = std::vector<Entry>(1024);
  std::size_t count_ = 0;
};

void visit_npy(Source& source, Courier& courier) {
  NpyEntries file(source);
  courier.start(file.header());
  for (auto block = file.next(); !block.empty(); block = file.next()) {
    for (Entry const& entry : block) courier.add(entry);
  }
}

void visit_matrix_market(Lines& lines, Courier& courier) {
  MatrixMarket file(lines);
  auto const& header = file.header();
  courier.start({header.rows, header.columns, header.field == MatrixMarket::Field::complex, "Matrix Market"});
  for (Entry entry{}; file.next(entry);) {
    courier.add(entry);
    if (auto const image = file.mirror(entry)) courier.add(*image);
  }
}

Entry entry_at(std::size_t row, std::size_t column, std::complex<double> value) {
  return {static_cast<std::int32_t>(row), static_cast<std::int32_t>(column), value};
}

void visit_square_grid(Grid& grid, Courier& courier) {
  courier.start(grid.header());
  do {
    for (std::size_t j = 0; j < grid.header().columns; ++j)
      courier.add(entry_at(grid.row(), j, grid.value(j)));
  } while (grid.next_of_square());
}

void visit_grid_of(std::size_t rows, Grid& grid, Courier& courier) {
  MatrixHeader header = grid.header();
  header.rows = rows;
  courier.start(header);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < header.columns; ++j) courier.add(entry_at(i, j, grid.value(j)));
    if (grid.next() != (i + 1 < rows))
      throw std::invalid_argument(
          fmt::format("the table does not have the {} rows that were expected", rows));
  }
}

void visit_counted_grid(Grid& grid, Courier& courier) {
  MatrixHeader header = grid.header();
  std::vector<double> parts;
  do {
    if (grid.row() == std::numeric_limits<std::int32_t>::max())
      throw std::invalid_argument("there are more rows than the limit");
    for (std::size_t j = 0; j < header.columns; ++j) {
      Entry const entry = entry_at(grid.row(), j, grid.value(j));
      require_finite(entry);
      if (!courier.wants_entries()) continue;
      append(parts, entry.value.real(), "numbers");
      if (header.is_complex) append(parts, entry.value.imag(), "numbers");
    }
  } while (grid.next());

  header.rows = grid.row() + 1;
  courier.start(header);
  auto part = parts.begin();
  for (std::size_t i = 0; i < header.rows; ++i) {
    for (std::size_t j = 0; j < header.columns; ++j)
      courier.add(entry_at(i, j, {*part++, header.is_complex ? *part++ : 0}));
  }
}

void visit_text(Lines& lines, MatrixOptions const& options, Courier& courier) {
  Format const format = detect_format(lines);
  if (format == Format::matrix_market) return visit_matrix_market(lines, courier);
  if (format != Format::table) {
    throw file_error(lines.name(), "this is a graph, not a matrix (give Matrix Market, NumPy or CSV)");
  }
  Sample const sample = take_sample(lines, options.decimal_comma);
  Grid grid(lines, sample);
  if (options.square) return visit_square_grid(grid, courier);
  options.rows > 0 ? visit_grid_of(options.rows, grid, courier) : visit_counted_grid(grid, courier);
}

}  // namespace

void visit_matrix(std::istream& stream, std::string const& name, MatrixOptions const& options,
                  EntryVisitor const& visit) {
  Source source(stream, name);
  std::optional<Lines> lines;
  if (!is_npy(source)) lines.emplace(source);
  locating_faults(source, lines ? &*lines : nullptr, [&] {
    Courier courier(options, visit);
    if (lines) {
      visit_text(*lines, options, courier);
    } else {
      visit_npy(source, courier);
    }
    courier.flush();
  });
}

void visit_matrix(std::filesystem::path const& file, MatrixOptions const& options,
                  EntryVisitor const& visit) {
  with_input(file, [&](std::istream& stream, std::string const& name) {
    visit_matrix(stream, name, options, visit);
  });
}

MatrixHeader read_matrix_header(std::filesystem::path const& file, MatrixOptions const& options) {
  MatrixHeader header;
  try {
    visit_matrix(file, options, nullptr);
  } catch (OnlyHeader const& found) {
    header = found.header;
  }
  return header;
}

}  // namespace semielim::io
