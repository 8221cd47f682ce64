#pragma once

// Memory for the numbers of a solve, and their way to and from the host.

#include <string>
#include <vector>

#include <semielim/core/transfers.hpp>
#include <semielim/core/views.hpp>
#include <semielim/core/workspace.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::solving {

template <class Exec, class T>
using VectorView = Kokkos::View<T*, Kokkos::LayoutLeft, typename Exec::memory_space>;
template <class Exec, class T>
using MatrixView = Kokkos::View<T**, Kokkos::LayoutLeft, typename Exec::memory_space>;

/// A View that is written before it is read. A value type that needs constructing lives on a host.
template <class View, class... Extents>
View fresh(char const* name, Extents... extents) {
  std::string const label = std::string("semielim::solve::") + name;
  if constexpr (std::is_trivially_copyable_v<typename View::value_type> ||
                Complex<typename View::value_type>) {
    return uninitialised<View>(label, extents...);
  } else {
    return View(label, extents...);
  }
}

/// Hands out uninitialised memory for work on one instance, as a stack. A copy goes on where the original
/// stands, so a function that takes a Room by value gives back on return all that it took, and one that takes
/// a reference may return what it took. The original must take nothing while a copy lives.
template <class Exec>
class Room {
 public:
  using Bytes = VectorView<Exec, char>;

  /// Requests share `reserve` bytes for as long as they fit. `exec` must outlive the room.
  explicit Room(Exec const& exec, Index reserve = tuning::solve_reserve) : exec_(exec), left_(reserve) {
    if (reserve > 0) next_ = borrow(reserve);
  }
  Room(Room const& outer) : exec_(outer.exec_), next_(outer.next_), left_(outer.left_) {}
  Room& operator=(Room const&) = delete;

  Exec const& exec() const { return exec_; }

  /// Column-major, without gaps.
  template <class T>
  MatrixRef<T> take(Index rows, Index columns = 1) {
    Index const bytes = round_up(rows * columns * Index{sizeof(T)}, 64);
    char* first = next_;
    if (bytes > left_) {
      first = borrow(bytes);
    } else {
      next_ += bytes;
      left_ -= bytes;
    }
    return column_major(reinterpret_cast<T*>(first), rows, columns, rows);
  }

  /// What has been taken stays valid for as long as a copy of this lives.
  std::vector<Bytes> const& memory() const { return borrowed_; }

 private:
  char* borrow(Index bytes) {
    return borrowed_.emplace_back(Workspace<Exec>(exec_).template lend<Bytes>(bytes)).data();
  }

  Exec const& exec_;
  char* next_ = nullptr;
  Index left_;
  std::vector<Bytes> borrowed_;
};

template <class Exec, class T>
using Span = Kokkos::View<T*, Kokkos::LayoutLeft, typename Exec::memory_space, Kokkos::MemoryUnmanaged>;

template <class Exec, class T>
void to_device(Exec const& exec, std::vector<T> const& from, T* to) {
  upload(exec, from.data(), Span<Exec, T>(to, from.size()));
}

template <class Exec, class T>
T const* to_device(Room<Exec>& room, std::vector<T> const& from) {
  T* const to = room.template take<T>(std::ssize(from)).data;
  to_device(room.exec(), from, to);
  return to;
}

template <class Exec, class T>
std::vector<std::remove_const_t<T>> to_host(Exec const& exec, T* from, Index count) {
  std::vector<std::remove_const_t<T>> to(count);
  download(exec, Span<Exec, T>(from, count), to.data());
  return to;
}

template <class Exec, class View>
auto to_host(Exec const& exec, View const& from) {
  return to_host(exec, from.data(), static_cast<Index>(from.size()));
}

}  // namespace semielim::detail::solving
