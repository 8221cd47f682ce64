#pragma once

#include <optional>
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

  /// Whether that is units × times() / over(). Otherwise both are 1.
  [[nodiscard]] bool is_plain() const { return plain_; }
  [[nodiscard]] double times() const { return times_; }
  [[nodiscard]] double over() const { return over_; }

 private:
  int exponent_;
  bool plain_;
  double times_ = 1;
  double over_ = 1;
};

/// Rewrites finite weights as whole numbers of the largest unit that allows it, and returns that unit. A
/// weight stands for the shortest decimal that reads as it, which is what was typed. If some number would not
/// fit in 53 bits, changes nothing and returns nothing.
std::optional<DecimalUnit> count_in_decimal_unit(std::vector<double>& weights);

}  // namespace semielim::detail::paths
