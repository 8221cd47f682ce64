// Kleene's construction: the closure of an automaton over regular expressions, whose ⊗ does not commute.

#include <regex.h>

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <string>

#include <semielim/semielim.hpp>

#include "require.hpp"

/// POSIX expressions, with every choice in parentheses. The laws hold for the languages that they stand for.
struct expressions {
  using value_type = std::string;
  using T = value_type;

  static T zero() { return "∅"; }
  static T one() { return ""; }
  static T add(T const& a, T const& b) {
    if (a == zero() || a == b) return b;
    if (b == zero()) return a;
    if (a.empty() || b.empty()) return atom(a + b) + "?";
    return "(" + std::min(a, b) + "|" + std::max(a, b) + ")";
  }
  static T mul(T const& a, T const& b) { return a == zero() || b == zero() ? zero() : a + b; }
  static T star(T const& a) { return a == zero() || a.empty() ? one() : atom(a) + "*"; }

  /// In parentheses, unless it is one letter or one group already.
  static T atom(T const& a) {
    int depth = 0;
    for (std::size_t i = 0; i + 1 < a.size(); ++i) {
      depth += (a[i] == '(') - (a[i] == ')');
      if (depth == 0) return "(" + a + ")";
    }
    return a;
  }
};

int main() {
  Kokkos::ScopeGuard const kokkos;
  // The automaton reads a binary number from the left, and its state is the remainder so far.
  constexpr int divisor = 3;
  auto const state = [](int remainder) { return divisor - 1 - remainder; };  // 0 last gives the shortest text
  Kokkos::View<std::string**, Kokkos::HostSpace> const R("R", divisor, divisor);
  for (int from = 0; from < divisor; ++from) {
    for (int to = 0; to < divisor; ++to) R(state(from), to) = expressions::zero();
    for (int const bit : {0, 1}) R(state(from), state((2 * from + bit) % divisor)) = std::to_string(bit);
  }

  semielim::closure<expressions>(Kokkos::DefaultHostExecutionSpace(), R);

  for (int remainder = 0; remainder < divisor; ++remainder) {
    std::string const& expression = R(state(0), state(remainder));
    regex_t matcher;
    require(regcomp(&matcher, ("^" + expression + "$").c_str(), REG_EXTENDED) == 0, "it is an expression");
    for (int number = 0; number < 1024; ++number) {
      bool const matches = regexec(&matcher, std::bitset<10>(number).to_string().c_str(), 0, nullptr, 0) == 0;
      require(matches == (number % divisor == remainder), "it matches the numbers with its remainder");
    }
    regfree(&matcher);
    std::printf("%d mod %d: %s\n", remainder, divisor, expression.c_str());
  }
}
