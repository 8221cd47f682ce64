#pragma once

#include "network.hpp"

namespace semielim::detail::paths {

/// Brandes's sums, over the sources that one thread has been given: for each arc of the pattern if `of_arcs`,
/// and otherwise for each vertex.
class Shares {
 public:
  /// `tails` has the start of each arc.
  Shares(Network const& network, Costs const& costs, std::span<int const> tails, bool of_arcs);

  /// From the distances to all the pattern's vertices, under costs that are whole, positive and exact.
  void add(int source, double const* distances);
  /// By a search.
  void add(int source);

  std::vector<double> sums;

 private:
  /// An arc of a best path.
  struct Tight {
    int from;
    int to;
    int arc;
  };

  template <class Real>
  struct Counts {
    Real paths;   ///< from the source
    Real onward;  ///< the share of all the targets from here on, for each of those paths
  };

  void sort_by_distance(double const* distances, std::size_t count);
  void add_shares(int source, std::span<Tight const> arcs);
  template <class Real>
  bool add_shares(int start, std::span<Tight const> arcs, std::vector<Counts<Real>>& counts);

  Network const& network_;
  Costs costs_;
  std::span<int const> tails_;
  bool of_arcs_;
  Tree tree_;
  std::vector<Tight> tight_;
  std::vector<Tight> sorted_;
  std::vector<std::uint64_t> keys_;
  std::vector<Counts<double>> narrow_;
  std::vector<Counts<long double>> wide_;
};

}  // namespace semielim::detail::paths
