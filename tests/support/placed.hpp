#pragma once

// A matrix in an execution space's memory, in a layout that is chosen at run time.

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <memory>
#include <ostream>
#include <type_traits>
#include <utility>
#include <valarray>

#include "support/dense.hpp"

namespace semielim::test {

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;
#ifdef KOKKOS_ENABLE_SERIAL
using OneThread = Kokkos::Serial;
#else
using OneThread = Host;
#endif

enum class Layout { left, right, padded_left, padded_right, strided };

inline constexpr std::array layouts{Layout::left, Layout::right, Layout::padded_left, Layout::padded_right,
                                    Layout::strided};

std::ostream& operator<<(std::ostream& out, Layout layout);

/// Goes round the layouts, so that the arguments of one call can differ in theirs.
inline Layout after(Layout layout, int steps) {
  return layouts[(static_cast<int>(layout) + steps) % layouts.size()];
}

/// Where entry (i, j) lies in a buffer.
struct Placement {
  Placement(int rows, int columns, Layout layout);
  std::size_t operator()(int i, int j) const { return first + i * row_stride + j * column_stride; }

  std::size_t first = 0;
  std::size_t row_stride = 1;
  std::size_t column_stride = 1;
  std::size_t size = 0;
};

// Untyped, so that Kokkos's copy kernels are compiled in one file.
std::shared_ptr<void> copy_to_device(void const* from, std::size_t bytes);
void copy_from_device(void* to, void const* from, std::size_t bytes);

template <class T, class Exec = Device>
class Placed {
 public:
  explicit Placed(Dense<T> const& A, Layout layout = Layout::left)
      : rows_(A.rows), columns_(A.columns), at_(A.rows, A.columns, layout), buffer_(filler(), at_.size) {
    for (int i = 0; i < rows_; ++i) {
      for (int j = 0; j < columns_; ++j) buffer_[at_(i, j)] = A(i, j);
    }
    if constexpr (!on_host) device_ = copy_to_device(&buffer_[0], at_.size * sizeof(T));
  }

  auto view() {
    return Strided<T**>(data(), Kokkos::LayoutStride(rows_, at_.row_stride, columns_, at_.column_stride));
  }
  auto first_column() { return Strided<T*>(data(), Kokkos::LayoutStride(rows_, at_.row_stride)); }
  auto contiguous() { return Kokkos::View<T*, typename Exec::memory_space>(data(), rows_); }
  auto scalar() { return Kokkos::View<T, typename Exec::memory_space>(data()); }

  /// Waits, and fails the test if anything around the matrix has changed.
  Dense<T> read() {
    Kokkos::fence();
    if constexpr (!on_host) copy_from_device(&buffer_[0], device_.get(), at_.size * sizeof(T));
    std::valarray<T> rest = buffer_;
    Dense<T> A =
        tabulate(rows_, columns_, [&](int i, int j) { return std::exchange(rest[at_(i, j)], filler()); });
    EXPECT_EQ(std::count(std::begin(rest), std::end(rest), filler()), at_.size) << "wrote outside the matrix";
    return A;
  }

  /// For numbers, a value in the middle of the tests' range, so that a stray min or max changes it.
  static T filler() {
    if constexpr (std::is_arithmetic_v<T> || Complex<T>) {
      return T(std::is_same_v<T, bool> ? 0 : 77);
    } else {
      return T();
    }
  }

 private:
  template <class Data>
  using Strided = Kokkos::View<Data, Kokkos::LayoutStride, typename Exec::memory_space>;
  static constexpr bool on_host = detail::runs_on_host<Exec>;

  T* data() { return (on_host ? &buffer_[0] : static_cast<T*>(device_.get())) + at_.first; }

  int rows_;
  int columns_;
  Placement at_;
  std::valarray<T> buffer_;
  std::shared_ptr<void> device_;
};

/// `count` ints, which start as rubbish that a call must overwrite.
template <class Exec = Device>
Placed<int, Exec> ints(int count = 1) {
  return Placed<int, Exec>(Dense<int>(count, 1, -99));
}

}  // namespace semielim::test
