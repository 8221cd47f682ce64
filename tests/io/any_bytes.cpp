#include "any_bytes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include <zlib.h>
#include <semielim/io/matrix.hpp>
#include <semielim/io/npy.hpp>
#include <semielim/io/vertices.hpp>

namespace semielim::test {
namespace {

void require(bool condition, char const* what) {
  if (!condition) throw std::logic_error(what);
}

bool is_below(std::int32_t index, std::size_t extent) {
  return index >= 0 && static_cast<std::size_t>(index) < extent;
}

void refuse_large(std::size_t rows, std::size_t columns) {
  if (std::max(rows, columns) > 5000) throw io::memory_error("too large");
}

void check_graph(std::istream& stream, std::string const& name, unsigned choice) {
  std::array<io::GraphOptions, 8> const choices{{{},
                                                 {},
                                                 {},
                                                 {.unweighted = true},
                                                 {.weight = "3"},
                                                 {.from = "2", .to = "to"},
                                                 {.along = "4"},
                                                 {.matrix = true}}};
  io::GraphOptions options = choices.at(choice % choices.size());
  options.check_size = refuse_large;
  io::Graph const graph = io::read_graph(stream, name, options);
  require(graph.names.empty() || graph.names.size() == graph.vertices, "a name for each vertex");
  require(graph.along.size() == (options.along.empty() ? 0 : graph.arcs.size()),
          "a second number for each arc");
  for (auto const& arc : graph.arcs) {
    require(is_below(arc.from, graph.vertices) && is_below(arc.to, graph.vertices), "ends in range");
    require(std::isfinite(arc.weight), "finite weights");
  }
  for (auto const vertex : graph.uncrossable) require(is_below(vertex, graph.vertices), "zones in range");
  io::VertexFinder const finder(graph, name);
  for (std::int32_t vertex = 0; auto const& typed : graph.names)
    require(finder.find(typed) == vertex++, "each name finds its vertex");
}

void check_matrix(std::istream& stream, std::string const& name, unsigned choice) {
  auto const check = [](io::MatrixHeader const& header) { refuse_large(header.rows, header.columns); };
  io::Matrix const matrix = io::read_matrix(
      stream, name, {.square = choice % 2 == 1, .decimal_comma = choice == 2, .on_header = check});
  for (auto const& [row, column, value] : matrix.entries) {
    require(is_below(row, matrix.rows) && is_below(column, matrix.columns), "entries in range");
    require(std::isfinite(value.real()) && std::isfinite(value.imag()), "finite entries");
    require(matrix.is_complex || value.imag() == 0, "real entries");
  }
}

void check_list(std::istream& stream, std::string const& name, unsigned choice) {
  io::Graph graph;
  graph.vertices = 3;
  if (choice % 2 == 0) graph.names = {"a", "b", "c, d"};
  for (auto const vertex : io::VertexFinder(graph, "g").read_list(stream, name))
    require(is_below(vertex, 3), "vertices in range");
}

}  // namespace

void read_any_bytes(std::string_view bytes) {
  if (bytes.empty()) return;
  unsigned const choice = static_cast<unsigned char>(bytes.back());
  constexpr std::array names{"f", "f", "f", "f.csv", "f.csv", "f.tsv", "f.mtx", "f.tntp"};
  for (auto const check : {check_graph, check_matrix, check_list}) {
    std::istringstream stream(std::string(bytes.substr(0, bytes.size() - 1)));
    try {
      check(stream, names.at(choice / 8 % names.size()), choice % 8);
    } catch (io::file_error const& error) {
      require(std::string_view(error.what()).starts_with('f'), "a message that starts with the file");
    }
  }
}

std::vector<std::string> seed_files() {
  std::string const edges = "Roads,,,\nfrom,to,weight,km\na,\"c, \"\"d\"\"\",1.5,2\r\nb,Zürich,inf,\"4\"\n";
  return {"%%MatrixMarket matrix coordinate complex hermitian\n% note\n3 3 2\n2 1 0.5 1\n3 3 4 0\n",
          "%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\ninf\n2\n",
          "c note\np sp 3 2\na 1 2 0.5\na 2 3 4\n",
          "% asym posweighted\n% 2 3 3\n1 2 0.5\n2 3 4\n",
          "# from to weight\n\"1\" 2 0.5 # note\n2\t3\t4\n",
          "<NUMBER OF NODES> 3\n<FIRST THRU NODE> 2\n<NUMBER OF LINKS> 2\n~ a b ;\n1 2 9 8 7 ;\n2 3 6 5 4;\n",
          "a b {'weight': np.int64(2), 'km': 1}\nb,c,{'via': [1, \"d's\"], 'km': 0.5}\nc\ta\t{}\n",
          edges,
          gzipped(edges),
          "here;there;km\nNew York;b;1,200\nb;c;2,5\n",
          ",a,b,c\na,0,1,\nb,inf,0,2\nc,0,3,0\n",
          "1-2j,2\n(3+0j),4\n",
          "name\na\n\"c, d\",1\n2\n",
          io::format_npy_header({"<f8", 2, 2}) + std::string(32, '\x40'),
          io::format_npy_header({">i2", 2, 2, true}) + std::string(8, '\x01')};
}

std::string gzipped(std::string_view bytes) {
  std::string input(bytes);
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, input.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace semielim::test
