#pragma once

#include <functional>

#include <semielim/core/pages.hpp>
#include <semielim/paths/place.hpp>
#include <semielim/sparse/levels.hpp>

namespace semielim::detail::paths {

/// Room for a block of rows, which is kept from one block to the next.
template <class Space>
class BlockRoom {
 public:
  MatrixRef<double> get(Index rows, Index columns) {
    if (std::cmp_less(room_.size(), rows * columns)) {
      room_ = {};
      room_ = uninitialised<decltype(room_)>("semielim::paths::block", rows * columns);
    }
    return column_major(room_.data(), columns, rows, columns).transposed();
  }

 private:
  Kokkos::View<double*, Space> room_;
};

/// Carries results from where they are made to where they are wanted. On the host, their rows follow each
/// other without a gap.
class Staging {
 public:
  /// Calls make(values) with a matrix in the maker's memory.
  template <class Make>
  void fill(Place const& place, bool made_on_device, bool wanted_on_device, MatrixRef<double> values,
            Make const& make) {
    if (values.empty() || made_on_device == wanted_on_device) return make(values);
    Device const& exec = *place.device();  // NOLINT(bugprone-unchecked-optional-access): one side is there
    auto const on_device = device_.get(values.rows, values.columns);
    auto const on_host = made_on_device ? values : host_.get(values.rows, values.columns);
    Span<Device::memory_space> const there(on_device.data, values.rows * values.columns);
    Span<Kokkos::HostSpace> const here(on_host.data, there.size());
    make(made_on_device ? on_device : on_host);
    if (made_on_device) {
      Kokkos::deep_copy(exec, here, there);
    } else {
      Kokkos::deep_copy(exec, there, here);
      copy(exec, on_device, values);
    }
    exec.fence();
  }

  static void copy(Device const& exec, MatrixRef<double> from, MatrixRef<double> to) {
    sparse::for_each_place(
        exec, "semielim::paths::copy", to.rows, to.columns,
        KOKKOS_LAMBDA(Index i, Index j) { to(i, j) = from(i, j); });
  }

 private:
  template <class Space>
  using Span = Kokkos::View<double*, Space, Kokkos::MemoryUnmanaged>;

  BlockRoom<Kokkos::HostSpace> host_;
  BlockRoom<Device::memory_space> device_;
};

}  // namespace semielim::detail::paths
