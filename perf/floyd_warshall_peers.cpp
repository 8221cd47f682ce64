#include "floyd_warshall_peers.hpp"

#include <unistd.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/floyd_warshall_shortest.hpp>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace perf {

double boost_floyd_warshall(std::vector<double>& D, std::size_t n) {
  // The "initialized" form reads the weights from the matrix, and needs only the graph's vertices.
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> const graph(n);
  std::vector<double*> rows(n);
  for (std::size_t i = 0; i < n; ++i) {
    rows[i] = &D[i * n];
    rows[i][i] = 0;
  }
  auto const start = std::chrono::steady_clock::now();
  boost::floyd_warshall_initialized_all_pairs_shortest_paths(
      graph, rows, std::less<double>(), std::plus<double>(), std::numeric_limits<double>::infinity(), 0.0);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double scipy_floyd_warshall(std::vector<double>& D, std::size_t n, std::string const& python) {
  auto const path = std::filesystem::temp_directory_path() / ("semielim-perf-" + std::to_string(getpid()));
  auto const bytes = static_cast<std::streamsize>(D.size() * sizeof(double));
  std::ofstream(path, std::ios::binary).write(reinterpret_cast<char const*>(D.data()), bytes);
  std::string const command =
      "'" + python + "' '" SCIPY_PEER "' '" + path.string() + "' " + std::to_string(n);
  bool const ran = std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
  double seconds = 0;
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(D.data()), bytes)
      .read(reinterpret_cast<char*>(&seconds), sizeof(seconds));
  std::filesystem::remove(path);
  if (!ran) throw std::runtime_error("this failed: " + command);
  return seconds;
}

}  // namespace perf
