#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <semielim/io/matrix.hpp>
#include <semielim/solvers/solve/errors.hpp>

#include "commands.hpp"
#include "device/device.hpp"
#include "device/solution.hpp"
#include "report.hpp"

namespace semielim::cli {
namespace {

void require_system(std::size_t n, std::size_t right_hand_sides, bool is_complex) {
  double const column = static_cast<double>(n) * (is_complex ? 2 : 1) * sizeof(double);
  double const a = column * static_cast<double>(n);
  double const b = column * static_cast<double>(right_hand_sides);
  // A and its factors; b, x and the residuals.
  require_room(2 * a + 4 * b, a + b, fmt::format("a system of {} equations", n));
}

io::Matrix read_square(std::string const& file) {
  return io::read_matrix(file, [&](std::size_t rows, std::size_t columns) {
    if (rows != columns) {
      throw std::invalid_argument(
          fmt::format("the matrix is {} x {}, and only a square one can be solved", rows, columns));
    }
    require_system(rows, 1, false);
  });
}

io::Matrix read_right_hand_side(std::string const& file, std::size_t n) {
  return io::read_matrix(file, [&](std::size_t rows, std::size_t columns) {
    if (rows != n) {
      throw std::invalid_argument(fmt::format("the right-hand side is {} x {}, but the matrix has {} rows{}",
                                              rows, columns, n, columns == n ? " (transpose it)" : ""));
    }
    require_system(n, columns, false);
  });
}

/// A · 1: a matrix is the sum of its entries, so it is enough to move them all into one column.
io::Matrix row_sums(io::Matrix matrix) {
  matrix.columns = 1;
  for (io::Entry& entry : matrix.entries) entry.column = 0;
  return matrix;
}

/// Of the largest entry of x. A double has no more than 15 that are all significant.
int trusted_digits(double error_bound) {
  return static_cast<int>(std::clamp(std::floor(-std::log10(error_bound)), 0.0, 15.0));
}

Solution solve_or_explain(std::string const& file, io::Matrix const& a, io::Matrix const& b) {
  auto const reason = [](std::exception const& error) {
    constexpr std::string_view library = "semielim: ";
    std::string_view const what = error.what();
    return std::string(what.substr(what.starts_with(library) ? library.size() : 0));
  };
  try {
    return solve_densely(a, b);
  } catch (no_answer const& error) {
    throw no_answer(file + ": " + reason(error));
  } catch (not_finite const&) {
    // The reader has refused entries that are not finite, so only a sum can be at fault.
    throw io::file_error(file,
                         "a sum of entries passes the range of double precision (scale the system down)");
  }
}

}  // namespace

void run_solve(SolveRequest const& request) {
  Report report(request.output, {request.matrix, request.right_hand_side});
  Device const device;
  bool const has_b = !request.right_hand_side.empty();
  io::Matrix const a = read_square(request.matrix);
  io::Matrix const b = has_b ? read_right_hand_side(request.right_hand_side, a.rows) : row_sums(a);

  Stopwatch const stopwatch;
  require_system(a.rows, b.columns, a.is_complex || b.is_complex);
  Solution const solution = solve_or_explain(request.matrix, a, b);
  double const seconds = stopwatch.seconds();

  report.add_line("matrix", fmt::format("{}: {} x {}, {}", request.matrix, a.rows, a.rows,
                                        a.is_complex ? "complex" : "real"));
  report.add_line(
      "right-hand side",
      has_b ? fmt::format("{}: {} x {}", request.right_hand_side, b.rows, b.columns) : "A times all ones");
  int const digits = trusted_digits(solution.error_bound);
  report.add_line("trusted digits", fmt::format("{} (the error is below {:.1e} of x's largest entry)", digits,
                                                solution.error_bound));
  report.add_line("backward error", fmt::format("{:.2e}", solution.backward_error));
  report.add_line("rcond", fmt::format("{:.2e}", solution.rcond));
  report.add_line("1 / pivot growth", fmt::format("{:.3g}", solution.pivot_growth));
  report.add_keys({{"n", a.rows},
                   {"right_hand_sides", b.columns},
                   {"complex", solution.x.is_complex},
                   {"backward_error", solution.backward_error},
                   {"error_bound", solution.error_bound},
                   {"trusted_digits", digits},
                   {"mixed_precision", solution.mixed_precision},
                   {"rcond", solution.rcond},
                   {"reciprocal_pivot_growth", solution.pivot_growth}});
  report.add_run(device.description(), seconds);
  report.write(solution.x);
  report.print();
}

}  // namespace semielim::cli
