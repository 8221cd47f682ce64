#pragma once

#include <semielim/algebra/scalars.hpp>
#include <semielim/core/matrix_ref.hpp>

#include "network.hpp"

namespace semielim::detail::paths {

/// Turns coded values into the goal's, as Network describes, on a host or on a device. A unit that is not
/// plain is left for the caller to apply.
struct Decoder {
  Decoder(Network const& network, double coded_absent)
      : table(network.table.empty() ? nullptr : network.table.data()),
        potentials(network.potentials.empty() ? nullptr : network.potentials.data()),
        none(coded_absent),
        scale(network.scale),
        times(network.sign * network.unit.times()),
        over(network.unit.over()),
        absent(network.absent()),
        at_home(network.at_home()) {}

  KOKKOS_FUNCTION double potential(int v) const { return potentials == nullptr ? 0 : potentials[v]; }

  // Both add a constant where they could choose a result, which lets compilers vectorise them.

  /// In units; `missing` where there is no path.
  template <bool by_table, class T>
  KOKKOS_FORCEINLINE_FUNCTION double units(T x, double offset, double missing) const {
    auto const wide = static_cast<double>(x);
    // The empty path of a bottleneck is the least value of its type.
    if constexpr (by_table) return wide == none ? missing : table[x > 0 ? static_cast<int>(x) : 0];
    return wide * scale + offset + (wide == none ? missing : 0.0);
  }

  template <bool by_table, bool divides = true, class T>
  KOKKOS_FORCEINLINE_FUNCTION double value(T x, double offset) const {
    if constexpr (by_table) return units<true>(x, 0, absent);
    double const product = units<false>(x, offset, absent * times) * times;
    return (divides ? product / over : product) + 0.0;
  }

  /// From sums in units to the goal's values.
  KOKKOS_FUNCTION source_summary finished(source_summary sums) const {
    if (sums.reached == 0) return {};
    if (times < 0) exchange(sums.least, sums.largest);
    return {sums.reached, sums.sum * times / over + 0.0, sums.least * times / over + 0.0,
            sums.largest * times / over + 0.0, sums.harmonic * over / times};
  }

  double const* table;
  double const* potentials;
  double none;
  double scale;
  double times;
  double over;
  double absent;
  double at_home;
};

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Takes one value in units into a source's sums, unless it is NaN.
KOKKOS_FORCEINLINE_FUNCTION void tally(double units, double& reached, double& sum, double& least,
                                       double& largest) {
  bool const counts = !is_nan(units);
  double const term = counts ? units : 0.0;
  reached += counts ? 1.0 : 0.0;
  sum += term;
  least = min_of(least, units);
  largest = max_of(largest, units);
}

KOKKOS_FORCEINLINE_FUNCTION double reciprocal_or_zero(double units) {
  return 1 / (absolute(units) > 0 ? units : Limits<double>::top);
}

}  // namespace semielim::detail::paths
