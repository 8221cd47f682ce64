#include "decimal_unit.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

namespace semielim::cli {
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
  decimal.exponent += std::atoi(p + 1);
  if (value < 0) decimal.digits = -decimal.digits;
  return decimal;
}

/// value / 10^exponent, which must be whole, if it fits in 53 bits.
std::optional<double> units_of(double value, int exponent) {
  if (value == 0) return 0.0;
  Decimal decimal = shortest_decimal(value);
  for (; std::abs(decimal.digits) <= largest_exact; decimal.digits *= 10, --decimal.exponent) {
    if (decimal.exponent == exponent) return static_cast<double>(decimal.digits);
  }
  return std::nullopt;
}

}  // namespace

DecimalUnit::DecimalUnit(int exponent) : exponent_(exponent) {
  constexpr int last_exact_power = 22;
  if (std::abs(exponent) > last_exact_power) power_ = 0;
  for (int i = 0; i < std::abs(exponent); ++i) power_ *= 10;
}

double DecimalUnit::length(double units) const {
  if (power_ != 0) return exponent_ < 0 ? units / power_ : units * power_;
  if (is_exact_integer(units)) return length(static_cast<std::int64_t>(units));
  return static_cast<double>(units * std::pow(10.0L, exponent_));
}

double DecimalUnit::length(std::int64_t units) const {
  // One operation on two exact operands rounds once. Otherwise the decimal has to be read as text.
  if (power_ != 0 && std::abs(units) <= largest_exact) return length(static_cast<double>(units));
  return std::strtod((std::to_string(units) + "e" + std::to_string(exponent_)).c_str(), nullptr);
}

std::optional<DecimalUnit> count_in_decimal_unit(std::span<io::Arc> arcs) {
  int exponent = std::numeric_limits<int>::max();
  double heaviest = 0;
  for (io::Arc const& arc : arcs) {
    if (arc.weight == 0) continue;
    int const own = shortest_decimal(arc.weight).exponent;
    if (own >= exponent && std::abs(arc.weight) <= heaviest) continue;
    exponent = std::min(exponent, own);
    heaviest = std::max(heaviest, std::abs(arc.weight));
    if (!units_of(heaviest, exponent)) return std::nullopt;
  }
  if (heaviest == 0) exponent = 0;
  for (io::Arc& arc : arcs) arc.weight = units_of(arc.weight, exponent).value_or(0);
  return DecimalUnit(exponent);
}

}  // namespace semielim::cli
