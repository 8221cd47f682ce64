#pragma once

#include <stdexcept>
#include <string>

namespace semielim {

/// The input is well formed, but the problem has no answer.
class no_answer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Values of a closure's `info`, beside 0 for success and k > 0 for "the cycles through vertex k − 1
/// diverge".
inline constexpr int closure_overflow = -1;  ///< an entry of the result does not fit the value type
inline constexpr int closure_nan = -2;       ///< the input holds a NaN

/// The `info` of a matrix in a batch whose size is negative, or larger than the batch's View.
inline constexpr int bad_size = -3;

/// A closure without an answer, in a type that has no infinity to show it.
class no_closure : public no_answer {
 public:
  explicit no_closure(int info) : no_answer(describe(info)), info_(info) {}

  no_closure(int info, long long graph)
      : no_answer(describe(info) + ", in graph " + std::to_string(graph) + " of the batch"), info_(info) {}

  /// What the call would have put into an `info` View.
  int info() const { return info_; }

 private:
  static std::string describe(int info) {
    if (info == closure_overflow) return "semielim: a path's value overflows its type (use a wider type)";
    return "semielim: the sum over the cycles through vertex " + std::to_string(info - 1) +
           " diverges (under min_plus, that is a negative cycle)";
  }

  int info_;
};

}  // namespace semielim
