#include "decimal_unit.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

namespace semielim::detail::paths {
namespace {

/// digits · 10^exponent
struct Decimal {
  std::int64_t digits = 0;
  int exponent = 0;
};

bool is_exact_integer(double value) { return std::abs(value) <= largest_exact && value == std::trunc(value); }

/// Of a value that is not 0. Its digits do not end in 0.
Decimal shortest_decimal(double value) {
  Decimal decimal;
  if (is_exact_integer(value)) {
    for (decimal.digits = static_cast<std::int64_t>(value); decimal.digits % 10 == 0; decimal.digits /= 10) {
      ++decimal.exponent;
    }
    return decimal;
  }
  std::array<char, 32> text{};
  std::to_chars(text.data(), text.data() + text.size(), std::abs(value), std::chars_format::scientific);
  char const* p = text.data();
  for (decimal.exponent = 1; *p != 'e'; ++p) {
    if (*p == '.') continue;
    decimal.digits = 10 * decimal.digits + (*p - '0');
    --decimal.exponent;
  }
  decimal.exponent += static_cast<int>(std::strtol(p + 1, nullptr, 10));
  if (value < 0) decimal.digits = -decimal.digits;
  return decimal;
}

/// value / 10^exponent, which must be whole, if it fits in 53 bits.
std::optional<double> units_of(double value, int exponent) {
  if (value == 0) return 0.0;
  Decimal decimal = shortest_decimal(value);
  for (; std::abs(decimal.digits) <= std::int64_t{1} << 53; decimal.digits *= 10, --decimal.exponent) {
    if (decimal.exponent == exponent) return static_cast<double>(decimal.digits);
  }
  return std::nullopt;
}

/// The same by arithmetic alone. Up to 15 digits, only one decimal reads as a given double.
std::optional<double> few_units_of(double value, DecimalUnit unit) {
  double const scaled = unit.times() == 1 ? value * unit.over() : value / unit.times();
  if (!unit.is_plain() || !(std::abs(scaled) < 1e15)) return std::nullopt;
  auto const units = static_cast<double>(static_cast<std::int64_t>(scaled + std::copysign(0.5, scaled)));
  return (unit.is_one() ? units : unit.length(units)) == value ? std::optional(units) : std::nullopt;
}

constexpr int last_exact_power = 22;

}  // namespace

DecimalUnit::DecimalUnit(int exponent) : exponent_(exponent), plain_(std::abs(exponent) <= last_exact_power) {
  for (int i = 0; plain_ && i < std::abs(exponent); ++i) (exponent < 0 ? over_ : times_) *= 10;
}

double DecimalUnit::length(double units) const {
  // One operation on two exact operands rounds once. Otherwise the decimal has to be read as text.
  if (plain_) return units * times_ / over_;
  if (!is_exact_integer(units)) return static_cast<double>(units * std::pow(10.0L, exponent_));
  return std::strtod(
      (std::to_string(static_cast<std::int64_t>(units)) + "e" + std::to_string(exponent_)).c_str(), nullptr);
}

double DecimalUnit::count(double weight) const {
  auto const few = few_units_of(weight, *this);
  return few ? *few : units_of(weight, exponent_).value_or(0);
}

void UnitSearch::add(std::span<double const> weights) {
  if (!unit()) return;
  DecimalUnit so_far(exponent_);
  double heaviest = heaviest_;
  for (double const weight : weights) {
    double const size = weight == HUGE_VAL ? 0 : std::abs(weight);
    heaviest = std::max(heaviest, size);
    if (few_units_of(size, so_far) || size == 0) continue;
    exponent_ = std::min(exponent_, shortest_decimal(size).exponent);
    so_far = DecimalUnit(exponent_);
    if (!units_of(heaviest, exponent_)) break;
  }
  heaviest_ = heaviest;
}

UnitSearch UnitSearch::join(UnitSearch a, UnitSearch b) {
  a.exponent_ = std::min(a.exponent_, b.exponent_);
  a.heaviest_ = std::max(a.heaviest_, b.heaviest_);
  return a;
}

std::optional<DecimalUnit> UnitSearch::unit() const {
  if (exponent_ == unknown) return DecimalUnit();
  return units_of(heaviest_, exponent_) ? std::optional(DecimalUnit(exponent_)) : std::nullopt;
}

std::optional<DecimalUnit> count_in_decimal_unit(std::vector<double>& weights) {
  UnitSearch search;
  search.add(weights);
  auto const unit = search.unit();
  if (!unit || unit->is_one()) return unit;
  for (double& weight : weights) weight = unit->count(weight);
  return unit;
}

}  // namespace semielim::detail::paths
