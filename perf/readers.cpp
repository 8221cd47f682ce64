// perf-readers [NAME…]: how fast each format is read from a file in the page cache, and written.

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>
#include <semielim/io/graph.hpp>
#include <semielim/io/matrix.hpp>
#include <semielim/io/table.hpp>

namespace {

namespace fs = std::filesystem;
namespace io = semielim::io;

constexpr std::size_t arcs = 1'000'000;
constexpr std::size_t vertices = 20'000;
constexpr std::size_t order = 1500;

/// `head`, and then a line for each random arc. The pattern gets both ends, and a weight with two decimals.
std::string arc_text(std::string head, std::string_view pattern) {
  std::mt19937 random(1);
  auto const vertex = [&] { return random() % vertices + 1; };
  for (std::size_t arc = 0; arc < arcs; ++arc) {
    head += fmt::format(fmt::runtime(pattern), vertex(), vertex(), random() % 100, 10 + random() % 90);
  }
  return head;
}

/// With the 16 or 17 digits of a random double.
void write_random_table(fs::path const& file, io::TableForm form = io::TableForm::numbers) {
  std::mt19937_64 random(1);
  io::TableWriter writer(file, {.rows = order, .columns = order, .form = form});
  std::vector<double> row(order);
  for (std::size_t i = 0; i < order; ++i) {
    std::ranges::generate(row, [&] { return static_cast<double>(random() >> 11U) * 0x1p-53; });
    writer.append(row);
  }
  writer.commit();
}

/// Returns the length of the text, whether or not it is gzipped.
std::size_t write_text(fs::path const& file, std::string const& text) {
  if (file.extension() != ".gz") {
    std::ofstream(file, std::ios::binary) << text;
    return text.size();
  }
  gzFile packed = gzopen(file.c_str(), "wb");
  gzfwrite(text.data(), 1, text.size(), packed);
  gzclose(packed);
  return text.size();
}

double best_seconds(std::function<void()> const& work) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int run = 0; run < 3; ++run) {
    auto const start = std::chrono::steady_clock::now();
    work();
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

void print(std::string_view what, std::string_view name, std::size_t bytes, double seconds) {
  double const megabytes = static_cast<double>(bytes) / 1e6;
  fmt::print("{:6}{:16}{:6.1f} MB{:7.3f} s{:7.0f} MB/s\n", what, name, megabytes, seconds,
             megabytes / seconds);
}

struct GraphCase {
  std::string name;
  std::string head;
  std::string_view pattern;
};

std::vector<GraphCase> graph_cases() {
  return {
      {"graph.mtx",
       fmt::format("%%MatrixMarket matrix coordinate real general\n{0} {0} {1}\n", vertices, arcs),
       "{} {} {}.{}\n"},
      {"roads.gr", fmt::format("p sp {} {}\n", vertices, arcs), "a {} {} {}{}\n"},
      {"snap.txt", "# Directed graph\n", "{}\t{}\n"},
      {"ids.csv", "from,to,weight\n", "{},{},{}.{}\n"},
      {"names.csv", "from,to,weight\n", "Station {},Station {},{}.{}\n"},
      {"quoted.csv", "from;to;weight\n", "\"Station {}\";\"Station {}\";{},{}\r\n"},
      {"net.tntp", fmt::format("<NUMBER OF NODES> {}\n<NUMBER OF LINKS> {}\n", vertices, arcs),
       "\t{}\t{}\t4900\t1.5\t{}.{}\t0.15\t4\t0\t0\t1\t;\n"},
      {"nx.edgelist", "", "{} {} {{'weight': {}.{}}}\n"},
      {"ids.csv.gz", "from,to,weight\n", "{},{},{}.{}\n"},
  };
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> const names(argv + 1, argv + argc);
  auto const wants = [&](std::string const& name) {
    return names.empty() || std::ranges::count(names, name) > 0;
  };
  fs::path const folder = fs::temp_directory_path() / fmt::format("semielim-perf-{}", std::random_device{}());
  create_directory(folder);

  for (auto const& [name, head, pattern] : graph_cases()) {
    if (!wants(name)) continue;
    fs::path const file = folder / name;
    std::size_t const bytes = write_text(file, arc_text(head, pattern));
    print("read", name, bytes, best_seconds([&] { io::read_graph(file); }));
  }
  for (std::string const name : {"dense.npy", "dense.csv", "dense.mtx", "pairs.csv"}) {
    if (!wants(name)) continue;
    fs::path const file = folder / name;
    auto const form = name == "pairs.csv" ? io::TableForm::pairs : io::TableForm::numbers;
    double const writing = best_seconds([&] { write_random_table(file, form); });
    print("write", name, file_size(file), writing);
    if (form == io::TableForm::pairs) continue;
    print("read", name, file_size(file),
          best_seconds([&] { io::read_dense_matrix(file, {.square = true}); }));
  }
  remove_all(folder);
}
