#pragma once

#include <functional>

#include <semielim/sparse/lanes.hpp>

#include "engine.hpp"

namespace semielim::detail::paths {

using sparse::Row;

/// One thread's way to answer a batch of sources, one to a lane.
template <class T>
class Batch {
 public:
  using Consume = std::function<void(std::span<int const> vertices, Row<T> const* rows)>;

  virtual ~Batch() = default;

  virtual void solve(std::span<int const> starts, Query const& query) = 0;
  /// The rows of at most vertex_chunk of the query's targets.
  virtual void fetch(std::span<int const> vertices, Row<T>* rows) const = 0;
  /// May stand in for both, where every vertex is wanted in any order. Returns whether it did.
  virtual bool stream(std::span<int const> /*starts*/, Consume const& /*consume*/) { return false; }
};

/// Deals batches out to the threads, and decodes what they find. `none` is the coded value of no path. A
/// method whose time grows with each lane `divides`, and then gets smaller batches where threads would be
/// idle.
template <class T>
std::unique_ptr<Engine> make_host_engine(Threads const& threads, Network const& network, T none, bool divides,
                                         std::function<std::unique_ptr<Batch<T>>()> make_batch);

}  // namespace semielim::detail::paths
