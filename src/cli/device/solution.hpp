#pragma once

#include <semielim/io/matrix.hpp>

#include "device.hpp"

namespace semielim::cli {

struct Solution {
  io::DenseMatrix x;
  double backward_error = 0;
  double error_bound = 0;
  double rcond = 0;
  double pivot_growth = 0;
  bool mixed_precision = false;
};

/// Solves A x = b. Both are real, or both complex. Throws what semielim::solve throws.
Solution solve_densely(Device const& device, io::DenseMatrix const& a, io::DenseMatrix const& b);

}  // namespace semielim::cli
