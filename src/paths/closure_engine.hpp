#pragma once

// The dense method over one semiring.

#include <semielim/solvers/compiled.hpp>

#include "batches.hpp"
#include "device_engine.hpp"

namespace semielim::detail::paths {

template <class S, class Machine>
void close_matrix(Machine const& machine, MatrixRef<Value<S>> D) {
  inspect_input<S>(machine, D.as_const());
  eliminate_jordan<S>(machine, D, &machine.cells()->info);
  if (int const info = machine.read(&machine.cells()->info); info != 0) throw no_closure(info);
}

/// Every ⊗ here commutes, so a matrix is closed in the order that it lies in. The engine keeps `room`.
template <class S, class T = Value<S>>
std::unique_ptr<Engine> close_on_host(Threads const& threads, Network const& network, MatrixRef<T> D,
                                      Kokkos::View<T*, Kokkos::HostSpace> const& room = {}) {
  close_matrix<S>(HostMachine(threads), D.in_memory_order());
  return make_host_engine<T>(threads, network, S::zero(), false,
                             [D, room] { return std::make_unique<ClosureBatch<T>>(D); });
}

template <class S, class T = Value<S>>
std::unique_ptr<Engine> close_on_device(Device const& exec, Network const& network, MatrixRef<T> D,
                                        Array<T, Device> const& room) {
  close_matrix<S>(MachineFor<S, Device>(exec, {2 * D.rows, D.rows}), D.in_memory_order());
  return std::make_unique<DeviceEngine<T>>(
      exec, network, S::zero(), larger(D.rows, 1),
      [D, room](int const* starts, Index) { return CodedRows<T>{D, starts}; });
}

template <class S, class Exec, class T = Value<S>>
Array<T, Exec> matrix_on_device(Exec const& exec, Network const& network) {
  Index const n = network.pattern().size();
  auto room = uninitialised<Array<T, Exec>>("semielim::paths::closure", n * n);
  Kokkos::deep_copy(exec, room, S::zero());
  auto const first = uploaded(exec, network.pattern().first);
  auto const to = uploaded(exec, network.pattern().items);
  auto const weights = uploaded(exec, narrowed<S>(network.weights));
  for_each_place(
      exec, "semielim::paths::scatter", n, 1, KOKKOS_LAMBDA(Index u, Index) {
        for (int a = first(u); a < first(u + 1); ++a) room(u + to(a) * n) = weights(a);
      });
  exec.fence();
  return room;
}

template <class S, class T = Value<S>>
std::unique_ptr<Engine> close_listed(Place const& place, Network const& network,
                                     [[maybe_unused]] Choice const& choice) {
  Index const n = network.pattern().size();
  if constexpr (has_device) {
    if (choice.on_device) {
      auto const room = matrix_on_device<S>(*place.device(), network);
      return close_on_device<S>(*place.device(), network, column_major(room.data(), n, n, n), room);
    }
  }
  auto const room = uninitialised<Kokkos::View<T*, Kokkos::HostSpace>>("semielim::paths::closure", n * n);
  auto const D = column_major(room.data(), n, n, n);
  HostMachine(place.threads()).split(D.all_columns(), n, [&](HostMachine const&, Range J) {
    simd::fill(D(all, J), T(S::zero()));
  });
  for_each_arc(network.pattern(), [&](int u, int v, int a) { D(u, v) = narrowed<S>(network.weights[a]); });
  return close_on_host<S>(place.threads(), network, D, room);
}

template <class S>
std::unique_ptr<Engine> close_in_place(Place const& place, Network const& network,
                                       [[maybe_unused]] Choice const& choice, std::span<double> weights) {
  using T = Value<S>;
  Index const n = network.vertices;
  T* const entries = narrow_in_place<S>(weights);
  if constexpr (has_device) {
    if (choice.on_device) {
      Device const& exec = *place.device();
      auto const room = uninitialised<Array<T, Device>>("semielim::paths::closure", n * n);
      Kokkos::deep_copy(exec, room,
                        Kokkos::View<T*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>(entries, n * n));
      return close_on_device<S>(exec, network, column_major(room.data(), n, n, n).transposed(), room);
    }
  }
  return close_on_host<S>(place.threads(), network, column_major(entries, n, n, n).transposed());
}

}  // namespace semielim::detail::paths
