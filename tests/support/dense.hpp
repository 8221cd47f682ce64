#pragma once

// Plain host matrices: the tests' inputs and expected values.

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <cmath>
#include <initializer_list>
#include <random>
#include <valarray>

#include <semielim/algebra/scalars.hpp>

namespace semielim::test {

using detail::Complex;
using detail::Real;

template <class T>
struct Dense {
  Dense(int m, int n, T const& value = T()) : rows(m), columns(n), entries(value, std::size_t(m) * n) {}

  Dense(std::initializer_list<std::initializer_list<T>> lines) : Dense(lines.size(), lines.begin()->size()) {
    std::size_t next = 0;
    for (auto const& line : lines) {
      for (T const& value : line) entries[next++] = value;
    }
  }

  T& operator()(int i, int j) { return entries[std::size_t(i) * columns + j]; }
  T const& operator()(int i, int j) const { return entries[std::size_t(i) * columns + j]; }

  int rows;
  int columns;
  std::valarray<T> entries;  // std::vector would pack bools.
};

template <class Entry>
auto tabulate(int rows, int columns, Entry const& entry) {
  Dense<decltype(entry(0, 0))> A(rows, columns);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) A(i, j) = entry(i, j);
  }
  return A;
}

template <class S>
auto identity(int n) {
  return tabulate(n, n, [](int i, int j) { return i == j ? S::one() : S::zero(); });
}

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// In [low, high].
  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool chance(double probability) { return unit() < probability; }

  /// Each part is in [−1, 1).
  template <class T>
  T uniform() {
    if constexpr (Complex<T>) {
      return T{uniform<Real<T>>(), uniform<Real<T>>()};
    } else {
      return static_cast<T>(2 * unit() - 1);
    }
  }

  template <class T>
  Dense<T> matrix(int rows, int columns) {
    return tabulate(rows, columns, [this](int, int) { return uniform<T>(); });
  }

 private:
  double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  std::mt19937_64 engine_;
};

template <class T>
double size_of(T const& a) {
  if constexpr (Complex<T>) {
    return std::hypot(a.real(), a.imag());
  } else {
    return std::abs(static_cast<double>(a));
  }
}

/// Names the first entry for which `agree` fails.
template <class T, class Agree>
testing::AssertionResult compare(Dense<T> const& actual, Dense<T> const& expected, Agree const& agree) {
  if (actual.rows != expected.rows || actual.columns != expected.columns) {
    return testing::AssertionFailure() << "the extents differ";
  }
  for (int i = 0; i < actual.rows; ++i) {
    for (int j = 0; j < actual.columns; ++j) {
      if (agree(actual(i, j), expected(i, j))) continue;
      return testing::AssertionFailure()
             << "(" << i << ", " << j << ") is " << testing::PrintToString(actual(i, j)) << ", expected "
             << testing::PrintToString(expected(i, j));
    }
  }
  return testing::AssertionSuccess();
}

template <class T>
testing::AssertionResult same(Dense<T> const& actual, Dense<T> const& expected) {
  return compare(actual, expected, [](T const& a, T const& b) { return a == b; });
}

template <class T>
testing::AssertionResult within(double tolerance, Dense<T> const& actual, Dense<T> const& expected) {
  return compare(actual, expected, [=](T const& a, T const& b) { return size_of(a - b) <= tolerance; });
}

}  // namespace semielim::test
