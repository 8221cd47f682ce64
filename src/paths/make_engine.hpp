#pragma once

// Prepares the chosen method over one semiring. Each semiring is compiled in a file of its own.

#include "bit_batches.hpp"
#include "closure_engine.hpp"

namespace semielim::detail::paths {

/// Narrow integer weights are never negative here, so they need no guards.
template <class S>
struct UnguardedOf {
  using type = S;
};
template <std::integral T>
  requires(sizeof(T) < sizeof(double))
struct UnguardedOf<min_plus<T>> {
  using type = Restricted<min_plus<T>>;
};
template <class S>
using Unguarded = typename UnguardedOf<S>::type;

template <class S, class T = Value<S>>
std::unique_ptr<Engine> elimination(Place const& place, Network const& network, Choice const& choice) {
  using sparse::Pruning;
  Pruning pruning = Pruning::none;
  if (!network.is_signed() &&
      tuning::pruning_pays(choice.structure->entries, choice.structure->updates, choice.sources, sizeof(T))) {
    bool const worsens =
        network.algebra == Algebra::sum && network.exact && std::ranges::count(network.weights, 0) == 0;
    pruning = worsens ? Pruning::tied : Pruning::beaten;
  }
  auto const factor = std::make_shared<sparse::Factor<S> const>(place.threads(), choice.structure,
                                                                narrowed<S>(network.weights).data(), pruning);
  if constexpr (has_device) {
    if (choice.on_device) {
      Device const exec = *place.device();
      Index const n = factor->size();
      double const entries = std::min(tuning::device_entries, choice.device_memory / sizeof(T));
      auto const batch = static_cast<Index>(std::max(1.0, entries / static_cast<double>(n + 1)));
      auto solve = [exec, n, levelled = sparse::LevelledFactor<S, Device>(exec, *factor),
                    room = Array<T, Device>()](int const* starts, Index count) mutable {
        if (std::cmp_less(room.size(), count * n)) {
          room = {};
          room = uninitialised<Array<T, Device>>("semielim::paths::rows", count * n);
        }
        auto const X = column_major(room.data(), count, n, count);
        levelled.solve(exec, starts, X);
        return CodedRows<T>{X, nullptr};
      };
      return std::make_unique<DeviceEngine<T>>(exec, network, S::zero(), batch, solve);
    }
  }
  return make_host_engine<T>(place.threads(), network, S::zero(), false,
                             [factor] { return std::make_unique<SweepBatch<S>>(*factor); });
}

template <class S, class T = Value<S>>
std::unique_ptr<Engine> relaxation(Threads const& threads, Network const& network) {
  auto const weights = narrowed<S>(network.weights);
  auto const entering = std::make_shared<Lists<sparse::Link<T>> const>(
      grouped<sparse::Link<T>>(network.pattern().size(), [&](auto const& put) {
        for_each_arc(network.pattern(), [&](int u, int v, int a) { put(v, {u, weights[a]}); });
      }));
  return make_host_engine<T>(threads, network, S::zero(), false, [entering, &network] {
    return std::make_unique<RelaxationBatch<S>>(network.components, *entering);
  });
}

template <class S>
std::unique_ptr<Engine> make_engine(Place const& place, Network const& network, Choice const& choice) {
  using T = Value<S>;
  Threads const& threads = place.threads();
  Algorithm const algorithm = choice.algorithm;
  if (algorithm == Algorithm::closure) return close_listed<S>(place, network, choice);
  if (algorithm == Algorithm::elimination) return elimination<Unguarded<S>>(place, network, choice);
  if (algorithm == Algorithm::relaxation) return relaxation<Unguarded<S>>(threads, network);
  return make_host_engine<T>(threads, network, S::zero(), algorithm == Algorithm::dijkstra,
                             [=, &network]() -> std::unique_ptr<Batch<T>> {
                               if constexpr (!std::is_same_v<Unguarded<S>, S>) {
                                 if (algorithm == Algorithm::flood)
                                   return std::make_unique<FloodBatch<T>>(network.pattern());
                                 if (algorithm == Algorithm::spread)
                                   return std::make_unique<SpreadBatch<T>>(network.components);
                               }
                               return std::make_unique<DijkstraBatch<S>>(network);
                             });
}

}  // namespace semielim::detail::paths
