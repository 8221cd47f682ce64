#include "distances.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>

#include <semielim/semielim.hpp>

#include "space.hpp"

namespace semielim::cli {
namespace {

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>;

/// The default layout suits one thread to a row: contiguous on a CPU, and coalesced on a GPU.
template <class T, class Exec>
using MatrixView = Kokkos::View<T**, typename Exec::memory_space>;

/// Calls visit with a value of the type.
template <class Visit>
auto with_type(Precision precision, Visit visit) {
  if (precision == Precision::uint16) return visit(std::uint16_t{});
  if (precision == Precision::int32) return visit(std::int32_t{});
  if (precision == Precision::int64) return visit(std::int64_t{});
  return visit(double{});
}

template <class T>
double length_of(T distance, DecimalUnit unit) {
  if (distance >= min_plus<T>::zero()) return std::numeric_limits<double>::infinity();
  return unit.length(static_cast<std::conditional_t<std::is_integral_v<T>, std::int64_t, T>>(distance));
}

template <class T, class Exec>
MatrixView<T, Exec> adjacency_matrix(Exec const& exec, std::size_t n, std::span<io::Arc const> arcs) {
  MatrixView<T, Exec> D(Kokkos::view_alloc(Kokkos::WithoutInitializing, "semielim::apsp::distances"), n, n);
  Kokkos::deep_copy(exec, D, min_plus<T>::zero());
  Kokkos::View<io::Arc const*, Kokkos::HostSpace> const on_host(arcs.data(), arcs.size());
  auto const list = Kokkos::create_mirror_view_and_copy(typename Exec::memory_space(), on_host);
  Kokkos::parallel_for(
      "semielim::apsp::scatter", Range<Exec>(exec, 0, arcs.size()),
      KOKKOS_LAMBDA(std::int64_t a) { D(list(a).from, list(a).to) = static_cast<T>(list(a).weight); });
  return D;
}

template <class T>
struct RowSummary {
  std::int64_t reached;
  T farthest;
  /// A row of a narrow type sums exactly in 64 bits.
  std::conditional_t<(sizeof(T) < sizeof(double)), std::int64_t, double> sum;
};

/// The rows are combined on the host, in order, so the result does not depend on the number of threads.
template <class T, class Exec>
void summarize(Exec const& exec, MatrixView<T, Exec> D, DecimalUnit unit, Distances& distances) {
  auto const n = static_cast<std::int64_t>(D.extent(0));
  T const lowest = std::numeric_limits<T>::lowest();
  Kokkos::View<RowSummary<T>*, typename Exec::memory_space> const rows("semielim::apsp::rows", n);
  Kokkos::parallel_for(
      "semielim::apsp::summarize", Range<Exec>(exec, 0, n), KOKKOS_LAMBDA(std::int64_t i) {
        RowSummary<T> row{0, lowest, 0};
        for (std::int64_t j = 0; j < n; ++j) {
          T const distance = D(i, j);
          bool const counts = j != i && distance < min_plus<T>::zero();
          row.reached += counts ? 1 : 0;
          row.sum += counts ? distance : T(0);
          row.farthest = counts && distance > row.farthest ? distance : row.farthest;
        }
        rows(i) = row;
      });

  auto const on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), rows);
  T farthest = lowest;
  long double sum = 0;
  for (std::int64_t i = 0; i < n; ++i) {
    distances.reachable_pairs += on_host(i).reached;
    farthest = std::max(farthest, on_host(i).farthest);
    sum += on_host(i).sum;
  }
  if (distances.reachable_pairs == 0) return;
  distances.diameter = length_of(farthest, unit);
  distances.mean = unit.length(static_cast<double>(sum / distances.reachable_pairs));
}

template <class T, class Exec>
Distances close_in(Exec const& exec, std::size_t n, std::span<io::Arc const> arcs, DecimalUnit unit,
                   bool keep_matrix) {
  MatrixView<T, Exec> const D = adjacency_matrix<T>(exec, n, arcs);
  Kokkos::View<int, typename Exec::memory_space> const info("semielim::apsp::info");
  closure<min_plus<T>>(exec, D, info);

  Distances distances;
  Kokkos::deep_copy(distances.info, info);
  if (distances.info != 0) return distances;
  summarize<T>(exec, D, unit, distances);
  if (keep_matrix) {
    auto const on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), D);
    distances.from = [=](std::size_t i, std::span<double> row) {
      for (std::size_t j = 0; j < n; ++j) row[j] = length_of(on_host(i, j), unit);
    };
  }
  return distances;
}

}  // namespace

char const* name_of(Precision precision) {
  return std::array{"uint16", "int32", "int64", "double"}.at(static_cast<std::size_t>(precision));
}

std::size_t size_of(Precision precision) {
  return with_type(precision, [](auto value) { return sizeof(value); });
}

double infinity_of(Precision precision) {
  return with_type(precision,
                   [](auto value) { return static_cast<double>(min_plus<decltype(value)>::zero()); });
}

Distances close_densely(Device const& device, std::size_t n, std::span<io::Arc const> arcs,
                        Precision precision, DecimalUnit unit, bool keep_matrix) {
  Distances distances = on_space(device, [&](auto const& exec) {
    return with_type(precision,
                     [&](auto value) { return close_in<decltype(value)>(exec, n, arcs, unit, keep_matrix); });
  });
  distances.precision = precision;
  return distances;
}

}  // namespace semielim::cli
