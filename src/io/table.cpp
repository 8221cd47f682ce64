#include <list>
#include <stdexcept>
#include <utility>

#include <semielim/io/npy.hpp>
#include <semielim/io/table.hpp>

#include "encoder.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

namespace fs = std::filesystem;

class NpyEncoder : public Encoder {
 public:
  NpyEncoder(OutputFile& file, Table const& table) : file_(file) {
    file.write(format_npy_header({npy_dtype(table.is_complex), table.rows, table.columns}));
  }

  void add_row(std::size_t /*row*/, std::span<double const> parts,
               std::span<double const> /*second*/) override {
    file_.write_values(parts);
  }

 private:
  OutputFile& file_;
};

std::unique_ptr<Encoder> npy_encoder(OutputFile& file, Table const& table) {
  return std::make_unique<NpyEncoder>(file, table);
}

using MakeEncoder = std::unique_ptr<Encoder> (*)(OutputFile&, Table const&);

MakeEncoder encoder_for(fs::path const& file, bool is_list) {
  std::string const extension = lower_case(file.extension().string());
  if (extension == ".csv") return csv_encoder;
  if (is_list)
    throw file_error(file.string(), "this result is a list, so the name of its file must end in .csv");
  if (extension == ".npy") return npy_encoder;
  if (extension == ".mtx") return matrix_market_encoder;
  if (extension == ".png") return heat_map_encoder;
  throw file_error(file.string(), "the name of an output file must end in .npy, .csv, .mtx or .png");
}

bool needs_csv(TableForm form) { return form == TableForm::pairs || form == TableForm::arcs; }

fs::path row_names_file(fs::path const& file) { return file.string() + ".vertices.txt"; }
fs::path column_names_file(fs::path const& file) { return file.string() + ".columns.txt"; }

void require(bool condition, char const* what) {
  if (!condition) throw std::invalid_argument(std::string("semielim::io::TableWriter: ") + what);
}

Table checked(Table table) {
  using enum TableForm;
  bool const is_grid = table.form == numbers || table.form == matrix;
  require(!table.is_complex || table.form == numbers, "only plain numbers can be complex");
  require(table.second_heading.empty() || !is_grid, "a matrix has no place for second values");
  require(is_grid || table.form == pairs || table.columns == 1, "a list has one column");
  require(table.form == arcs ? table.arcs.size() == table.rows
                             : table.row_names.empty() || table.row_names.size() == table.rows,
          "each row needs a name, or an arc");
  require(table.column_names.empty() || table.column_names.size() == table.columns,
          "each column needs a name");
  return table;
}

/// For a format that has no place for names.
class NameFiles {
 public:
  void write(fs::path const& file, Table const& table, WrittenTable& written) {
    bool const columns_differ =
        table.form == TableForm::matrix &&
        (table.rows != table.columns || !std::ranges::equal(table.row_names, table.column_names));
    written.row_names =
        write_names(row_names_file(file), !table.row_names.empty(), table.row_names, table.rows);
    written.column_names =
        write_names(column_names_file(file), columns_differ, table.column_names, table.columns);
  }

  void commit() {
    for (OutputFile& names : alongside_) names.commit();
  }

 private:
  /// Names left by an earlier result are replaced too, or they would label this one wrongly.
  fs::path write_names(fs::path const& path, bool are_needed, std::span<std::string const> names,
                       std::size_t count) {
    if (!are_needed && !exists(path)) return {};
    OutputFile& output = alongside_.emplace_back(path);
    for (std::size_t index = 0; index < count; ++index) output.write(name_at(names, index) + "\n");
    output.finish();
    return path;
  }

  std::list<OutputFile> alongside_;
};

}  // namespace

struct TableWriter::State {
  State(fs::path const& path, Table description)
      : table(checked(std::move(description))),
        make_encoder(encoder_for(path, needs_csv(table.form) || !table.second_heading.empty())),
        file(path),
        encoder(make_encoder(file, table)) {}

  void append(std::span<double const> parts, std::span<double const> second) {
    std::size_t const length = table.columns * parts_of(table);
    require(second.size() == (table.second_heading.empty() ? 0 : parts.size()),
            "the second values do not match");
    if (parts.empty()) return;
    require(encoder && length > 0 && parts.size() % length == 0 &&
                parts.size() / length <= table.rows - rows_written,
            "the values are not whole rows of the table");
    for (std::size_t at = 0; at < parts.size(); at += length) {
      encoder->add_row(rows_written, parts.subspan(at, length),
                       second.empty() ? second : second.subspan(at, length));
      ++rows_written;
    }
  }

  Table table;
  MakeEncoder make_encoder;
  OutputFile file;
  std::unique_ptr<Encoder> encoder;
  NameFiles names;
  std::size_t rows_written = 0;
};

TableWriter::TableWriter(fs::path const& file, Table table)
    : state_(std::make_unique<State>(file, std::move(table))) {}
TableWriter::TableWriter(TableWriter&&) noexcept = default;
TableWriter& TableWriter::operator=(TableWriter&&) noexcept = default;
TableWriter::~TableWriter() = default;

void TableWriter::append(std::span<double const> values, std::span<double const> second) {
  require(!state_->table.is_complex, "the table is complex");
  state_->append(values, second);
}

void TableWriter::append(std::span<std::complex<double> const> values) {
  require(state_->table.is_complex, "the table is real");
  state_->append({reinterpret_cast<double const*>(values.data()), 2 * values.size()}, {});
}

WrittenTable TableWriter::commit() {
  State& state = *state_;
  Table const& table = state.table;
  require(state.encoder && (state.rows_written == table.rows || table.columns == 0),
          "commit follows the last row, once");
  WrittenTable written;
  std::exchange(state.encoder, nullptr)->finish(written);
  if (table.form != TableForm::numbers && state.make_encoder != csv_encoder) {
    state.names.write(state.file.name(), table, written);
  }
  state.file.finish();
  state.names.commit();
  state.file.commit();
  return written;
}

WrittenTable write_names(fs::path const& file, Table const& table,
                         std::function<void()> const& commit_entries) {
  WrittenTable written;
  NameFiles names;
  names.write(file, checked(table), written);
  commit_entries();
  names.commit();
  return written;
}

std::vector<fs::path> files_written_for(fs::path const& file) {
  return {file, row_names_file(file), column_names_file(file)};
}

void check_writable(fs::path const& file, TableForm form) {
  encoder_for(file, needs_csv(form));
  OutputFile const never_committed(file);
}

}  // namespace semielim::io
