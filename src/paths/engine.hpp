#pragma once

// A method that has been prepared for one network.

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

template <class S>
std::vector<Value<S>> narrowed(std::span<double const> weights) {
  using T = Value<S>;
  std::vector<T> narrow(weights.size());
  for (std::size_t a = 0; a < narrow.size(); ++a)
    narrow[a] = std::is_integral_v<T> && weights[a] >= static_cast<double>(S::zero())
                    ? S::zero()
                    : static_cast<T>(weights[a]);
  return narrow;
}

}  // namespace semielim::detail::paths
