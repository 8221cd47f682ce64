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

/// Through the first rank, a few rows at a time.
template <class T, class Exec>
void write_in_strips(Exec const& exec, Matrix<T, Exec> const& x, Destination& to) {
  using namespace detail;
  using namespace distributed;
  bool const writes = x.grid().rank() == 0;
  if (writes) to.writer.emplace(to.file, to.table);
  auto const whole = spread_of(x).as_const().transposed();
  Range const rows{0, x.rows()};
  Index const height = tuning::mpi_lines(x.columns(), x.rows(), x.grid().size(), sizeof(T));
  Mover<Exec, T> mover(exec);
  Buffer<Exec, T> strip(exec);
  exec.fence();
  for (Range I = rows.block(0, height); !I.empty(); I = rows.block(I.end, height)) {
    strip.reshape(writes ? x.columns() : 0, I.size());
    mover.transfer(whole, whole.all_at(0, x.columns(), I.size(), strip.device()), moving({0, x.columns()}, 0),
                   moving(I, 0));
    if (!writes) continue;
    strip.download();
    using Entry = std::conditional_t<detail::Complex<T>, std::complex<double>, double>;
    to.writer->append(std::vector<Entry>(strip.host().data, strip.host().data + x.columns() * I.size()));
  }
  if (writes) to.written = to.writer->commit();
}

template <class T, class Exec>
void deliver(Exec const& exec, Matrix<T, Exec> const& x, Destination& to) {
  if (to.file.empty()) return;
  if (!names_npy(to.file)) return write_in_strips<T>(exec, x, to);
  auto const header =
      io::format_npy_header({io::npy_dtype(to.table.is_complex), to.table.rows, to.table.columns});
  mpi::write(exec, to.file, header, mpi::Order::row_major, x);
  to.written.emplace();
}

template <class T, class Exec>
Solution solve_in(Exec const& exec, MatrixFile const& a, MatrixFile const& b, Destination& to,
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
    read_into<T>(exec, b, {.decimal_comma = a.header.decimal_comma, .rows = b.header.rows}, B);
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
  to.table = {.rows = b.header.rows, .columns = b.header.columns, .is_complex = detail::Complex<T>};
  deliver<T>(exec, found.x, to);
  return solution;
}

}  // namespace

Solution solve_on_ranks(Device const& device, MatrixFile const& a, MatrixFile const& b, Destination& to,
                        double& seconds) {
  return on_space(device, [&](auto const& exec) {
    return a.header.is_complex || b.header.is_complex ? solve_in<Complex>(exec, a, b, to, seconds)
                                                      : solve_in<double>(exec, a, b, to, seconds);
  });
}

}  // namespace semielim::cli
