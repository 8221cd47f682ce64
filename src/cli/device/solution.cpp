#include "solution.hpp"

#include <type_traits>

#include <semielim/solvers/solve.hpp>

#include "space.hpp"

namespace semielim::cli {
namespace {

using Complex = Kokkos::complex<double>;
// std::vector takes its memory from operator new, whose alignment is enough for Kokkos's type too.
static_assert(sizeof(Complex) == sizeof(std::complex<double>) &&
              alignof(Complex) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);

/// The matrix's own memory, as a View.
template <class T, class Matrix>
auto view_of(Matrix& matrix) {
  using View = Kokkos::View<T**, Kokkos::LayoutLeft, Kokkos::HostSpace>;
  if constexpr (std::is_same_v<std::remove_const_t<T>, Complex>) {
    return View(reinterpret_cast<T*>(matrix.complex.data()), matrix.rows, matrix.columns);
  } else {
    return View(matrix.real.data(), matrix.rows, matrix.columns);
  }
}

template <class T, class Exec>
Solution solve_in(Exec const& exec, io::DenseMatrix const& a, io::DenseMatrix const& b) {
  typename Exec::memory_space const memory;
  auto const result = solve(exec, Kokkos::create_mirror_view_and_copy(memory, view_of<T const>(a)),
                            Kokkos::create_mirror_view_and_copy(memory, view_of<T const>(b)));
  Solution solution{b,
                    result.backward_error,
                    result.error_bound,
                    result.rcond,
                    result.pivot_growth,
                    result.mixed_precision};
  Kokkos::deep_copy(view_of<T>(solution.x),
                    Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), result.x));
  return solution;
}

}  // namespace

Solution solve_densely(Device const& device, io::DenseMatrix const& a, io::DenseMatrix const& b) {
  return on_space(device, [&](auto const& exec) {
    return a.is_complex ? solve_in<Complex>(exec, a, b) : solve_in<double>(exec, a, b);
  });
}

}  // namespace semielim::cli
