#include "solve_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <semielim/solvers/solve/errors.hpp>

#include "wording.hpp"

namespace semielim::cli {
namespace {

template <class T>
void write_entries(Report& report, io::MatrixHeader const& x, std::vector<T> const& by_columns) {
  report.write_rows<T>({.rows = x.rows, .columns = x.columns, .is_complex = x.is_complex},
                       [&](std::size_t i, std::span<T> row) {
                         for (std::size_t j = 0; j < x.columns; ++j) row[j] = by_columns[i + j * x.rows];
                       });
}

std::string describe(std::string const& file, io::MatrixHeader const& matrix) {
  return fmt::format("{}: {}, {} x {}, {}", io::input_name(file), matrix.format, matrix.rows, matrix.columns,
                     matrix.is_complex ? "complex" : "real");
}

/// Of the largest entry of x. A double has no more than 15 that are all significant.
int trusted_digits(double error_bound) {
  return static_cast<int>(std::clamp(std::floor(-std::log10(error_bound)), 0.0, 15.0));
}

}  // namespace

void require_fitting(io::MatrixHeader const& a, io::MatrixHeader const& b) {
  if (b.rows != a.rows) {
    throw std::invalid_argument(fmt::format("the right-hand side is {} x {}, but the matrix has {} rows{}",
                                            b.rows, b.columns, a.rows,
                                            b.columns == a.rows ? " (transpose it)" : ""));
  }
}

void describe_system(Report& report, SolveRequest const& request, io::MatrixHeader const& a,
                     io::MatrixHeader const& b) {
  bool const has_b = !request.right_hand_side.empty();
  report.add_line("matrix", describe(request.matrix, a));
  report.add_line("right-hand side", has_b ? describe(request.right_hand_side, b) : "A times all ones");
  report.add_keys({{"format", a.format}});
}

Solution solve_or_explain(SolveRequest const& request, std::function<Solution()> const& solve) {
  std::string const file = io::input_name(request.matrix);
  try {
    return solve();
  } catch (no_answer const& error) {
    throw no_answer(file + ": " + reason_of(error));
  } catch (not_finite const&) {
    throw io::file_error(
        file,
        "an entry, or a sum of entries, is not a finite number in double precision (scale the system down)");
  }
}

void describe_solution(Report& report, Solution const& solution, std::string const& device, double seconds) {
  int const digits = trusted_digits(solution.error_bound);
  report.add_line("trusted digits", fmt::format("{} (the error is below {:.1e} of x's largest entry)", digits,
                                                solution.error_bound));
  report.add_line("backward error", fmt::format("{:.2e}", solution.backward_error));
  report.add_line("rcond", fmt::format("{:.2e}", solution.rcond));
  report.add_line("1 / pivot growth", fmt::format("{:.3g}", solution.pivot_growth));
  report.add_keys({{"n", solution.x.rows},
                   {"right_hand_sides", solution.x.columns},
                   {"complex", solution.x.is_complex},
                   {"backward_error", solution.backward_error},
                   {"error_bound", solution.error_bound},
                   {"trusted_digits", digits},
                   {"mixed_precision", solution.mixed_precision},
                   {"rcond", solution.rcond},
                   {"reciprocal_pivot_growth", solution.pivot_growth}});
  report.add_run(device, seconds);
}

void write_solution(Report& report, io::DenseMatrix const& x) {
  x.is_complex ? write_entries(report, x, x.complex) : write_entries(report, x, x.real);
}

}  // namespace semielim::cli
