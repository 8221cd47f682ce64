#pragma once

// Tournament pivoting chooses all the pivots of a panel in one reduction. Each rank nominates the pivot rows
// of its own part, and two sets of nominees meet in an LU of both, whose pivot rows go on.

#include <optional>

#include <semielim/mpi/pivots.hpp>

namespace semielim::detail::distributed {

template <class F, class Exec, class T = Value<F>>
class Tournament {
 public:
  /// `columns` are this rank's rows of the columns K.
  Tournament(Worker<F, Exec> const& worker, Dimension const& rows, Range K, MatrixRef<T> columns,
             Buffer<Exec, T>& work)
      : worker_(worker),
        rows_(rows),
        K_(K),
        columns_(columns),
        panel_(columns(rows.from(K.begin), all)),
        nominees_(K.size(), K.size()),
        work_(work),
        factor_(worker) {}

  /// Eliminates the panel, unless it is singular: then it is left alone, for a pivoting that can go on.
  std::optional<PanelPivots> eliminate(Mover<Exec, T>& mover) {
    Index const width = K_.size();
    int const root = rows_.owner(K_.begin);
    nominate(mover);
    rows_.peers->reduce(root, nominees_.bytes(), [&](void* /*ours*/, void const* theirs) { meet(theirs); });
    if (rows_.me() == root) factor_winners();
    rows_.peers->broadcast(root, nominees_.bytes());
    if (nominees_.row(0) == Nominees<T>::nobody) return {};

    PanelPivots pivots = swaps_for_winners();
    mover.permute(rows_, columns_, moves_of(pivots.partners, 0, rows_.extent - K_.begin, K_.begin));

    work_.reshape(width, width);
    copy_on_host(nominees_.entries(), work_.host());
    work_.upload();
    Range const top{0, rows_.mine(K_).size()};
    copy_entries(worker_.exec, work_.device()(top, all), panel_(top, all));
    // X(I,K) ← X(I,K) U(K,K)⁻¹
    worker_.substitute(Side::right, Triangle::upper, Diagonal::stored, work_.device(),
                       panel_(Range{top.end, panel_.rows}, all));
    return pivots;
  }

 private:
  /// Nominees keep the entries that they had before any elimination.
  void nominate(Mover<Exec, T>& mover) {
    work_.reshape(panel_.rows, panel_.columns);
    copy_entries(worker_.exec, panel_, work_.device());
    PanelPivots const pivots = factor_(work_.device());
    Indices chosen = order_after(pivots.partners, 0, panel_.rows);
    chosen.resize(pivots.partners.size());

    work_.reshape(std::ssize(chosen), panel_.columns);
    mover.move(panel_.as_const(), {chosen, counting(panel_.all_columns())}, work_.device().data);
    work_.download();
    copy_on_host(work_.host(), nominees_.entries()(work_.host().all_rows(), all));
    for (Index k = 0; k < std::ssize(chosen); ++k) {
      nominees_.set_row(k, rows_.global(rows_.from(K_.begin).begin + chosen[k], rows_.me()) - K_.begin);
    }
  }

  void meet(void const* message) {
    Index const width = K_.size();
    Nominees<T> theirs(width, width);
    theirs.assign(message);
    Nominees<T> both(2 * width, width);
    Index count = 0;
    for (Nominees<T>* const side : {&nominees_, &theirs}) {
      for (Index k = 0; k < width && side->row(k) != Nominees<T>::nobody; ++k) take(*side, k, both, count++);
    }
    std::vector<int> const swaps = factor(both.entries()(Range{0, count}, all)).partners;
    Indices const order = order_after(swaps, 0, count);
    for (Index k = 0; k < std::ssize(swaps); ++k) take(both, order[k], nominees_, k);
  }

  /// The winners' entries become the factors of the diagonal tile.
  void factor_winners() {
    Nominees<T> before = nominees_;
    PanelPivots const pivots = factor(nominees_.entries());
    work_.download();
    copy_on_host(work_.host(), nominees_.entries());
    Indices const order = order_after(pivots.partners, 0, K_.size());
    for (Index k = 0; k < K_.size(); ++k) {
      nominees_.set_row(k, pivots.failure == 0 ? before.row(order[k]) : Nominees<T>::nobody);
    }
  }

  PanelPivots swaps_for_winners() {
    Indices at = counting({0, rows_.extent - K_.begin});
    Indices place = at;
    PanelPivots pivots;
    for (Index k = 0; k < K_.size(); ++k) {
      Index const partner = place[nominees_.row(k)];
      pivots.partners.push_back(static_cast<int>(partner) + 1);
      std::swap(place[at[k]], place[at[partner]]);
      std::swap(at[k], at[partner]);
    }
    return pivots;
  }

  static void take(Nominees<T>& from, Index k, Nominees<T>& to, Index place) {
    copy_on_host(from.entries()(Range{k, k + 1}, all), to.entries()(Range{place, place + 1}, all));
    to.set_row(place, from.row(k));
  }

  /// Of a host matrix, where the kernels run.
  PanelPivots factor(MatrixRef<T> A) {
    work_.reshape(A.rows, A.columns);
    copy_on_host(A, work_.host());
    work_.upload();
    return factor_(work_.device());
  }

  Worker<F, Exec> const& worker_;
  Dimension const& rows_;
  Range K_;
  MatrixRef<T> columns_;
  MatrixRef<T> panel_;
  Nominees<T> nominees_;
  Buffer<Exec, T>& work_;
  LocalFactoring<F, Exec> factor_;
};

}  // namespace semielim::detail::distributed
