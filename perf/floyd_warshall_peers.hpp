#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace perf {

// Each peer overwrites a row-major n × n matrix of positive weights with its distances, and returns the
// seconds that its own routine took.

double boost_floyd_warshall(std::vector<double>& D, std::size_t n);

/// `python` is an interpreter that has SciPy.
double scipy_floyd_warshall(std::vector<double>& D, std::size_t n, std::string const& python);

}  // namespace perf
