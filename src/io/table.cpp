#include <array>
#include <bit>
#include <optional>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <semielim/io/table.hpp>

#include "output_file.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

void write_number(OutputFile& file, double value) {
  std::array<char, 32> text{};
  file.write({text.data(), fmt::format_to(text.data(), FMT_COMPILE("{}"), value)});
}

std::string vertex_name(Table const& table, std::size_t vertex) {
  return table.names.empty() ? std::to_string(vertex + 1) : table.names[vertex];
}

/// A spreadsheet runs a cell that starts with = + - or @ even in quotes, unless an apostrophe comes first. A
/// name that starts with an apostrophe gets one too, so that dropping the first always gives the name back.
std::string csv_name(std::string const& name) {
  bool const is_number = name.find_first_not_of("-.0123456789") == std::string::npos && to_number(name);
  std::string cell = "\"";
  if (name.find_first_of("=+-@\t\r'") == 0 && !is_number) cell += '\'';
  for (char const c : name) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

void write_csv(OutputFile& file, Table const& table) {
  if (table.by_vertex) {
    file.write("\"from\"");
    for (std::size_t j = 0; j < table.columns; ++j)
      file.write(fmt::format(",{}", csv_name(vertex_name(table, j))));
    file.write("\n");
  }
  for (std::size_t i = 0; i < table.rows; ++i) {
    if (table.by_vertex) file.write(csv_name(vertex_name(table, i)));
    for (std::size_t j = 0; j < table.columns; ++j) {
      if (j > 0 || table.by_vertex) file.write(",");
      auto const value = table.entry(i, j);
      write_number(file, value.real());
      if (table.is_complex) file.write(fmt::format("{:+}j", value.imag()));
    }
    file.write("\n");
  }
}

void write_matrix_market(OutputFile& file, Table const& table) {
  file.write(fmt::format("%%MatrixMarket matrix array {} general\n{} {}\n",
                         table.is_complex ? "complex" : "real", table.rows, table.columns));
  for (std::size_t j = 0; j < table.columns; ++j) {
    for (std::size_t i = 0; i < table.rows; ++i) {
      auto const value = table.entry(i, j);
      write_number(file, value.real());
      if (table.is_complex) {
        file.write(" ");
        write_number(file, value.imag());
      }
      file.write("\n");
    }
  }
}

/// Version 1.0: magic, version, a two-byte length, and a dictionary padded so that the data starts at a
/// multiple of 64. The dictionary of a matrix always fits in 128.
void write_npy(OutputFile& file, Table const& table) {
  using namespace std::string_view_literals;
  constexpr auto opening = "\x93NUMPY\x01\x00\x76\x00"sv;
  constexpr std::size_t dictionary_length = 0x76;
  static_assert(opening.size() + dictionary_length == 128);
  std::string const dictionary =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', table.is_complex ? "c16" : "f8",
                  table.rows, table.columns);
  file.write(opening);
  file.write(fmt::format("{:{}}\n", dictionary, dictionary_length - 1));
  for (std::size_t i = 0; i < table.rows; ++i) {
    for (std::size_t j = 0; j < table.columns; ++j) {
      auto const bytes = std::bit_cast<std::array<char, 2 * sizeof(double)>>(table.entry(i, j));
      file.write({bytes.data(), table.is_complex ? bytes.size() : sizeof(double)});
    }
  }
}

using Writer = void (*)(OutputFile&, Table const&);

Writer writer_for(std::filesystem::path const& file) {
  std::string const extension = lower_case(file.extension().string());
  if (extension == ".npy") return write_npy;
  if (extension == ".csv") return write_csv;
  if (extension == ".mtx") return write_matrix_market;
  throw file_error(file.string(), "the name of an output file must end in .npy, .csv or .mtx");
}

}  // namespace

std::filesystem::path names_file(std::filesystem::path const& file) {
  return file.string() + ".vertices.txt";
}

void check_writable(std::filesystem::path const& file) {
  writer_for(file);
  OutputFile const never_committed(file);
}

bool write_table(std::filesystem::path const& file, Table const& table) {
  Writer const write = writer_for(file);
  OutputFile output(file);

  // Names left by an earlier result are replaced too, or they would label this one wrongly.
  std::optional<OutputFile> names;
  if (table.by_vertex && write != write_csv && (!table.names.empty() || exists(names_file(file)))) {
    names.emplace(names_file(file));
    for (std::size_t vertex = 0; vertex < table.rows; ++vertex)
      names->write(vertex_name(table, vertex) + "\n");
    names->finish();
  }
  write(output, table);
  output.finish();
  if (names) names->commit();
  output.commit();
  return names.has_value();
}

}  // namespace semielim::io
