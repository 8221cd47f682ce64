#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <semielim/io/graph.hpp>

namespace semielim::cli {

/// Integers up to this are exact in a double.
inline constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

/// The power of ten in which lengths are counted. 0.1 + 0.7 − 0.8 is not 0 in binary, but 1 + 7 − 8 tenths
/// is.
class DecimalUnit {
 public:
  explicit DecimalUnit(int exponent = 0);

  /// The length of so many units, correctly rounded if they are a whole number.
  [[nodiscard]] double length(double units) const;
  [[nodiscard]] double length(std::int64_t units) const;

 private:
  int exponent_;
  /// 10^|exponent|, or 0 if no double holds that exactly.
  double power_ = 1;
};

/// Rewrites the weights as whole numbers of the largest unit that allows it, and returns that unit. A weight
/// stands for the shortest decimal that reads as it, which is what was typed. If some number would not fit in
/// 53 bits, changes nothing and returns nothing.
std::optional<DecimalUnit> count_in_decimal_unit(std::span<io::Arc> arcs);

}  // namespace semielim::cli
