#pragma once

// A batch in an execution space's memory, in a layout that is chosen at run time.

#include <vector>

#include <semielim/semielim.hpp>

#include "support/placed.hpp"
#include "support/residuals.hpp"

namespace semielim::test {

template <class T>
using Matrices = std::vector<Dense<T>>;

enum class Stacking { columns, rows, interleaved, padded };

inline constexpr std::array stackings{Stacking::columns, Stacking::rows, Stacking::interleaved,
                                      Stacking::padded};

inline Stacking after(Stacking stacking, int steps) {
  return stackings[(static_cast<int>(stacking) + steps) % stackings.size()];
}

template <class Make>
auto several(int count, Make const& make) {
  std::vector<decltype(make(0))> all;
  all.reserve(count);
  for (int b = 0; b < count; ++b) all.push_back(make(b));
  return all;
}

/// The View is as large as the largest matrix, and the others lie in their top left corners.
template <class T, class Exec = Device>
class Stack {
 public:
  Stack(Matrices<T> given, Stacking stacking)
      : given_(std::move(given)), layout_(layout_of(stacking)), placed_(flat()) {}

  auto view() { return View<T***>(placed_.contiguous().data(), layout_); }
  auto first_columns() { return Kokkos::subview(view(), Kokkos::ALL, Kokkos::ALL, 0); }

  /// Waits, and fails the test if anything around the matrices has changed.
  Matrices<T> read() {
    Dense<T> const now = placed_.read();
    each_entry([&](T& entry, std::size_t at) { entry = now.entries[at]; });
    Dense<T> const expected = flat();
    EXPECT_TRUE(compare(now, expected, [](T const& a, T const& b) { return a == b || detail::is_nan(b); }))
        << "wrote outside the matrices";
    return given_;
  }

 private:
  template <class Data>
  using View = Kokkos::View<Data, Kokkos::LayoutStride, typename Exec::memory_space>;

  Kokkos::LayoutStride layout_of(Stacking stacking) const {
    std::size_t const count = given_.size();
    std::size_t m = 0;
    std::size_t n = 0;
    for (auto const& A : given_) {
      m = std::max<std::size_t>(m, A.rows);
      n = std::max<std::size_t>(n, A.columns);
    }
    if (stacking == Stacking::columns) return Kokkos::LayoutStride(count, m * n, m, 1, n, m);
    if (stacking == Stacking::rows) return Kokkos::LayoutStride(count, m * n, m, n, n, 1);
    if (stacking == Stacking::interleaved) return Kokkos::LayoutStride(count, 1, m, count, n, count * m);
    return Kokkos::LayoutStride(count, (m + 3) * (n + 1), m, 1, n, m + 3);
  }

  template <class Visit>
  void each_entry(Visit const& visit) {
    for (std::size_t b = 0; b < given_.size(); ++b) {
      for (int i = 0; i < given_[b].rows; ++i) {
        for (int j = 0; j < given_[b].columns; ++j) {
          visit(given_[b](i, j), b * layout_.stride[0] + i * layout_.stride[1] + j * layout_.stride[2]);
        }
      }
    }
  }

  Dense<T> flat() {
    std::size_t size = 0;
    for (int r = 0; r < 3; ++r) size = std::max(size, layout_.dimension[r] * layout_.stride[r]);
    Dense<T> all(size + 64, 1, Placed<T, Exec>::filler());
    each_entry([&](T const& entry, std::size_t at) { all.entries[at] = entry; });
    return all;
  }

  Matrices<T> given_;
  Kokkos::LayoutStride layout_;
  Placed<T, Exec> placed_;
};

/// Room for the pivots of each matrix, which starts as rubbish.
template <class Exec, class T>
Stack<int, Exec> pivots_for(Matrices<T> const& A, Stacking stacking) {
  return {several(A.size(), [&](int b) { return Dense<int>(std::min(A[b].rows, A[b].columns), 1, -99); }),
          stacking};
}

template <class Exec, class T>
Placed<int, Exec> shapes_of(Matrices<T> const& A) {
  return Placed<int, Exec>(
      tabulate(A.size(), 2, [&](int b, int side) { return side == 0 ? A[b].rows : A[b].columns; }));
}

template <class T, class Exec>
std::vector<textbook::Factors<T>> read_factors(Stack<T, Exec>& LU, Stack<int, Exec>& ipiv,
                                               Placed<int, Exec>& info) {
  auto const lu = LU.read();
  auto const pivots = ipiv.read();
  auto const infos = info.read();
  return several(lu.size(), [&](int b) { return textbook::Factors<T>{lu[b], pivots[b], infos(b, 0)}; });
}

template <class Exec, class T, class F = plus_times<T>>
std::vector<textbook::Factors<T>> factored_batch(Matrices<T> const& A, Stacking stacking,
                                                 bool mixed = false) {
  Stack<T, Exec> LU(A, stacking);
  auto ipiv = pivots_for<Exec>(A, after(stacking, A.size() % 3));
  auto info = ints<Exec>(A.size());
  auto sizes = shapes_of<Exec>(A);
  if (mixed) {
    batched::getrf<F>(Exec(), LU.view(), ipiv.first_columns(), info.contiguous(), sizes.view());
  } else {
    batched::getrf<F>(Exec(), LU.view(), ipiv.first_columns(), info.contiguous());
  }
  return read_factors(LU, ipiv, info);
}

}  // namespace semielim::test
