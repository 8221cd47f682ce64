#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include <semielim/io/error.hpp>
#include <semielim/io/memory.hpp>

namespace semielim::io {

/// Vertices count from 0. The weight is finite.
struct Arc {
  std::int32_t from;
  std::int32_t to;
  double weight;

  friend bool operator==(Arc const&, Arc const&) = default;
};

struct Graph {
  std::size_t vertices = 0;
  /// Each vertex's name as it was typed; empty when the names are 1 … n.
  std::vector<std::string> names;
  /// In the file's order. Loops and parallel arcs are kept, since how they combine depends on the semiring.
  std::vector<Arc> arcs;
  /// When false, each entry of `arcs` is an edge that can be crossed both ways.
  bool directed = true;
  /// The vertices where a path may start or end, but which it may not cross, in rising order.
  std::vector<std::int32_t> uncrossable;
  /// A second, finite number for each of `arcs`. Empty unless GraphOptions::along names a column.
  std::vector<double> along;
  /// It is from a dense matrix that uses inf for no arc, so that a 0 off the diagonal is one.
  bool zeros_are_arcs = false;

  /// How the file was read, in words for a person: its format, where the weights came from, and the columns
  /// of an edge list's ends and of `along`.
  std::string format;
  std::string weights;
  std::string ends;
  std::string along_column;
  /// What else a person should know, such as a title that was skipped.
  std::vector<std::string> remarks;
  /// The line that was taken for column headings and not for an arc, or 0.
  std::size_t heading_line = 0;

  [[nodiscard]] std::string name(std::size_t vertex) const {
    return names.empty() ? std::to_string(vertex + 1) : names[vertex];
  }
};

/// Takes the entry (from, to) of a dense adjacency matrix as the file has it, which may be 0 or +∞. An
/// undirected file gives one triangle.
using DenseVisitor = std::function<void(std::int32_t from, std::int32_t to, double entry)>;

struct GraphOptions {
  bool undirected = false;
  /// Every arc weighs 1.
  bool unweighted = false;
  /// Columns of an edge list, each a heading or a position from 1. Empty leaves the choice to the reader.
  std::string from{};
  std::string to{};
  std::string weight{};
  /// The column for Graph::along, in an edge list or a TNTP network.
  std::string along{};
  /// A table is an adjacency matrix, even if it could be an edge list.
  bool matrix = false;
  SizeCheck check_size{};
  /// Is called before the entries of a dense matrix, with the graph's size and direction. If it returns a
  /// visitor, that takes the entries, and the graph gets no arcs.
  std::function<DenseVisitor(Graph const&)> on_dense{};
  /// Gives the most arcs to list for a dense matrix of that order. With more, the reader throws too_dense.
  std::function<double(std::size_t order)> most_dense_arcs{};
};

class too_dense : public std::runtime_error {
 public:
  explicit too_dense(std::size_t order)
      : std::runtime_error("a matrix of order " + std::to_string(order) + " has too many arcs to list"),
        order_(order) {}

  [[nodiscard]] std::size_t order() const { return order_; }

 private:
  std::size_t order_;
};

/// Reads Matrix Market, DIMACS shortest-path, TNTP, NumPy, an edge list (plain, CSV, TSV, SNAP or KONECT) or
/// an adjacency matrix as CSV, gzipped or not, telling them apart by content. The file `-` is standard input.
/// A decimal becomes the nearest double. Throws file_error.
Graph read_graph(std::filesystem::path const& file, GraphOptions const& options = {});

/// The same from a stream. `name` stands for it in messages.
Graph read_graph(std::istream& stream, std::string const& name, GraphOptions const& options = {});

/// What read_graph gives for a square .npy file, without the arcs, for a caller that reads the entries
/// itself.
Graph graph_of_npy(std::size_t order, bool has_infinity, GraphOptions const& options = {});

}  // namespace semielim::io
