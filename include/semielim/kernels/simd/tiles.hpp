#pragma once

// The register tiles, where nearly all of the host's arithmetic happens.

#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

/// The rows of a packed block that one register tile covers. A sliver is stored step by step, `vectors`
/// vectors to a step. Where the rows end raggedly, the last vector moves back and repeats some rows of the
/// vector before it, in the same tile, so that no load or store needs a mask.
struct Sliver {
  Index row;
  int vectors;
  Index last;  ///< the first row of the last vector, counted from `row`

  /// The sliver that starts at `row` of a block with at least `lanes` rows.
  SEMIELIM_INLINE static Sliver at(Index row, Index rows, int lanes, int most_vectors) {
    auto const left = static_cast<int>(static_cast<unsigned>(rows - row + lanes - 1) / lanes);
    int const vectors = left <= most_vectors ? left : left == most_vectors + 1 ? left / 2 : most_vectors;
    return {row, vectors, smaller(Index{vectors - 1} * lanes, rows - lanes - row)};
  }
};

/// The left factor of the tiles: packed slivers, or a column-major matrix where it lies.
template <class T>
struct Slivers {
  T const* data;
  Index column_stride = 0;  ///< 0 if it is packed
  bool negated = false;     ///< packing has applied the sign

  /// All that it holds for a block of `rows` rows and `steps` steps, in any order.
  MatrixRef<T const> entries(Index rows, Index steps) const {
    if (column_stride != 0) return column_major(data, rows, steps, column_stride);
    return column_major(data, round_up(rows, lanes_of<T>(active_isa())) * steps, 1, 0);
  }
};

/// AMD's processors add and compare in the same two pipes, and multiply in two others. Scaling a factor by a
/// 1 that the compiler cannot see changes no value, but turns a ⊗ that adds into a fused multiply-add, which
/// goes there.
template <class S>
inline constexpr bool may_scale_by_one = std::is_floating_point_v<Value<S>> && !Field<S>;

template <class T>
SEMIELIM_INLINE T hidden_one() {
  static T const volatile one = 1;
  return one;
}

/// c ← c ⊕ a⊗b over all the steps of b. `a` is a sliver whose last vector starts at a[last], and b[j] the
/// start of a column of B.
template <class S, bool packed, bool scales, int lanes, int vectors, int columns,
          class V = Vector<Value<S>, lanes>>
SEMIELIM_INLINE void accumulate(V (&c)[columns][vectors], Value<S> const* a, Index last, Index a_step,
                                Value<S> const* const (&b)[columns], Index steps, Index b_step) {
  [[maybe_unused]] auto const one = scales ? hidden_one<Value<S>>() : Value<S>();
  for (Index k = 0, at = 0; k < steps; ++k, at += b_step, a += a_step) {
    V x[vectors];
    if constexpr (!packed) __builtin_prefetch(a + 4 * vectors * lanes);  // The next rows.
    SEMIELIM_UNROLL
    for (int v = 0; v < vectors; ++v) {
      load(x[v], a + (v + 1 < vectors ? v * lanes : last));
      if constexpr (scales) x[v] *= one;
    }
    SEMIELIM_UNROLL
    for (int j = 0; j < columns; ++j) {
      SEMIELIM_UNROLL
      for (int v = 0; v < vectors; ++v) update_lanes<S>(c[j][v], x[v], b[j][at]);
    }
  }
}

/// C ← C ⊕ A⊗B for a column-major C with at least one vector of rows.
template <class S, bool packed, bool scales = false>
struct Tiles {
  using T = Value<S>;

  template <Isa isa>
  SEMIELIM_INLINE static void run(Slivers<T> A, MatrixRef<T const> B, MatrixRef<T> C) {
    constexpr int widest = tuning::host_columns_of(tile_of(isa), scales);
    for (Index j = 0; j < C.columns; j += widest) {
      Range const J = C.all_columns().block(j, widest);
      if (widest > 4 && J.size() > 4) {
        strip<isa, widest>(A, B(all, J), C(all, J));
      } else if (J.size() > 2) {
        strip<isa, 4>(A, B(all, J), C(all, J));
      } else {
        strip<isa, 2>(A, B(all, J), C(all, J));
      }
    }
  }

 private:
  template <Isa isa, int columns>
  SEMIELIM_INLINE static void strip(Slivers<T> A, MatrixRef<T const> B, MatrixRef<T> C) {
    constexpr int lanes = lanes_of<T>(isa);
    constexpr int most = tile_of(isa).vectors;
    T const* b[columns];
    T* c[columns];
    // A missing last column repeats the one before it, and stores the same values again.
    SEMIELIM_UNROLL
    for (int j = 0; j < columns; ++j) {
      Index const column = j + 1 < columns ? j : C.columns - 1;
      b[j] = B.data + column * B.column_stride;
      c[j] = C.data + column * C.column_stride;
    }
    for (Index row = 0; row < C.rows;) {
      Sliver const sliver = Sliver::at(row, C.rows, lanes, most);
      tile<lanes, most, columns>(sliver, A, b, B.rows, B.row_stride, c);
      row += Index{sliver.vectors} * lanes;
    }
  }

  template <int lanes, int vectors, int columns>
  SEMIELIM_INLINE static void tile(Sliver sliver, Slivers<T> A, T const* const (&b)[columns], Index steps,
                                   Index b_step, T* const (&c)[columns]) {
    if constexpr (vectors > 1) {
      if (sliver.vectors < vectors) return tile<lanes, vectors - 1, columns>(sliver, A, b, steps, b_step, c);
    }
    auto const entry = [&](int j, int v) {
      return c[j] + sliver.row + (v + 1 < vectors ? v * lanes : sliver.last);
    };
    Vector<T, lanes> sums[columns][vectors];
    SEMIELIM_UNROLL
    for (int j = 0; j < columns; ++j) {
      SEMIELIM_UNROLL
      for (int v = 0; v < vectors; ++v) {
        load(sums[j][v], entry(j, v));
        __builtin_prefetch(entry(j, v) + vectors * lanes);
      }
    }
    if (!packed && A.negated) negate(sums);
    accumulate<S, packed, scales, lanes, vectors, columns>(
        sums, A.data + sliver.row * (packed ? steps : 1), packed ? (vectors - 1) * lanes : sliver.last,
        packed ? vectors * lanes : A.column_stride, b, steps, b_step);
    if (!packed && A.negated) negate(sums);
    SEMIELIM_UNROLL
    for (int j = 0; j < columns; ++j) {
      SEMIELIM_UNROLL
      for (int v = 0; v < vectors; ++v) store(entry(j, v), sums[j][v]);
    }
  }

  /// c − a·b = −(−c + a·b). Adding to zero() keeps a zero from becoming −0.
  template <class V, int columns, int vectors>
  SEMIELIM_INLINE static void negate([[maybe_unused]] V (&sums)[columns][vectors]) {
    if constexpr (Field<S>) {
      SEMIELIM_UNROLL
      for (int j = 0; j < columns; ++j) {
        SEMIELIM_UNROLL
        for (int v = 0; v < vectors; ++v)
          map_lanes(sums[j][v], [](T x) { return S::add(S::zero(), S::negate(x)); }, sums[j][v]);
      }
    }
  }
};

}  // namespace semielim::detail::simd
