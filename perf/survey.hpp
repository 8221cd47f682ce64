#pragma once

// Rates of every dense routine over one algebra, for each layout and size.

#include <cmath>
#include <functional>

#include "harness.hpp"

namespace perf {

using Survey = std::function<void(Arguments const&)>;

/// Each algebra is compiled in a file of its own, which adds itself here.
inline std::vector<Survey>& surveys() {
  static std::vector<Survey> all;
  return all;
}

bool is_wanted(Arguments const& arguments, std::string const& algebra, std::string const& routine);

/// Operations per nanosecond, for each layout and size.
using Rates = std::vector<std::vector<double>>;

/// Prints a routine's rates, and marks those under half of the sizes on both sides, or of the other layout.
void print_rates(std::string const& algebra, std::string const& routine, Rates const& rates);

/// A complete graph whose closure exists: path sums converge, and path counts have no cycle to go round.
template <class S, class T = typename S::value_type>
struct Arcs {
  Index order;
  bool negative;
  Index shift;  ///< of the columns of a field's matrix, so that a solution is not the identity plus noise

  KOKKOS_FUNCTION T operator()(Index i, Index j) const {
    double const u = uniform(i, j);
    if constexpr (std::is_same_v<T, bool>) {
      return u * static_cast<double>(order) < 2;
    } else if constexpr (semielim::Field<S> && std::is_integral_v<T>) {
      return static_cast<T>(u * 1e9);
    } else if constexpr (semielim::Field<S>) {
      return UniformEntries<T>{}(i, j + shift) * static_cast<T>(0.25 / static_cast<double>(order));
    } else if constexpr (!semielim::detail::Selective<S>) {
      return i < j && u * static_cast<double>(order) < 2 ? S::one() : S::zero();
    } else {
      bool const improves = S::add(S::one(), T(2)) != S::one();  // Longer is better, or more than certain.
      if (improves && S::one() == T(1)) return static_cast<T>(u);
      int const potential = negative ? static_cast<int>(i % 50 - j % 50) : 0;
      int const length = 1 + static_cast<int>(u * 100) + potential;
      return static_cast<T>(improves ? -length : length);
    }
  }
};

template <class S>
class AlgebraSurvey {
  using T = typename S::value_type;
  using Matrix = Kokkos::View<T**, Kokkos::LayoutStride>;
  using Side = semielim::Side;

 public:
  AlgebraSurvey(Arguments const& arguments, std::string name, bool negative)
      : arguments_(arguments), name_(std::move(name)), negative_(negative) {}

  void run() const {
    auto const as_given = [](Matrix const&) {};
    auto const product = [](Matrix const& A, Matrix const& B, Matrix const& C) {
      semielim::multiply_add<S>(Exec(), A, B, C);
    };
    for (Index const sides : {0, 1, 4}) row("product", sides, 2, as_given, product);
    if constexpr (semielim::ClosedSemiring<S> && !semielim::detail::Complex<T>) {
      auto const factor = [&](Matrix const& X) { semielim::factor<S>(Exec(), X, info_); };
      row("closure", 0, 2, as_given,
          in_place([&](Matrix const& X) { semielim::closure<S>(Exec(), X, info_); }));
      row("factor", 0, 2.0 / 3, as_given, in_place(factor));
      for (Index const sides : {0, 1}) {
        row("substitute", sides, 2, factor, [&](Matrix const& LU, Matrix const&, Matrix const& B) {
          semielim::substitute<S>(Exec(), Side::left, LU, B, info_);
        });
      }
    }
    if constexpr (semielim::Field<S>) {
      auto const getrf = [&](Matrix const& X) { semielim::getrf<S>(Exec(), X, ipiv_, info_); };
      row("getrf", 0, 2.0 / 3, as_given, in_place(getrf));
      row("invert", 0, 2, as_given,
          in_place([&](Matrix const& X) { semielim::invert<S>(Exec(), X, ipiv_, info_); }));
      for (Index const sides : {0, 1, 4}) {
        row("getrs", sides, 2, getrf, [&](Matrix const& LU, Matrix const&, Matrix const& B) {
          semielim::getrs<S>(Exec(), semielim::Op::none, LU, ipiv_, B);
        });
      }
    }
  }

 private:
  template <class Call>
  static auto in_place(Call call) {
    return [call](Matrix const&, Matrix const&, Matrix const& X) { call(X); };
  }

  Matrix matrix(Index rows, Index columns, bool row_major, Index shift = 0) const {
    Matrix X("perf::X", row_major ? Kokkos::LayoutStride(rows, columns, columns, 1)
                                  : Kokkos::LayoutStride(rows, 1, columns, rows));
    generate(X, Arcs<S>{rows, negative_, shift});
    return X;
  }

  static double checksum(Matrix const& X) {
    auto const column = last_column(X);
    double sum = 0;
    for (std::size_t i = 0; i < column.size(); ++i) sum += Kokkos::abs(Kokkos::complex<double>(column(i)));
    return sum;
  }

  /// Times call(A, B, X), which overwrites X. A is n × n and prepared, and the others have `sides` columns,
  /// or n if that is 0. Both layouts must give the same result.
  template <class Prepare, class Call>
  void row(std::string const& routine, Index sides, double cost, Prepare const& prepare,
           Call const& call) const {
    if (!is_wanted(arguments_, name_, routine)) return;
    Rates rates(2);
    for (Index const n : arguments_.sizes) {
      Index const columns = sides == 0 ? n : sides;
      double sums[2];
      for (bool const row_major : {false, true}) {
        Matrix const A = matrix(n, n, row_major);
        Matrix const B = matrix(n, columns, row_major, n);
        Matrix const X = matrix(n, columns, row_major);
        prepare(A);
        double const seconds = median_seconds([&] { copy_span(B, X); }, [&] { call(A, B, X); }, 0.005);
        rates[row_major].push_back(cost * static_cast<double>(n * n * columns) / seconds / 1e9);
        sums[row_major] = checksum(X);
      }
      require(sums[0] == sums[1] || std::abs(sums[0] - sums[1]) < 0.05 * sums[0],
              (name_ + " " + routine).c_str());
    }
    print_rates(name_, sides == 0 ? routine : routine + '-' + std::to_string(sides), rates);
  }

  Arguments const& arguments_;
  std::string name_;
  bool negative_;
  Kokkos::View<int> info_{"perf::info"};
  Kokkos::View<int*> ipiv_{"perf::ipiv", static_cast<std::size_t>(std::ranges::max(arguments_.sizes))};
};

template <class S>
bool add_survey(std::string const& name) {
  surveys().emplace_back([name](Arguments const& arguments) {
    AlgebraSurvey<S>(arguments, name, false).run();
    if constexpr (semielim::detail::HasRestriction<S> && std::is_signed_v<typename S::value_type>)
      AlgebraSurvey<S>(arguments, name + "-signed", true).run();
  });
  return true;
}

}  // namespace perf
