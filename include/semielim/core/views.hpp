#pragma once

// The public boundary: checks Views and turns them into matrix references.

#include <stdexcept>
#include <string>
#include <type_traits>

#include <semielim/core/matrix_ref.hpp>
#include <semielim/core/options.hpp>

namespace semielim::detail {

template <class View>
inline constexpr int rank_of = static_cast<int>(View::traits::dimension::rank);

/// A View of `T`, or of `T const`, in memory that `Exec` can reach.
template <class View, class T, class Exec>
concept Readable =
    Kokkos::is_view<View>::value && std::is_same_v<typename View::non_const_value_type, T> &&
    static_cast<bool>(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible);

template <class View, class T, class Exec>
concept Writable = Readable<View, T, Exec> && !std::is_const_v<typename View::value_type>;

template <class View, class T, class Exec>
concept InputMatrix = Readable<View, T, Exec> && rank_of<View> == 2;

template <class View, class T, class Exec>
concept OutputMatrix = Writable<View, T, Exec> && rank_of<View> == 2;

/// One vector, or several as the columns of a matrix.
template <class View, class T, class Exec>
concept InputVectors = Readable<View, T, Exec> && (rank_of<View> == 1 || rank_of<View> == 2);

template <class View, class T, class Exec>
concept OutputVectors = Writable<View, T, Exec> && InputVectors<View, T, Exec>;

template <class View, class Exec>
concept InfoView = Writable<View, int, Exec> && rank_of<View> == 0;

/// A rank-1 View becomes a single column.
template <class View>
MatrixRef<typename View::value_type> matrix_ref(View const& view) {
  auto const rows = static_cast<Index>(view.extent(0));
  auto const row_stride = static_cast<Index>(view.stride(0));
  if constexpr (rank_of<View> == 1) {
    return {view.data(), rows, 1, row_stride, rows * row_stride};
  } else {
    return {view.data(), rows, static_cast<Index>(view.extent(1)), row_stride,
            static_cast<Index>(view.stride(1))};
  }
}

/// The address that a rank-0 `info` View refers to.
template <class View>
int* info_ref(char const* routine, View const& info) {
  if (info.data() != nullptr) return info.data();
  throw std::invalid_argument(std::string(routine) + ": info is not allocated (construct it with a label)");
}

/// An argument's name and extents, for messages.
struct Shape {
  template <class T>
  Shape(char const* label, MatrixRef<T> matrix) : name(label), rows(matrix.rows), columns(matrix.columns) {}

  char const* name;
  Index rows;
  Index columns;
};

/// Throws "routine: rule, but A is 3 x 4, B is 5 x 1" unless the rule holds.
inline void require_extents(bool holds, char const* routine, char const* rule,
                            std::initializer_list<Shape> shapes) {
  if (holds) return;
  std::string message = std::string(routine) + ": " + rule + ", but";
  for (Shape const& shape : shapes) {
    message += std::string(" ") + shape.name + " is " + std::to_string(shape.rows) + " x " +
               std::to_string(shape.columns) + ",";
  }
  message.pop_back();
  throw std::invalid_argument(message);
}

/// The right-hand sides of a square A. A rank-1 View is a column on the left side, and a row on the right.
template <class T, class View>
auto right_hand_sides(char const* routine, Side side, MatrixRef<T> A, View const& B) {
  auto b = matrix_ref(B);
  if (rank_of<View> == 1 && side == Side::right) b = b.transposed();
  require_extents(A.rows == A.columns && (side == Side::left ? b.rows : b.columns) == A.rows, routine,
                  side == Side::left ? "the matrix must be n x n and B must have n rows"
                                     : "the matrix must be n x n and B must have n columns",
                  {{"the matrix", A}, {"B", b}});
  return b;
}

}  // namespace semielim::detail
