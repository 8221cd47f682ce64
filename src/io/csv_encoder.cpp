#include <cmath>

#include "encoder.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

/// A spreadsheet runs a cell that starts with = + - or @ even in quotes, unless an apostrophe comes first. A
/// name that starts with an apostrophe gets one too, so that dropping the first always gives the name back.
std::string text_cell(std::string const& name) {
  bool const is_number = name.find_first_not_of("-.0123456789") == std::string::npos && to_number(name);
  return in_quotes(name.find_first_of("=+-@\t\r'") == 0 && !is_number ? '\'' + name : name);
}

/// A name's cell, and the comma after it.
std::string lead(std::span<std::string const> names, std::size_t index) {
  return text_cell(name_at(names, index)) + ',';
}

/// One line to a row.
class GridEncoder : public Encoder {
 public:
  GridEncoder(OutputFile& file, Table const& table) : file_(file), table_(table) {
    if (table.form != TableForm::matrix) return;
    file.write("\"from\"");
    for (std::size_t j = 0; j < table.columns; ++j)
      file.write(',' + text_cell(name_at(table.column_names, j)));
    file.write("\n");
  }

  void add_row(std::size_t row, std::span<double const> parts, std::span<double const> /*second*/) override {
    if (table_.form == TableForm::matrix) file_.write(lead(table_.row_names, row));
    for (std::size_t at = 0; at < parts.size(); ++at) {
      if (table_.is_complex) {
        write_number(file_, parts[at], std::signbit(parts[at + 1]) ? '-' : '+');
        write_number(file_, std::abs(parts[++at]), 'j');
        file_.write(at + 1 < parts.size() ? "," : "\n");
      } else {
        write_number(file_, parts[at], at + 1 < parts.size() ? ',' : '\n');
      }
    }
  }

 private:
  OutputFile& file_;
  Table const& table_;
};

/// One line to an entry.
class ListEncoder : public Encoder {
 public:
  ListEncoder(OutputFile& file, Table const& table)
      : file_(file), table_(table), column_leads_(table.columns) {
    file.write(table.form == TableForm::vertices ? "\"vertex\"," : "\"from\",\"to\",");
    file.write(text_cell(table.heading));
    if (!table.second_heading.empty()) file.write(',' + text_cell(table.second_heading));
    file.write("\n");
    if (table.form != TableForm::pairs) return;
    for (std::size_t j = 0; j < table.columns; ++j) column_leads_[j] = lead(table.column_names, j);
  }

  void add_row(std::size_t row, std::span<double const> parts, std::span<double const> second) override {
    auto const names = table_.row_names;
    std::string const row_lead = table_.form == TableForm::arcs
                                     ? lead(names, table_.arcs[row].from) + lead(names, table_.arcs[row].to)
                                     : lead(names, row);
    for (std::size_t j = 0; j < parts.size(); ++j) {
      file_.write(row_lead);
      file_.write(column_leads_[j]);
      write_number(file_, parts[j], second.empty() ? '\n' : ',');
      if (!second.empty()) write_number(file_, second[j], '\n');
    }
  }

 private:
  OutputFile& file_;
  Table const& table_;
  std::vector<std::string> column_leads_;
};

}  // namespace

std::unique_ptr<Encoder> csv_encoder(OutputFile& file, Table const& table) {
  if (table.form == TableForm::numbers || table.form == TableForm::matrix)
    return std::make_unique<GridEncoder>(file, table);
  return std::make_unique<ListEncoder>(file, table);
}

}  // namespace semielim::io
