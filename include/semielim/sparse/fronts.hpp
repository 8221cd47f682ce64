#pragma once

// Multifrontal semiring LU: the Gauss cell of the dense engine, on one front after another.

#include <memory>

#include <semielim/core/errors.hpp>
#include <semielim/engine/eliminate.hpp>
#include <semielim/kernels/select.hpp>
#include <semielim/sparse/structure.hpp>
#include <semielim/sparse/tuning.hpp>

namespace semielim::detail::sparse {

/// Calls Kernel::run<isa>, with the widest vectors if T has any.
template <class Kernel, class T, class... Args>
auto run_for(Args const&... args) {
  if constexpr (Number<T>) {
    return simd::dispatch<Kernel>(args...);
  } else {
    return Kernel::template run<simd::Isa::baseline>(args...);
  }
}

/// Column-major matrices, of which the last one made is the first to go.
template <class T>
class MatrixStack {
 public:
  MatrixRef<T> push(Index rows, Index columns) {
    used_ += rows * columns;
    if (used_ > std::ssize(values_)) values_.resize(used_);
    return top(rows, columns);
  }

  /// The matrix stays readable until the next push.
  MatrixRef<T> pop(Index rows, Index columns) {
    auto const matrix = top(rows, columns);
    used_ -= rows * columns;
    return matrix;
  }

  MatrixRef<T> only(Index rows, Index columns) {
    used_ = 0;
    return push(rows, columns);
  }

  void reserve(Index entries) { values_.reserve(entries); }

 private:
  MatrixRef<T> top(Index rows, Index columns) {
    return column_major(values_.data() + used_ - rows * columns, rows, columns, rows);
  }

  std::vector<T> values_;
  Index used_ = 0;
};

/// Between matrices with contiguous columns, or from one with contiguous rows.
template <class T>
void copy_block(std::type_identity_t<MatrixRef<T>> from, MatrixRef<T> to) {
  for (Index j = 0; j < to.columns; ++j) {
    T* const column = to.data + j * to.column_stride;
    T const* const source = from.data + j * from.column_stride;
    for (Index i = 0; i < to.rows; ++i) column[i] = source[i * from.row_stride];
  }
}

template <class S>
struct FactorFronts {
  using T = Value<S>;
  using Gauss = Rule<Starring<S>, Form::gauss>;

  /// Pushes onto `panels`, for each front, its pivots' columns and then their rows, both as columns.
  template <simd::Isa isa>
  static void run(Threads const* threads, Structure const* structure, T const* weights,
                  MatrixStack<T>* panels) {
    MatrixStack<T> room;
    MatrixStack<T> borders;
    for (int f = 0; Front const& front : structure->fronts) {
      auto const F = room.only(front.size, front.size);
      assemble(*structure, f++, weights, borders, F);
      Range const K{0, front.pivots};
      Range const B{front.pivots, front.size};
      if (int const failure = eliminate_pivots(*threads, F, K); failure != 0)
        throw no_closure(structure->vertex[front.first + failure - 1] + 1);
      copy_block(F(B, B), borders.push(B.size(), B.size()));
      copy_block(F(all, K), panels->push(F.rows, K.size()));
      copy_block(F(K, all).transposed(), panels->push(F.rows, K.size()));
    }
  }

 private:
  /// F ← the front's own arcs ⊕ what its children left of their borders
  static void assemble(Structure const& structure, int f, T const* weights, MatrixStack<T>& borders,
                       MatrixRef<T> F) {
    std::fill_n(F.data, F.rows * F.columns, T(S::zero()));
    for (Placed const& placed : structure.arcs[f]) F(placed.row, placed.column) = weights[placed.arc];
    auto const children = structure.children[f];
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      auto const rows = structure.in_parent[*child];
      T const* entry = borders.pop(std::ssize(rows), std::ssize(rows)).data;
      for (int const j : rows) {
        T* const column = &F(0, j);
        for (int const i : rows) column[i] = S::add(column[i], *entry++);
      }
    }
  }

  /// Returns the first pivot that failed, from 1, or 0.
  static int eliminate_pivots([[maybe_unused]] Threads const& threads, MatrixRef<T> F, Range K) {
    if constexpr (Number<T>) {
      if (F.rows > tuning::leaf_front && K.size() > tuning::leaf_pivots) return in_blocks(threads, F, K);
    }
    auto const size = static_cast<int>(F.rows);
    return portable::eliminate<Gauss>(
        portable::OneThread<>{},
        portable::Tile<MatrixRef<T>>{column_major(F.data, size, size, size), size, size, false}, 0,
        static_cast<int>(K.size()), false, 0);
  }

  [[gnu::noinline]] static int in_blocks(Threads const& threads, MatrixRef<T> F, Range K) {
    int info = 0;
    HostMachine const machine(threads);
    Problem<T> const problem{F, {}, &info};
    eliminate<Gauss>(machine, problem, K);
    replay<Gauss>(machine, problem, panel_of<Gauss>(F, K), Range{K.end, F.columns});
    return info;
  }
};

}  // namespace semielim::detail::sparse
