#pragma once

namespace semielim {

/// On which side of the right-hand sides a matrix stands.
enum class Side { left, right };

enum class Triangle { lower, upper };

/// Whether a triangle's diagonal is read, or is left alone and contributes nothing.
enum class Diagonal { unit, stored };

/// What is done to a matrix before it is used.
enum class Op { none, transpose, adjoint };

/// Stands in the place of `ipiv` where no rows are swapped.
struct NoPivoting {};
inline constexpr NoPivoting no_pivoting;

}  // namespace semielim
