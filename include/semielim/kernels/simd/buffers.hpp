#pragma once

#include <array>
#include <utility>

#include <semielim/core/workspace.hpp>

namespace semielim::detail::simd {

/// What a buffer holds. Kernels that call each other use different ones.
enum class Use {
  packed,
  columns,
  block,
  thin,
  leaf,
  triangle,
  slivers,
  panels,
  order,
  staging,
  turned,
  taken,
  left,
  right,
  sums,
  count
};

/// The calling thread's own buffer, which lives until the thread ends.
inline HostBuffer& host_buffer(Use use) {
  using Buffers = std::array<HostBuffer, static_cast<std::size_t>(Use::count)>;
  // A static object's destructor may call in after the release, and then gets new buffers.
  thread_local Buffers* buffers = nullptr;
  struct Release {
    ~Release() { delete std::exchange(buffers, nullptr); }
  };
  if (buffers == nullptr) {
    buffers = new Buffers;
    [[maybe_unused]] thread_local Release const release;
  }
  return (*buffers)[static_cast<std::size_t>(use)];
}

/// A leading dimension of at least `rows` that is an odd number of cache lines, so that the columns of a
/// buffer are aligned and fall into different cache sets.
template <class T>
constexpr Index padded(Index rows) {
  constexpr Index line = 64 / sizeof(T);
  return (ceil_div(rows, line) | 1) * line;
}

/// A column-major matrix in one of this thread's buffers.
template <class T>
MatrixRef<T> scratch_matrix(Use use, Index rows, Index columns) {
  return column_major(host_buffer(use).get<T>(padded<T>(rows) * columns), rows, columns, padded<T>(rows));
}

}  // namespace semielim::detail::simd
