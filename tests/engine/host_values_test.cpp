// A value type that owns memory, which only a host can handle.

#include <string>

#include "engine/semiring_suite.hpp"

namespace semielim::test {

/// The shortest word that a path spells, and the first in the alphabet among those. ⊗ does not commute.
struct ShortestWord {
  using value_type = std::string;
  using T = value_type;
  static T zero() { return "#"; }
  static T one() { return ""; }
  static T star(T const& /*a*/) { return one(); }
  static T mul(T const& a, T const& b) { return absent(a) || absent(b) ? zero() : a + b; }

  static T add(T const& a, T const& b) {
    if (absent(a) || absent(b)) return absent(a) ? b : a;
    return (a.size() == b.size() ? a < b : a.size() < b.size()) ? a : b;
  }

  static bool absent(T const& a) { return a.starts_with('#'); }
};

template <class Exec>
struct Words : Case<ShortestWord, Exec> {
  static constexpr int largest = 130;
  /// Long enough that a path of a few arcs is kept on the heap.
  static std::string weight(Random& random) {
    char const letter = static_cast<char>(random.integer('a', 'z'));
    return std::string(random.integer(4, 9), letter);
  }
};

using Strings = testing::Types<Words<Host>, Words<OneThread>>;
INSTANTIATE_TYPED_TEST_SUITE_P(Strings, SemiringSuite, Strings);

}  // namespace semielim::test
