#pragma once

// Dense arrays in files, in the machine's byte order. Each rank reads or writes runs of whole lines, which
// are contiguous in the file, and the ranks exchange the entries among themselves.

#include <filesystem>
#include <string_view>

#include <semielim/io/error.hpp>
#include <semielim/mpi/matrix.hpp>
#include <semielim/mpi/moves.hpp>
#include <semielim/mpi/shared_file.hpp>

namespace semielim {
namespace detail::distributed {

/// Consecutive lines of a file, of which each rank has a run.
template <class Stored, class Exec, class T>
struct Slab {
  Spread<T> matrix;  ///< with the file's lines as its columns
  Range lines{};
  Spread<T> spread{};  ///< the slab, with this rank's run in `buffer`
  Buffer<Exec, T> buffer;
  MatrixRef<Stored> stored{};  ///< room for that run as the file has it
  Index offset = 0;            ///< of that run, in bytes

  Bytes bytes() const { return bytes_of(stored.data, stored.rows * stored.columns); }
  Moves along_lines() const { return moving({0, matrix.rows.extent}, 0); }
};

template <class Stored, class Exec, class T, class Space, class Visit>
void for_each_slab(Exec const& exec, mpi::matrix<T, Space> const& A, mpi::Order order, Visit const& visit) {
  auto const a = order == mpi::Order::row_major ? spread_of(A).transposed() : spread_of(A);
  Index const length = a.rows.extent;
  Range const lines{0, length == 0 ? 0 : a.columns.extent};
  if (lines.empty()) return;
  int const ranks = A.grid().size();
  Index const run =
      smaller(ceil_div(lines.end, ranks), tuning::mpi_lines(length, lines.end, ranks, sizeof(T)));
  mpi::grid const side_by_side(A.grid().everyone().communicator(), 1, ranks);
  std::unique_ptr<Stored[]> const memory(new Stored[length * run]);
  Slab<Stored, Exec, T> slab{a, {}, {}, Buffer<Exec, T>(exec)};
  exec.fence();
  for (Index first = 0; first < lines.end; first = slab.lines.end) {
    slab.lines = lines.block(first, run * ranks);
    Dimension const columns{{slab.lines.size(), run, ranks}, &side_by_side.across(), 1};
    slab.buffer.reshape(length, columns.held());
    slab.spread = {{{length}, &side_by_side.down(), ranks}, columns, a.everyone, slab.buffer.device()};
    slab.stored = column_major(memory.get(), length, columns.held(), length);
    slab.offset = (first + run * columns.me()) * length * static_cast<Index>(sizeof(Stored));
    visit(slab);
  }
}

template <class To>
struct Cast {
  template <class From>
  To operator()(From const& value) const {
    return static_cast<To>(value);
  }
};

template <class Given, class T>
using StoredAs = std::conditional_t<std::is_void_v<Given>, T, Given>;

}  // namespace detail::distributed

namespace mpi {

/// A ← the array that starts `offset` bytes into a file. If the file's entries are of another type, name it
/// as `Stored`; convert(stored) makes an entry of each, on the host. Every rank throws io::file_error if one
/// cannot read.
template <class Stored = void, class Exec, class T, class Space, class Convert = detail::distributed::Cast<T>>
  requires detail::distributed::Reaches<Exec, Space>
void read(Exec const& exec, std::filesystem::path const& file, std::int64_t offset, Order order,
          matrix<T, Space> const& A, Convert const& convert = {}) {
  using namespace detail::distributed;
  using U = StoredAs<Stored, T>;
  InputFile input(A.grid(), file, offset + A.rows() * A.columns() * static_cast<std::int64_t>(sizeof(U)));
  Mover<Exec, T> mover(exec);
  for_each_slab<U>(exec, A, order, [&](Slab<U, Exec, T> const& slab) {
    input.read(offset + slab.offset, slab.bytes());
    input.agree();
    copy_on_host(slab.stored, slab.buffer.host(), convert);
    slab.buffer.upload();
    mover.transfer(slab.spread.as_const(), slab.matrix, slab.along_lines(),
                   moving({0, slab.lines.size()}, slab.lines.begin));
  });
}

/// Writes the `header` of rank 0 and then the entries, each as convert(entry). The file appears whole or not
/// at all, and every rank throws io::file_error if one cannot write.
template <class Stored = void, class Exec, class T, class Space,
          class Convert = detail::distributed::Cast<detail::distributed::StoredAs<Stored, T>>>
  requires detail::distributed::Reaches<Exec, Space>
void write(Exec const& exec, std::filesystem::path const& file, std::string_view header, Order order,
           matrix<T, Space> const& A, Convert const& convert = {}) {
  using namespace detail::distributed;
  using U = StoredAs<Stored, T>;
  OutputFile output(A.grid(), file, header, A.rows() * A.columns() * static_cast<std::int64_t>(sizeof(U)));
  Mover<Exec, T> mover(exec);
  for_each_slab<U>(exec, A, order, [&](Slab<U, Exec, T> const& slab) {
    mover.transfer(slab.matrix.as_const(), slab.spread, slab.along_lines(), moving(slab.lines, 0));
    slab.buffer.download();
    copy_on_host(slab.buffer.host(), slab.stored, convert);
    output.write(slab.offset, slab.bytes());
    output.agree();
  });
  output.commit();
}

/// A row-major array whose rows the ranks compute, in any order and each at its own pace. Constructing it and
/// commit() are collective, and throw io::file_error on every rank. Without commit() no file appears.
template <class T>
class row_writer {
 public:
  row_writer(grid const& ranks, std::filesystem::path const& file, std::string_view header, std::int64_t rows,
             std::int64_t columns)
      : rows_(rows), columns_(columns), output_(ranks, file, header, bytes_in(rows)) {}

  /// Writes `count` whole rows from host memory, of which the first is row `first`.
  void write(std::int64_t first, std::int64_t count, T const* entries) {
    if (first < 0 || count < 0 || first + count > rows_) {
      throw std::invalid_argument("semielim::mpi::row_writer: " + std::to_string(count) + " rows from row " +
                                  std::to_string(first) + " are not among the " + std::to_string(rows_));
    }
    output_.write(bytes_in(first), detail::distributed::bytes_of(entries, count * columns_));
  }

  /// Each row must have been written once.
  void commit() { output_.commit(); }

 private:
  std::int64_t bytes_in(std::int64_t rows) const {
    return rows * columns_ * static_cast<std::int64_t>(sizeof(T));
  }

  std::int64_t rows_;
  std::int64_t columns_;
  detail::distributed::OutputFile output_;
};

}  // namespace mpi
}  // namespace semielim
