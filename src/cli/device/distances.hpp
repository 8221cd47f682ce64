#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include <semielim/io/graph.hpp>

#include "../decimal_unit.hpp"
#include "device.hpp"

namespace semielim::cli {

/// The types that a closure runs in.
enum class Precision { uint16, int32, int64, float64 };

char const* name_of(Precision precision);
std::size_t size_of(Precision precision);
/// zero() of min-plus: a weight at or above it would count as no arc.
double infinity_of(Precision precision);

struct Distances {
  Precision precision = Precision::float64;
  /// As the closure reports it. Unless it is 0, what follows is not set.
  int info = 0;

  /// Over the ordered pairs of distinct vertices that have a path.
  std::uint64_t reachable_pairs = 0;
  double diameter = 0;
  double mean = 0;

  /// Fills in the distances from vertex i, with +∞ where there is no path. Set only if the matrix was asked
  /// for.
  std::function<void(std::size_t i, std::span<double> row)> from;
};

/// Builds the matrix, closes it and reduces it on the device. No two arcs may be parallel,
/// and their weights, which count `unit`s, must fit the type. The results are lengths again.
Distances close_densely(Device const& device, std::size_t n, std::span<io::Arc const> arcs,
                        Precision precision, DecimalUnit unit, bool keep_matrix);

}  // namespace semielim::cli
