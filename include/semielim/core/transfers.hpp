#pragma once

// Copies between host arrays and contiguous Views of rank 1. Both wait for `exec`, and on a host wake no
// thread.

#include <algorithm>

#include <semielim/core/compat.hpp>

namespace semielim::detail {

template <class T>
using HostSpan = Kokkos::View<T*, Kokkos::LayoutLeft, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

template <class Exec, class T, class View>
void upload(Exec const& exec, T const* from, View const& to) {
  if constexpr (!runs_on_host<Exec>) Kokkos::deep_copy(exec, to, HostSpan<T const>(from, to.size()));
  exec.fence();
  if constexpr (runs_on_host<Exec>) std::copy_n(from, to.size(), to.data());
}

template <class Exec, class View, class T>
void download(Exec const& exec, View const& from, T* to) {
  if constexpr (!runs_on_host<Exec>) Kokkos::deep_copy(exec, HostSpan<T>(to, from.size()), from);
  exec.fence();
  if constexpr (runs_on_host<Exec>) std::copy_n(from.data(), from.size(), to);
}

}  // namespace semielim::detail
