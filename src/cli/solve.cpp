#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>
#include <semielim/io/matrix.hpp>

#include "commands.hpp"
#include "device/device.hpp"
#include "device/solution.hpp"
#include "progress.hpp"
#include "solve_report.hpp"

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
    require_fitting(a, b);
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

}  // namespace

void run_solve(SolveRequest const& request) {
  Report report(request.output, {request.matrix, request.right_hand_side});
  Device const device(request.placement);
  bool const has_b = !request.right_hand_side.empty();
  io::DenseMatrix a = read_square(device, request.matrix);
  io::DenseMatrix b = has_b ? read_right_hand_side(device, request.right_hand_side, a) : times_all_ones(a);
  describe_system(report, request, a, b);

  Stopwatch const stopwatch;
  if (a.is_complex || b.is_complex) {
    make_complex(a);
    make_complex(b);
  }
  Solution const solution = solve_or_explain(request, [&] {
    Progress const progress("solving", estimate_solve(device, a));
    return solve_densely(device, a, b);
  });
  describe_solution(report, solution, device.description(), stopwatch.seconds());
  write_solution(report, solution.x);
  report.print();
}

}  // namespace semielim::cli
