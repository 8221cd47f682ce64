#pragma once

// Memory between the kernels and MPI, which is never handed device memory.

#include <cstdlib>
#include <cstring>
#include <memory>

#include <semielim/core/pages.hpp>
#include <semielim/mpi/channel.hpp>
#include <semielim/solvers/solve/entries.hpp>

namespace semielim::detail::distributed {

/// Whether a buffer has a second copy on the host. The variable lets a host test the way of a device.
template <class Exec>
bool is_staged() {
  static bool const forced = std::getenv("SEMIELIM_MPI_STAGE") != nullptr;  // NOLINT(concurrency-mt-unsafe)
  return forced || !runs_on_host<Exec>;
}

/// Memory that is freed only after the kernels that may still use it.
template <class Space, class Exec>
std::shared_ptr<void> allocate(Exec const& exec, std::size_t bytes) {
  auto const memory = uninitialised<Kokkos::View<char*, Space>>("semielim::mpi::buffer", bytes);
  return {memory.data(), [exec, memory](void* /*data*/) { exec.fence(); }};
}

/// A column-major matrix that kernels use as device(), and the host and MPI as host(). On a host those are
/// the same memory.
template <class Exec, class T>
class Buffer {
 public:
  explicit Buffer(Exec const& exec) : exec_(exec) {}
  Buffer(Exec const& exec, Index rows, Index columns) : exec_(exec) { reshape(rows, columns); }

  /// The entries are lost. `trailer` bytes follow them on the host, and travel in the same message.
  void reshape(Index rows, Index columns, std::size_t trailer = 0) {
    rows_ = rows;
    columns_ = columns;
    trailer_ = trailer;
    if (size() + trailer <= room_) return;
    device_ = host_ = nullptr;
    room_ = 0;
    device_ = allocate<typename Exec::memory_space>(exec_, size() + trailer);
    host_ = is_staged<Exec>() ? allocate<PinnedSpace>(exec_, size() + trailer) : device_;
    room_ = size() + trailer;
  }

  MatrixRef<T> device() const { return column_major(static_cast<T*>(device_.get()), rows_, columns_, rows_); }
  MatrixRef<T> host() const { return column_major(static_cast<T*>(host_.get()), rows_, columns_, rows_); }
  void* trailer() const { return static_cast<char*>(host_.get()) + size(); }
  Bytes bytes() const { return {host_.get(), size() + trailer_, host_}; }

  /// Both wait for the copy, and for the kernels before it.
  void download() const { mirror<PinnedSpace, typename Exec::memory_space>(host_.get(), device_.get()); }
  void upload() const { mirror<typename Exec::memory_space, PinnedSpace>(device_.get(), host_.get()); }

  /// From device() on the root to device() on all the others.
  void broadcast(Channel const& channel, int root) const {
    if (channel.size() == 1) return;
    if (channel.rank() == root) download();
    channel.broadcast(root, bytes());
    if (channel.rank() != root) upload();
  }

 private:
  std::size_t size() const { return static_cast<std::size_t>(rows_ * columns_) * sizeof(T); }

  template <class To, class From>
  void mirror(void* to, void const* from) const {
    if (size() == 0) return;
    if constexpr (runs_on_host<Exec>) {
      exec_.fence();
      if (to != from) std::memcpy(to, from, size());
    } else {
      Kokkos::deep_copy(exec_, Kokkos::View<char*, To>(static_cast<char*>(to), size()),
                        Kokkos::View<char const*, From>(static_cast<char const*>(from), size()));
      exec_.fence();
    }
  }

  Exec exec_;
  Index rows_ = 0;
  Index columns_ = 0;
  std::size_t trailer_ = 0;
  std::size_t room_ = 0;
  std::shared_ptr<void> device_;
  std::shared_ptr<void> host_;
};

/// Calls body(i, j) for each entry of X, in the order of its memory. On a host it has finished on return.
template <class Exec, class T, class Body>
void each_entry(Exec const& exec, char const* label, MatrixRef<T> X, Body const& body) {
  if (X.empty()) return;
  solving::for_each_entry(exec, label, X.rows, X.columns, body, X.is_row_major());
  if constexpr (runs_on_host<Exec>) exec.fence();
}

struct Unchanged {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& entry) const {
    return entry;
  }
};

template <class T, class Map>
struct MapEntries {
  MatrixRef<T const> from;
  MatrixRef<T> to;
  Map map;
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const { to(i, j) = map(from(i, j)); }
};

/// to ← map(from), entry by entry. The two may be the same matrix.
template <class Exec, class From, class T, class Map = Unchanged>
void copy_entries(Exec const& exec, MatrixRef<From> from, MatrixRef<T> to, Map const& map = {}) {
  each_entry(exec, "semielim::mpi::copy", from.is_row_major() ? from.as_const() : to.as_const(),
             MapEntries<T, Map>{from.as_const(), to, map});
}

template <class T>
struct FillEntries {
  MatrixRef<T> to;
  T value;
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const { to(i, j) = value; }
};

template <class Exec, class T>
void fill_entries(Exec const& exec, MatrixRef<T> to, std::type_identity_t<T> const& value) {
  each_entry(exec, "semielim::mpi::fill", to, FillEntries<T>{to, value});
}

/// Calls body(i, j) for each entry of a host matrix, on the calling thread.
template <class T, class Body>
void each_on_host(MatrixRef<T> X, Body const& body) {
  for (Index j = 0; j < X.columns; ++j) {
    for (Index i = 0; i < X.rows; ++i) body(i, j);
  }
}

template <class From, class T, class Map = Unchanged>
void copy_on_host(MatrixRef<From> from, MatrixRef<T> to, Map const& map = {}) {
  each_on_host(to, [&](Index i, Index j) { to(i, j) = map(from(i, j)); });
}

}  // namespace semielim::detail::distributed
