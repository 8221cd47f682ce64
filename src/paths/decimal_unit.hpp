#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace semielim::detail::paths {

/// Integers up to this are exact in a double.
inline constexpr double largest_exact = 0x1p53;

/// The power of ten in which lengths are counted. 0.1 + 0.7 − 0.8 is not 0 in binary, but 1 + 7 − 8 tenths
/// is.
class DecimalUnit {
 public:
  explicit DecimalUnit(int exponent = 0);

  /// The length of so many units, correctly rounded if they are a whole number.
  [[nodiscard]] double length(double units) const;

  /// The units in a weight, which must be a whole number of them that fits in 53 bits.
  [[nodiscard]] double count(double weight) const;

  [[nodiscard]] bool is_one() const { return exponent_ == 0; }
  /// Whether a length is units × times() / over(). Otherwise both are 1.
  [[nodiscard]] bool is_plain() const { return plain_; }
  [[nodiscard]] double times() const { return times_; }
  [[nodiscard]] double over() const { return over_; }

 private:
  int exponent_;
  bool plain_;
  double times_ = 1;
  double over_ = 1;
};

/// Finds the largest unit of which all the weights are whole numbers, in whatever order and groups they come.
/// A weight stands for the shortest decimal that reads as it, which is what was typed. ∞ is skipped.
class UnitSearch {
 public:
  void add(std::span<double const> weights);
  static UnitSearch join(UnitSearch a, UnitSearch b);

  /// Nothing, if some number of units would not fit in 53 bits.
  [[nodiscard]] std::optional<DecimalUnit> unit() const;

 private:
  static constexpr int unknown = std::numeric_limits<int>::max();

  int exponent_ = unknown;
  double heaviest_ = 0;
};

/// Rewrites finite weights as whole numbers of that unit, and returns it. Without one, it changes nothing.
std::optional<DecimalUnit> count_in_decimal_unit(std::vector<double>& weights);

}  // namespace semielim::detail::paths
