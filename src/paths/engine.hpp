#pragma once

// A method that has been prepared for one network.

#include <cstring>
#include <functional>
#include <memory>
#include <string>

#include <semielim/algebra/bottleneck.hpp>
#include <semielim/algebra/max_times.hpp>
#include <semielim/algebra/plus_times.hpp>
#include <semielim/algebra/tropical.hpp>
#include <semielim/paths/place.hpp>

#include "choice.hpp"
#include "decoder.hpp"

namespace semielim::detail::paths {

/// Products of numbers from 0 to 1, which never round to 0.
struct Reliability : max_times<double> {
  KOKKOS_FORCEINLINE_FUNCTION static double mul(double a, double b) {
    return min_of(min_of(a, b), max_of(a * b, least_product));
  }
  KOKKOS_FORCEINLINE_FUNCTION static double multiply_add(double c, double a, double b) {
    return add(c, mul(a, b));
  }
};

struct Query {
  std::span<int const> sources;
  std::span<int const> targets;
  bool all_targets;                     ///< they are every vertex, in order
  MatrixRef<double> values;             ///< in the engine's memory; empty if they are not wanted
  source_summary* summaries = nullptr;  ///< on the host, if they are wanted
  bool harmonic = false;
};

class Engine {
 public:
  virtual ~Engine() = default;
  virtual void run(Query const& query) = 0;
  /// The fewest sources that keep it busy.
  [[nodiscard]] virtual Index granule() const = 0;
};

/// The network must outlive the engine. Throws no_closure if rounding makes a cycle negative.
template <class S>
std::unique_ptr<Engine> make_engine(Place const& place, Network const& network, Choice const& choice);

/// The same by closing a whole matrix of coded weights, row by row, whose memory must outlive the engine too.
template <class S>
std::unique_ptr<Engine> close_in_place(Place const& place, Network const& network, Choice const& choice,
                                       std::span<double> weights);

/// Calls visit(S{}) with the semiring that a network of listed arcs is coded in.
template <class Visit>
auto with_algebra(Network const& network, Visit const& visit) {
  bool const narrowest = network.type == Type::uint16;
  if (network.algebra == Algebra::counting) return visit(plus_times<double>{});
  if (network.algebra == Algebra::product) return visit(Reliability{});
  if (network.algebra == Algebra::bottleneck)
    return narrowest ? visit(min_max<std::uint16_t>{}) : visit(min_max<std::int32_t>{});
  if (network.type == Type::int64) return visit(min_plus<std::int64_t>{});
  if (network.type == Type::float64) return visit(min_plus<double>{});
  return narrowest ? visit(min_plus<std::uint16_t>{}) : visit(min_plus<std::int32_t>{});
}

/// The same for any network.
template <class Visit>
auto with_closure_algebra(Network const& network, Visit const& visit) {
  if (network.algebra == Algebra::bottleneck && network.type == Type::float64)
    return visit(min_max<double>{});
  return with_algebra(network, visit);
}

/// How a solver works beside those of other processes, each of which takes some of the sources.
struct Cooperation {
  /// What they can all count on, so that they all choose alike.
  std::function<Resources(Resources own)> agree;
  /// Closes the matrix together. The engine answers on the host.
  std::function<std::unique_ptr<Engine>(Network const&)> close;
};

path_statistics statistics_of(std::vector<source_summary> sources);

/// An arc that an integer type cannot hold is on no best path.
template <class S, class T = Value<S>>
T narrowed(double weight) {
  double const limit = std::is_integral_v<T> ? static_cast<double>(S::zero()) : infinity;
  return weight >= limit ? S::zero() : static_cast<T>(weight);
}

template <class S>
std::vector<Value<S>> narrowed(std::span<double const> weights) {
  std::vector<Value<S>> narrow(weights.size());
  for (std::size_t a = 0; a < narrow.size(); ++a) narrow[a] = narrowed<S>(weights[a]);
  return narrow;
}

/// Returns the narrow weights, which start where the others did.
template <class S, class T = Value<S>>
T* narrow_in_place(std::span<double> weights) {
  constexpr std::size_t run = 1024;
  auto* const bytes = reinterpret_cast<std::byte*>(weights.data());
  for (std::size_t first = 0; first < weights.size(); first += run) {
    auto const narrow = narrowed<S>(weights.subspan(first, std::min(run, weights.size() - first)));
    std::memcpy(bytes + first * sizeof(T), narrow.data(), narrow.size() * sizeof(T));
  }
  return reinterpret_cast<T*>(bytes);
}

}  // namespace semielim::detail::paths
