#pragma once

// Graphs from matrices, in any memory space. Entry (i, j) is the arc from i to j.

#include <semielim/algebra/scalars.hpp>
#include <semielim/core/pages.hpp>
#include <semielim/core/views.hpp>
#include <semielim/sparse/graph.hpp>

namespace semielim {
namespace detail {

/// A host copy of a View of any layout.
template <class View>
auto on_host(View const& view) {
  if constexpr (Kokkos::SpaceAccessibility<Kokkos::HostSpace, typename View::memory_space>::accessible) {
    Kokkos::fence();
    return view;
  } else {
    using Packed =
        Kokkos::View<typename View::non_const_data_type, Kokkos::LayoutRight, typename View::memory_space>;
    Packed packed;
    if constexpr (rank_of<View> == 1) {
      packed = uninitialised<Packed>("semielim::packed", view.extent(0));
    } else {
      packed = uninitialised<Packed>("semielim::packed", view.extent(0), view.extent(1));
    }
    Kokkos::deep_copy(packed, view);
    return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), packed);
  }
}

inline int vertices_of(char const* routine, Index rows, Index columns) {
  require_extents(rows == columns && rows <= Limits<int>::top, routine,
                  "the matrix must be square, with fewer than 2^31 rows",
                  {{"it", MatrixRef<char>{nullptr, rows, columns}}});
  return static_cast<int>(rows);
}

}  // namespace detail

/// From a KokkosSparse::CrsMatrix. Every stored entry is an arc, a stored 0 too.
template <class Crs, class T = typename Crs::non_const_value_type>
graph<T> graph_from_crs(Crs const& matrix) {
  graph<T> result{detail::vertices_of("semielim::graph_from_crs", matrix.numRows(), matrix.numCols())};
  auto const first = detail::on_host(matrix.graph.row_map);
  auto const columns = detail::on_host(matrix.graph.entries);
  auto const values = detail::on_host(matrix.values);
  result.arcs.reserve(values.extent(0));
  for (int i = 0; i < result.vertices; ++i) {
    for (auto e = first(i); e < first(i + 1); ++e)
      result.arcs.push_back({i, static_cast<int>(columns(e)), values(e)});
  }
  return result;
}

/// From a square View, in which the entries equal to `absent` are no arcs.
template <class View, class T = typename View::non_const_value_type>
  requires(detail::rank_of<View> == 2)
graph<T> graph_from_dense(View const& matrix, std::type_identity_t<T> const& absent) {
  graph<T> result{detail::vertices_of("semielim::graph_from_dense", matrix.extent(0), matrix.extent(1))};
  auto const A = detail::on_host(matrix);
  for (int i = 0; i < result.vertices; ++i) {
    for (int j = 0; j < result.vertices; ++j) {
      if (!(A(i, j) == absent)) result.arcs.push_back({i, j, A(i, j)});
    }
  }
  return result;
}

}  // namespace semielim
