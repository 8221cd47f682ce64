#pragma once

#include <semielim/mpi/look_ahead.hpp>
#include <semielim/mpi/matrix.hpp>
#include <semielim/mpi/partial_pivoting.hpp>
#include <semielim/mpi/tournament.hpp>

namespace semielim {
namespace mpi {

/// They differ only on a grid of more than one row.
enum class Pivoting {
  partial,     ///< LAPACK's pivots, at one reduction for each column
  tournament,  ///< one reduction for each panel
};

/// The `ipiv` and `info` of semielim::getrf, whole and in host memory on every rank.
struct pivots {
  std::vector<int> ipiv;
  int info = 0;
};

}  // namespace mpi

namespace detail::distributed {

template <class F, class Exec, class T = Value<F>>
class Gauss {
 public:
  static constexpr bool jordan = false;

  /// A panel carries its PanelPivots.
  static std::size_t trailer(Range K) { return (K.size() + 1) * sizeof(int); }

  Gauss(Worker<F, Exec> const& worker, Spread<T> const& X, mpi::Pivoting pivoting)
      : worker_(worker),
        X_(X),
        pivoting_(pivoting),
        factor_(worker),
        mover_(worker.exec),
        work_(worker.exec),
        ipiv_(worker.exec, smaller(X.rows.extent, X.columns.extent), 1) {}

  /// The panel that travels has the multipliers with their sign, below the diagonal tile if that is here.
  void eliminate(Range K, Buffer<Exec, T> const& to) {
    auto const columns = X_.local(all, X_.columns.mine(K));
    auto const panel = columns(X_.rows.from(K.begin), all);
    std::optional<PanelPivots> pivots;
    if (X_.rows.parts == 1) {
      pivots = factor_(panel);
    } else if (pivoting_ == mpi::Pivoting::tournament) {
      pivots = Tournament<F, Exec>(worker_, X_.rows, K, columns, work_).eliminate(mover_);
    }
    if (!pivots) pivots = pivot_by_columns<F>(worker_.exec, X_.rows, K, panel, work_);

    Range const top{0, X_.rows.mine(K).size()};
    Range const below{top.end, panel.rows};
    copy_entries(worker_.exec, panel(top, all), to.device()(top, all));
    copy_entries(worker_.exec, panel(below, all), to.device()(below, all), Negated<F>{});
    pivots->partners.push_back(pivots->failure);
    std::memcpy(to.trailer(), pivots->partners.data(), trailer(K));
  }

  void receive(Range K, Buffer<Exec, T> const& panel) {
    std::vector<int> pivots(K.size() + 1);
    std::memcpy(pivots.data(), panel.trailer(), trailer(K));
    auto const origin = static_cast<int>(K.begin);
    for (Index k = 0; k < K.size(); ++k) ipiv_.host()(origin + k, 0) = origin + pivots[k];
    if (info_ == 0 && pivots.back() != 0) info_ = origin + pivots.back();
    if (X_.rows.parts == 1) ipiv_.upload();
  }

  void prepare(Range K, Buffer<Exec, T> const& panel, Range J) {
    swap_rows(K, J);
    if (!X_.rows.owns(K.begin)) return;
    // X(K,J) ← L(K,K)⁻¹ X(K,J)
    worker_.substitute(Side::left, Triangle::lower, Diagonal::unit, panel.device()(Range{0, K.size()}, all),
                       X_.local(X_.rows.mine(K), J));
  }

  /// Applies to each panel the swaps of all the panels after it.
  mpi::pivots finish(Index widest) {
    auto const ipiv = ipiv_.host();
    for (Range K = X_.panel_at(0, widest); !K.empty(); K = X_.panel_at(K.end, widest)) {
      Range const J = X_.columns.mine(K);
      Index const width = tuning::mpi_piece(J.size(), X_.rows.extent * sizeof(T));
      for (Index j = J.begin; j < J.end; j += width) swap_rows({K.end, ipiv.rows}, J.block(j, width));
    }
    return {{ipiv.data, ipiv.data + ipiv.rows}, info_};
  }

 private:
  void swap_rows(Range steps, Range J) {
    if (steps.empty() || J.empty()) return;
    if (X_.rows.parts == 1) {
      return worker_.machine.swap_rows(X_.local(all, J), Swaps{ipiv_.device().as_const(), steps});
    }
    std::span<int const> const swaps(&ipiv_.host()(steps.begin, 0), steps.size());
    mover_.permute(X_.rows, X_.local(all, J), moves_of(swaps, steps.begin, X_.rows.extent, 0));
  }

  Worker<F, Exec> const& worker_;
  Spread<T> X_;
  mpi::Pivoting pivoting_;
  LocalFactoring<F, Exec> factor_;
  Mover<Exec, T> mover_;
  Buffer<Exec, T> work_;
  Buffer<Exec, int> ipiv_;
  int info_ = 0;
};

template <class F, class Exec, class T = Value<F>>
mpi::pivots factor_on_grid(Exec const& exec, Spread<T> const& A, mpi::Pivoting pivoting) {
  char const* const routine = "semielim::mpi::getrf";
  require_extents(A.rows.extent <= Limits<int>::top, routine, "A must have fewer than 2^31 rows",
                  {shape_of("A", A)});
  Region const region(routine);
  Index const widest = widest_panel<Exec>(A);
  Worker<F, Exec> const worker(exec, A.local, widest);
  Gauss<F, Exec> cell(worker, A, pivoting);
  GridSchedule(cell, worker, A).run(widest);
  return cell.finish(widest);
}

}  // namespace detail::distributed

namespace mpi {

/// P A = L U in place, for an m × n matrix, as semielim::getrf.
template <class F = void, class Exec, class T, class Space, Field G = detail::FieldOver<F, T>>
  requires detail::distributed::Reaches<Exec, Space>
pivots getrf(Exec const& exec, matrix<T, Space> const& A, Pivoting pivoting = Pivoting::partial) {
  return detail::distributed::factor_on_grid<G>(exec, detail::distributed::spread_of(A), pivoting);
}

}  // namespace mpi
}  // namespace semielim
