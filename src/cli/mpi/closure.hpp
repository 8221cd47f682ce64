#pragma once

#include <semielim/mpi/grid.hpp>

#include "adjacency_file.hpp"
#include "device/device.hpp"
#include "paths/engine.hpp"

namespace semielim::cli {

/// A matrix of coded weights that is dealt to the ranks. Every call is collective.
class SharedClosure {
 public:
  virtual ~SharedClosure() = default;

  static std::unique_ptr<SharedClosure> of(Device const& device, mpi::grid const& ranks,
                                           detail::paths::Network const& network);

  /// What a file's entries turned out to be.
  struct Contents {
    io::Graph graph{};  ///< without its arcs
    std::int64_t arcs = 0;
    bool has_negative = false;
    bool is_whole = false;  ///< and small enough for every sum to be exact
  };

  /// The lengths in an adjacency matrix. Throws io::file_error.
  static std::unique_ptr<SharedClosure> of(Device const& device, mpi::grid const& ranks,
                                           AdjacencyFile const& file, Contents& contents);

  /// Throws no_closure. The engine answers for the sources of the last fetch().
  virtual std::unique_ptr<detail::paths::Engine> close(detail::Threads const& threads,
                                                       detail::paths::Network const& network) = 0;

  /// Brings the rows of sources[r] to rank r.
  virtual void fetch(std::vector<std::span<int const>> const& sources) = 0;
};

}  // namespace semielim::cli
