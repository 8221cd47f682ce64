#pragma once

// What `solve` says, wherever it ran.

#include "device/solution.hpp"
#include "report.hpp"

namespace semielim::cli {

/// Throws std::invalid_argument unless b can be a right-hand side of A.
void require_fitting(io::MatrixHeader const& a, io::MatrixHeader const& b);

void describe_system(Report& report, SolveRequest const& request, io::MatrixHeader const& a,
                     io::MatrixHeader const& b);

/// Restates the library's errors with the file's name.
Solution solve_or_explain(SolveRequest const& request, std::function<Solution()> const& solve);

void describe_solution(Report& report, Solution const& solution, std::string const& device, double seconds);
void write_solution(Report& report, io::DenseMatrix const& x);

}  // namespace semielim::cli
