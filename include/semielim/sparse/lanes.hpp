#pragma once

// The values of one vertex for a batch of sources, one source to a lane.

#include <semielim/kernels/simd/vector.hpp>
#include <semielim/sparse/pattern.hpp>
#include <semielim/sparse/tuning.hpp>

namespace semielim::detail::sparse {

template <class T>
struct alignas(64) Row {
  static constexpr int lanes = Number<T> ? tuning::source_bytes / sizeof(T) : tuning::struct_sources;
  T at[lanes];

  static Row of(T const& value) {
    Row row;
    std::fill_n(row.at, lanes, value);
    return row;
  }
};

/// An arc, seen from one of its ends.
template <class T>
struct Link {
  int other;
  T weight;
};

/// Each of `to` ← from ⊕ the sum over the links of row_of(other) ⊗ weight
template <class S, simd::Isa isa, class RowOf, class T = Value<S>, class... To>
SEMIELIM_INLINE void gather(Row<T> const& from, std::span<Link<T> const> links, RowOf const& row_of,
                            To&... to) {
  if constexpr (Number<T>) {
    constexpr int lanes = simd::lanes_of<T>(isa);
    constexpr int vectors = smaller(Row<T>::lanes / lanes, 8);
    for (int first = 0; first < Row<T>::lanes; first += vectors * lanes) {
      simd::Vector<T, lanes> sums[vectors];
      SEMIELIM_UNROLL
      for (int v = 0; v < vectors; ++v) simd::load(sums[v], from.at + first + v * lanes);
      for (Link<T> const link : links) {
        T const* const other = row_of(link.other).at + first;
        SEMIELIM_UNROLL
        for (int v = 0; v < vectors; ++v) {
          simd::Vector<T, lanes> x;
          simd::load(x, other + v * lanes);
          simd::update_lanes<S>(sums[v], x, link.weight);
        }
      }
      SEMIELIM_UNROLL
      for (int v = 0; v < vectors; ++v) (simd::store(to.at + first + v * lanes, sums[v]), ...);
    }
  } else {
    Row<T> sum = from;
    for (Link<T> const& link : links) {
      for (int l = 0; l < Row<T>::lanes; ++l)
        sum.at[l] = update<S>(sum.at[l], row_of(link.other).at[l], link.weight);
    }
    ((to = sum), ...);
  }
}

}  // namespace semielim::detail::sparse
