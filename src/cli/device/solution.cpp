#include "solution.hpp"

#include <type_traits>

#include <Kokkos_Core.hpp>
#include <semielim/solvers/solve.hpp>

namespace semielim::cli {
namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Complex = Kokkos::complex<double>;

template <class T>
auto dense_on_device(io::Matrix const& matrix, std::string const& label) {
  Kokkos::View<T**, Kokkos::LayoutLeft, Kokkos::HostSpace> const dense(label, matrix.rows, matrix.columns);
  for (io::Entry const& entry : matrix.entries) {
    if constexpr (std::is_same_v<T, Complex>) {
      dense(entry.row, entry.column) += Complex(entry.value);
    } else {
      dense(entry.row, entry.column) += entry.value.real();
    }
  }
  return Kokkos::create_mirror_view_and_copy(Exec::memory_space(), dense);
}

template <class T>
Solution solve_in(io::Matrix const& a, io::Matrix const& b) {
  auto const result =
      solve(Exec(), dense_on_device<T>(a, "semielim::solve::A"), dense_on_device<T>(b, "semielim::solve::B"));
  auto const x = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), result.x);
  auto const entry = [x](std::size_t i, std::size_t j) {
    Complex const value(x(i, j));
    return std::complex<double>(value.real(), value.imag());
  };
  return {io::Table{b.rows, b.columns, entry, std::is_same_v<T, Complex>},
          result.backward_error,
          result.error_bound,
          result.rcond,
          result.pivot_growth,
          result.mixed_precision};
}

}  // namespace

Solution solve_densely(io::Matrix const& a, io::Matrix const& b) {
  return a.is_complex || b.is_complex ? solve_in<Complex>(a, b) : solve_in<double>(a, b);
}

}  // namespace semielim::cli
