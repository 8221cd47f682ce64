#pragma once

#include <cstdio>
#include <string>

#include <semielim/core/errors.hpp>

namespace semielim {

/// The input holds a NaN or an infinity.
class not_finite : public std::invalid_argument {
 public:
  explicit not_finite(std::string const& where)
      : std::invalid_argument("semielim: " + where + " holds a NaN or an infinity") {}
};

/// Elimination met a pivot that is exactly zero, or, as the subclass, the matrix is as good as singular.
class singular_matrix : public no_answer {
 public:
  explicit singular_matrix(std::string const& reason) : no_answer("the matrix is singular: " + reason) {}

 protected:
  explicit singular_matrix(no_answer const& error) : no_answer(error) {}
};

/// A change as small as the rounding of its entries makes the matrix singular, so no digit of x would hold.
class nearly_singular_matrix : public singular_matrix {
 public:
  explicit nearly_singular_matrix(double rcond) : singular_matrix(describe(rcond)), rcond_(rcond) {}

  /// The estimate of the reciprocal condition number, after equilibration.
  double rcond() const { return rcond_; }

 private:
  static no_answer describe(double rcond) {
    char text[80];
    std::snprintf(text, sizeof text, "the matrix is singular to working precision: rcond is %.1e", rcond);
    return no_answer(text);
  }

  double rcond_;
};

}  // namespace semielim
