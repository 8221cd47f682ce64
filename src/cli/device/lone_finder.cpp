#include "lone_finder.hpp"

#include <fstream>

#include "block.hpp"
#include "dense_graph.hpp"
#include "graph_limits.hpp"

namespace semielim::cli {
namespace {

/// Takes only an array that lies in its file as the matrix does in memory.
bool copy_doubles(NpyFile const& file, std::span<double> entries) {
  if (file.header.dtype != io::npy_dtype(false) || file.header.fortran_order) return false;
  std::ifstream stream(file.name, std::ios::binary);
  stream.seekg(file.offset);
  return stream
      .read(reinterpret_cast<char*>(entries.data()), static_cast<std::streamsize>(entries.size_bytes()))
      .good();
}

class LoneFinder : public PathFinder {
 public:
  explicit LoneFinder(Device const& device) : device_(device) {}

  /// A list leaves the choice among all the methods, which is worth up to half the time of a closure.
  [[nodiscard]] double most_listed(double order, bool suits_search) const override {
    namespace tuning = detail::tuning;
    double const entries = order * order;
    double const memory = io::available_memory();
    if (entries * sizeof(double) + bytes_of_graph(order, 0, device_.hardware().threads) > memory)
      return HUGE_VAL;
    double const closure =
        entries * order * sizeof(std::int32_t) / 32 * tuning::cost::dense_vector / device_.hardware().threads;
    return std::max(always_listed(order),
                    std::min({closure / 2 / tuning::cost::listed_arc, memory / 2 / bytes_of_graph(0, 1, 0),
                              suits_search ? entries : tuning::listed_share * entries}));
  }

  io::Graph load(AdjacencyFile const& file) override {
    return dense_.emplace(device_, file, alone_).read(copy_doubles);
  }

  Distances find(graph<> const& given, path_options options, selection const& chosen,
                 Destination& to) override {
    bool const traces = dense_ && options.predecessors && !to.file.empty();
    if (traces) dense_->trace(chosen, to.visitor(), options.progress);
    auto const solver =
        dense_ ? dense_->close(options) : detail::paths::Solver(place_of(device_), given, options);
    std::function<void(path_block const&)> visit;
    if (!to.file.empty() && !traces) visit = std::bind_front(visit_block, to.visitor());
    return {solver.plan(), solver.summarize(chosen, visit)};
  }

 private:
  Device const& device_;
  detail::paths::Peers alone_;
  std::optional<DenseGraph> dense_;
};

}  // namespace

std::unique_ptr<PathFinder> lone_finder(Device const& device) { return std::make_unique<LoneFinder>(device); }

}  // namespace semielim::cli
