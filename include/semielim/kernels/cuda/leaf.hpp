#pragma once

// Eliminates rows that are held in registers, at any scope. Rows do not move: a swap exchanges their
// positions.
//
// Every step is unrolled. The code must stay within the instruction cache, which limits the size of a
// thread's tile.

#include <semielim/kernels/cuda/scopes.hpp>

namespace semielim::detail::cuda {

/// The part of a tile that a leaf eliminates.
struct Extent {
  int rows;       ///< positions from here on are padding
  int columns;    ///< the same in a whole warp
  int diagonal;   ///< the position of the first pivot
  int steps;      ///< the same in a whole warp; a smaller tile must be padded with zero()
  bool searches;  ///< for the pivot; if not, it is the diagonal entry
};

template <class Rule, class Scope, class Registers>
class Leaf {
 public:
  using S = typename Rule::algebra;
  using Pivot = typename Rule::Pivot;
  using T = Value<S>;

  __device__ Leaf(Scope const& scope, Registers& rows, Extent extent)
      : scope_(scope), rows_(rows), extent_(extent) {
    int const positions = scope.crew().size * height;
    magnitude_bits_ = (~0U << (32 - __clz(positions - 1) + Scope::tag_shift)) & 0x7fffffff;
    rows.each_row([&](int r) {
      swapped_with[r] = rows.position[r];
      open_[r] = rows.position[r] >= extent.diagonal && rows.position[r] < extent.rows ? magnitude_bits_ : 0;
    });
  }

  /// Returns the first step that failed, counted from 1, or 0.
  __device__ __forceinline__ int run() {
    if (extent_.steps > 0) steps_from<0>();
    return failure_;
  }

  /// Where a row that has become a pivot was just before.
  int swapped_with[Registers::height];

 private:
  static constexpr int height = Registers::height;
  static constexpr int width = Registers::width;
  static constexpr int chunk = Registers::chunk;

  template <int k>
  __device__ __forceinline__ auto choose(int diagonal) const {
    auto const write = [&](int position, T* to) {
      rows_.each_row([&](int r) {
        if (rows_.position[r] == position) rows_.write(r, to, extent_.columns, Rule::jordan ? 0 : k);
      });
    };
    Choice choice = scope_.unswapped(diagonal);
    if constexpr (Rule::swaps) {
      if (extent_.searches)
        choice = scope_.elect(Ballot<S, Registers>{rows_, open_, magnitude_bits_, k}, write);
    }
    return scope_.show(rows_, choice, k, write);
  }

  struct Column {
    T pivot;
    T entries[height];
  };

  /// Scales the entries, and turns the pivot into its factor. Rarely needed, and so kept out of the unrolled
  /// steps.
  __device__ __noinline__ static Column scale_with_care(Column column) {
    Pivot const pivot = Pivot::of_column(column.pivot);
    column.pivot = pivot.s;
    Registers::each_row([&](int r) { column.entries[r] = pivot.right_of(column.entries[r]); });
    return column;
  }

  template <int k>
  __device__ __forceinline__ void steps_from() {
    step<k>();
    if constexpr (k + 1 < width) {
      if (k + 1 < extent_.steps) steps_from<k + 1>();
    }
  }

  template <int k>
  __device__ __forceinline__ void step() {
    int const diagonal = extent_.diagonal + k;
    auto const row = choose<k>(diagonal);
    T const entry = row[k];

    Column column;
    T(&scaled)[height] = column.entries;
    T& s = column.pivot;
    rows_.each_row([&](int r) { scaled[r] = rows_.x[r][k]; });
    s = entry;
    if (__builtin_expect(Pivot::is_usual(entry), 1)) {
      s = Pivot(entry).s;
      rows_.each_row([&](int r) { scaled[r] = Pivot::product(scaled[r], s); });
    } else {
      if (failure_ == 0 && Pivot::fails(entry)) failure_ = k + 1;
      column = scale_with_care(column);
    }

    // A row that the pivot does not reach adds zero() times the pivot's row. Gauss's sign goes to that row.
    bool own[height];
    T multiplier[height];
    rows_.each_row([&](int r) {
      own[r] = rows_.position[r] == row.position;
      if (own[r]) open_[r] = 0;
      if constexpr (Rule::jordan) {
        multiplier[r] = own[r] ? s : Rule::multiplier(scaled[r]);
        rows_.x[r][k] = multiplier[r];
      } else {
        multiplier[r] = open_[r] != 0 ? scaled[r] : T(S::zero());
        if (open_[r] != 0) rows_.x[r][k] = scaled[r];
      }
    });
    auto const update_chunk = [&](int first) {
      T u[chunk];
      row.read(u, first, Rule::jordan ? 0 : k + 1);
      SEMIELIM_UNROLL
      for (int j = first; j < first + chunk; ++j) {
        if (!Rule::reaches(k, j)) continue;
        rows_.each_row([&](int r) {
          T& x = rows_.x[r][j];
          x = update<S>(Rule::jordan && own[r] ? T(S::zero()) : x, multiplier[r],
                        Rule::from_stored(u[j - first]));
        });
      }
    };
    rows_.each_chunk(extent_.columns, update_chunk, Rule::jordan ? 0 : k);

    rows_.each_row([&](int r) {
      if (!Rule::swaps) return;
      int& at = rows_.position[r];
      if (own[r]) swapped_with[r] = at;
      at = own[r] ? diagonal : at == diagonal ? row.position : at;
    });
  }

  Scope const& scope_;
  Registers& rows_;
  Extent extent_;
  std::uint32_t magnitude_bits_;
  std::uint32_t open_[height];
  int failure_ = 0;
};

}  // namespace semielim::detail::cuda
