#pragma once

#include <semielim/io/matrix.hpp>
#include <semielim/io/table.hpp>

namespace semielim::cli {

struct Solution {
  io::Table x;
  double backward_error = 0;
  double error_bound = 0;
  double rcond = 0;
  double pivot_growth = 0;
  bool mixed_precision = false;
};

/// Solves A x = b on the default execution space, in complex numbers if either is complex. Throws what
/// semielim::solve throws.
Solution solve_densely(io::Matrix const& a, io::Matrix const& b);

}  // namespace semielim::cli
