#include "solution.hpp"

#include <semielim/mpi.hpp>

#include "device/space.hpp"
#include "read_npy.hpp"

namespace semielim::cli {
namespace {

using Complex = Kokkos::complex<double>;

template <class T, class Exec>
using Matrix = mpi::matrix<T, typename Exec::memory_space>;

/// MPI-IO reads a .npy in parts. Any other file is read by every rank, which keeps its own entries.
template <class T, class Exec>
void read_into(Exec const& exec, MatrixFile const& file, io::MatrixOptions const& options,
               Matrix<T, Exec> const& A) {
  if (auto const npy = NpyFile::open(file.name); npy && npy->is_complex == detail::Complex<T>) {
    read_npy(exec, *npy, A);
    auto const check = [](bool& finite, std::int64_t, std::int64_t, T const& entry) {
      finite &= !detail::is_nan(entry * 0.0);
    };
    // Otherwise the other reader names the entry.
    if (mpi::reduce_entries(exec, A, true, check, std::logical_and<>())) return;
  }
  mpi::assemble<plus_times<T>>(exec, A, [&](auto const& put) {
    io::visit_matrix(file.name, options, [&](std::span<io::Entry const> entries) {
      for (io::Entry const& entry : entries) {
        if constexpr (detail::Complex<T>) {
          put(entry.row, entry.column, T(entry.value.real(), entry.value.imag()));
        } else {
          put(entry.row, entry.column, entry.value.real());
        }
      }
    });
  });
}

template <class T>
struct Ones {
  KOKKOS_FUNCTION T operator()(std::int64_t /*row*/, std::int64_t /*column*/) const { return T(1); }
};

template <class T, class Exec>
void deliver(Exec const& exec, Matrix<T, Exec> const& x, std::string const& output, io::DenseMatrix& whole) {
  if (names_npy(output)) {
    auto const header = io::format_npy_header({io::npy_dtype(whole.is_complex), whole.rows, whole.columns});
    return mpi::write(exec, output, header, mpi::Order::row_major, x);
  }
  if (output.empty()) return;
  bool const gathers = x.grid().rank() == 0;
  Kokkos::View<T**, Kokkos::LayoutLeft, typename Exec::memory_space> const all(
      "semielim::x", gathers ? x.rows() : 0, x.columns());
  mpi::gather(exec, x, all);
  auto const on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), all);
  for (T const& entry : std::span(on_host.data(), on_host.size())) {
    if constexpr (detail::Complex<T>) {
      whole.complex.emplace_back(entry.real(), entry.imag());
    } else {
      whole.real.push_back(entry);
    }
  }
}

template <class T, class Exec>
Solution solve_in(Exec const& exec, MatrixFile const& a, MatrixFile const& b, std::string const& output,
                  double& seconds) {
  mpi::grid const ranks(MPI_COMM_WORLD);
  auto const n = static_cast<std::int64_t>(a.header.rows);
  Matrix<T, Exec> const A(ranks, n, n);
  Matrix<T, Exec> const B(ranks, n, static_cast<std::int64_t>(b.header.columns));
  read_into<T>(exec, a, {.square = true}, A);
  if (b.name.empty()) {
    Matrix<T, Exec> const ones(ranks, n, 1);
    mpi::generate(exec, ones, Ones<T>{});
    mpi::multiply_vector<plus_times<T>>(exec, A, ones, B);
  } else {
    read_into<T>(exec, b, {.decimal_comma = a.header.decimal_comma}, B);
  }

  double const began = MPI_Wtime();
  // Across the rows of a grid, partial pivoting would take each panel off the device.
  auto const found =
      mpi::solve(exec, A, B, detail::runs_on_host<Exec> ? mpi::Pivoting::partial : mpi::Pivoting::tournament);
  seconds = MPI_Wtime() - began;
  Solution solution{{{b.header.rows, b.header.columns, detail::Complex<T>}},
                    found.backward_error,
                    found.error_bound,
                    found.rcond,
                    found.pivot_growth};
  deliver<T>(exec, found.x, output, solution.x);
  return solution;
}

}  // namespace

Solution solve_on_ranks(Device const& device, MatrixFile const& a, MatrixFile const& b,
                        std::string const& output, double& seconds) {
  return on_space(device, [&](auto const& exec) {
    return a.header.is_complex || b.header.is_complex ? solve_in<Complex>(exec, a, b, output, seconds)
                                                      : solve_in<double>(exec, a, b, output, seconds);
  });
}

}  // namespace semielim::cli
