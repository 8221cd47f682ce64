#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include <fmt/format.h>
#include <semielim/io/matrix.hpp>
#include <semielim/solvers/solve/errors.hpp>

#include "commands.hpp"
#include "device/device.hpp"
#include "device/solution.hpp"
#include "progress.hpp"
#include "report.hpp"

namespace semielim::cli {
namespace {

/// `held` bytes of the system are in the host's memory already.
void require_system(Device const& device, std::size_t n, std::size_t right_hand_sides, bool is_complex,
                    double held) {
  double const column = static_cast<double>(n) * (is_complex ? 2 : 1) * sizeof(double);
  double const a = column * static_cast<double>(n);
  double const b = column * static_cast<double>(right_hand_sides);
  // A and its factors; b, x twice, and the residuals.
  device.require_room(2 * a + 5 * b - (device.is_host() ? held : 0), a + 3 * b - held,
                      fmt::format("a system of {} equations", n));
}

io::DenseMatrix read_square(Device const& device, std::string const& file) {
  Progress const progress("reading");
  auto const check = [&](io::MatrixHeader const& a) { require_system(device, a.rows, 1, a.is_complex, 0); };
  return io::read_dense_matrix(file, {.square = true, .on_header = check});
}

io::DenseMatrix read_right_hand_side(Device const& device, std::string const& file,
                                     io::DenseMatrix const& a) {
  auto const check = [&](io::MatrixHeader const& b) {
    if (b.rows != a.rows) {
      throw std::invalid_argument(fmt::format("the right-hand side is {} x {}, but the matrix has {} rows{}",
                                              b.rows, b.columns, a.rows,
                                              b.columns == a.rows ? " (transpose it)" : ""));
    }
    auto const held = std::span(a.real).size_bytes() + std::span(a.complex).size_bytes();
    require_system(device, a.rows, b.columns, a.is_complex || b.is_complex, static_cast<double>(held));
  };
  return io::read_dense_matrix(file, {.decimal_comma = a.decimal_comma, .on_header = check});
}

template <class T>
std::vector<T> row_sums(std::vector<T> const& by_columns, std::size_t rows) {
  std::vector<T> sums(by_columns.empty() ? 0 : rows);
  for (std::size_t top = 0; top < by_columns.size(); top += rows) {
    for (std::size_t i = 0; i < rows; ++i) sums[i] += by_columns[top + i];
  }
  return sums;
}

io::DenseMatrix times_all_ones(io::DenseMatrix const& a) {
  return {{a.rows, 1, a.is_complex}, row_sums(a.real, a.rows), row_sums(a.complex, a.rows)};
}

void make_complex(io::DenseMatrix& matrix) {
  if (std::exchange(matrix.is_complex, true)) return;
  matrix.complex.assign(matrix.real.begin(), matrix.real.end());
  matrix.real = std::vector<double>();
}

double estimate_solve(Device const& device, io::DenseMatrix const& a) {
  return Progress::estimate_cubic(a.rows, [&](std::size_t n) {
    io::DenseMatrix trial;
 trial.rows = trial.columns = n;
 trial.real.resize(n * n);
    std::minstd_rand random;
    for (double& entry : trial.real) entry = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
    if (a.is_complex) make_complex(trial);
    solve_densely(device, trial, times_all_ones(trial));
  });
}

template <class T>
void write_solution(Report& report, io::MatrixHeader const& x, std::vector<T> const& by_columns) {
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

Solution solve_or_explain(Device const& device, std::string const& file, io::DenseMatrix const& a,
                          io::DenseMatrix const& b) {
  auto const reason = [](std::exception const& error) {
    constexpr std::string_view library = "semielim: ";
    std::string_view const what = error.what();
    return std::string(what.substr(what.starts_with(library) ? library.size() : 0));
  };
  Progress const progress("solving", estimate_solve(device, a));
  try {
    return solve_densely(device, a, b);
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
  Device const device(request.placement);
  bool const has_b = !request.right_hand_side.empty();
  io::DenseMatrix a = read_square(device, request.matrix);
  io::DenseMatrix b = has_b ? read_right_hand_side(device, request.right_hand_side, a) : times_all_ones(a);
  report.add_line("matrix", describe(request.matrix, a));
  report.add_line("right-hand side", has_b ? describe(request.right_hand_side, b) : "A times all ones");
  report.add_keys({{"format", a.format}});

  Stopwatch const stopwatch;
  if (a.is_complex || b.is_complex) {
    make_complex(a);
    make_complex(b);
  }
  Solution const solution = solve_or_explain(device, io::input_name(request.matrix), a, b);
  double const seconds = stopwatch.seconds();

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
  if (solution.x.is_complex) {
    write_solution(report, solution.x, solution.x.complex);
  } else {
    write_solution(report, solution.x, solution.x.real);
  }
  report.print();
}

}  // namespace semielim::cli
