#include "format.hpp"

#include <array>

#include <semielim/io/error.hpp>

#include "matrix_market.hpp"
#include "text.hpp"

namespace semielim::io {
namespace {

using namespace std::string_view_literals;

/// A kind of file with no reader, known by how it starts or by its extension.
struct Unsupported {
  std::string_view start;
  std::string_view extension;
  std::string_view message;
};

constexpr auto utf16 = "the text is in UTF-16 (save it as UTF-8)"sv;
constexpr auto spreadsheet = "zip archives and spreadsheets are not read (unpack it, or save it as CSV)"sv;

constexpr std::array binary_kinds{
    Unsupported{"\x1F\x8B", "", "the file is gzipped twice (unpack it once with gunzip)"},
    Unsupported{"\xFD\x37zXZ", "", "the file is compressed with xz (unpack it with unxz)"},
    Unsupported{"", ".bz2", "the file is compressed with bzip2 (unpack it with bunzip2)"},
    Unsupported{"PK\x03\x04", ".xls", spreadsheet},
    Unsupported{"\x28\xB5\x2F\xFD", "", "the file is compressed with zstd (unpack it with unzstd)"},
    Unsupported{"MATLAB 5.0", ".mat",
                "MATLAB files are not read (take the Matrix Market form, or save it as CSV)"},
    Unsupported{"\xFF\xFE", "", utf16},
    Unsupported{"\xFE\xFF", "", utf16},
};

constexpr std::array text_kinds{
    Unsupported{"*vertices ", "", "Pajek networks are not read (save the arcs as `from to weight` lines)"},
    Unsupported{"<?xml", "", "XML is not read (save the arcs as `from to weight` lines)"},
    Unsupported{"graph [", ".gml", "GML is not read (save the arcs as `from to weight` lines)"},
    Unsupported{"", ".dot", "Graphviz files are not read (save the arcs as `from to weight` lines)"},
    Unsupported{"", ".json", "JSON is not read (save the arcs as `from to weight` lines)"},
};

void refuse(std::span<Unsupported const> kinds, std::string const& name, std::string_view start,
            std::string_view extension) {
  for (auto const& kind : kinds) {
    if ((!kind.start.empty() && start.starts_with(kind.start)) ||
        (!kind.extension.empty() && extension == kind.extension)) {
      throw file_error(name, std::string(kind.message));
    }
  }
}

}  // namespace

bool is_npy(Source const& source) {
  if (source.start().starts_with("\x93NUMPY")) return true;
  refuse(binary_kinds, source.name(), source.start(), source.extension());
  constexpr std::size_t tar_magic = 257;
  if (source.start().find("\0ustar"sv) == tar_magic - 1) {
    throw file_error(source.name(),
                     "this is a tar archive (unpack it with tar -xf, and give the file inside)");
  }
  return source.extension() == ".npy";
}

Format detect_format(Lines const& lines) {
  std::string const extension = lines.source().extension();
  Lines head = lines.preview();
  while (head.next()) {
    std::string const first = lower_case(head[0]);
    if (find_banner(head) != 0) return Format::matrix_market;
    if (first == "p" && head.size() >= 4 && to_count(head[2]) && to_count(head[3]) &&
        is_one_of(lower_case(head[1]), {"sp", "edge", "col", "max", "min", "asn", "tw"})) {
      return Format::dimacs;
    }
    if (is_one_of(first, {"<number", "<first"})) return Format::tntp;
    if (first != "c" && first[0] != '~' && first[0] != '%' && first[0] != '#') break;
  }
  refuse(text_kinds, lines.name(), head.size() > 0 ? lower_case(head.text()) : "", extension);
  if (extension == ".mtx") return Format::matrix_market;
  if (extension == ".tntp") return Format::tntp;
  return extension == ".gr" ? Format::dimacs : Format::table;
}

}  // namespace semielim::io
