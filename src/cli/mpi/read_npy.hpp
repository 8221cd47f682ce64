#pragma once

#include <semielim/mpi/files.hpp>

#include "npy_file.hpp"

namespace semielim::cli {

/// The file must be complex if and only if the matrix is.
template <class Exec, class T, class Space>
void read_npy(Exec const& exec, NpyFile const& file, mpi::matrix<T, Space> const& A) {
  auto const read = [&](auto stored) {
    mpi::read<decltype(stored)>(exec, file.name, file.offset,
                                file.header.fortran_order ? mpi::Order::column_major : mpi::Order::row_major,
                                A);
  };
  if constexpr (!detail::Complex<T>) {
    if (file.header.dtype.ends_with("f4")) return read(float{});
    if (file.header.dtype.ends_with("i4")) return read(std::int32_t{});
    if (file.header.dtype.ends_with("i8")) return read(std::int64_t{});
  }
  read(T{});
}

}  // namespace semielim::cli
