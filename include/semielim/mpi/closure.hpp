#pragma once

#include <semielim/mpi/look_ahead.hpp>
#include <semielim/mpi/matrix.hpp>
#include <semielim/mpi/summa.hpp>

namespace semielim {
namespace detail::distributed {

template <class S, class Exec, class T = Value<S>>
class Jordan {
 public:
  static constexpr bool jordan = true;
  static std::size_t trailer(Range /*K*/) { return 0; }

  Jordan(Worker<S, Exec> const& worker, Spread<T> const& X) : worker_(worker), X_(X), tile_(worker.exec) {}

  void eliminate(Range K, Buffer<Exec, T> const& to) {
    auto const columns = X_.local(all, X_.columns.mine(K));
    Range const diagonal = X_.rows.mine(K);
    tile_.reshape(K.size(), K.size());
    if (!diagonal.empty()) close_tile(K, columns(diagonal, all));
    tile_.broadcast(*X_.rows.peers, X_.rows.owner(K.begin));

    // X(I,K) ← X(I,K) ⊗ X(K,K)*
    auto const panel = to.device();
    fill_entries(worker_.exec, panel, S::zero());
    for (Range const I : {Range{0, diagonal.begin}, Range{diagonal.end, panel.rows}}) {
      worker_.multiply(columns(I, all), tile_.device(), panel(I, all));
    }
    copy_entries(worker_.exec, tile_.device(), panel(diagonal, all));
    copy_entries(worker_.exec, panel, columns);
  }

  static void receive(Range /*K*/, Buffer<Exec, T> const& /*panel*/) {}
  static void prepare(Range /*K*/, Buffer<Exec, T> const& /*panel*/, Range /*J*/) {}

  /// The first of this rank's pivots that failed, counted from 1, or 0.
  int failure() const { return failure_; }

 private:
  void close_tile(Range K, MatrixRef<T> entries) {
    auto const& machine = worker_.machine;
    int* const info = &machine.cells()->info;
    copy_entries(worker_.exec, entries, tile_.device());
    // Other ranks' entries may have taken the tile outside the restricted algebra.
    inspect_input<S>(machine, tile_.device().as_const());
    eliminate_jordan<S>(machine, tile_.device(), info);
    if (int const step = failure_ == 0 ? machine.read(info) : 0; step != 0) {
      failure_ = static_cast<int>(K.begin) + step;
    }
  }

  Worker<S, Exec> const& worker_;
  Spread<T> X_;
  Buffer<Exec, T> tile_;
  int failure_ = 0;
};

template <class S>
struct Presence {
  KOKKOS_FUNCTION Value<S> operator()(Value<S> const& entry) const {
    return entry == S::zero() ? S::zero() : S::one();
  }
};

template <class S, class T = Value<S>>
struct FindUnreached {
  MatrixRef<T const> X;
  MatrixRef<T const> reached;

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Range I, Index j) const {
    int lost = 0;
    for (Index i = I.begin; i < I.end; ++i)
      lost |= int{X(i, j) == S::zero()} & int{reached(i, j) != S::zero()};
    return lost != 0 ? lost_entry : 0;
  }
};

/// An entry saturated if it is absent from X, but present in the square of X's pattern.
template <class S, class Exec, class T>
void find_lost_entries(Worker<S, Exec> const& worker, Spread<T const> const& X, int* found) {
  Buffer<Exec, T> reached(worker.exec);
  for_each_stage(worker.exec, X, X, [&](MatrixRef<T> a, MatrixRef<T> b, auto const& poll) {
    Range const columns = X.local.all_columns();
    // Copies, because the stage may still be on its way to other ranks.
    Buffer<Exec, T> const into(worker.exec, a.rows, a.columns);
    Buffer<Exec, T> const out(worker.exec, b.rows, b.columns);
    copy_entries(worker.exec, a, into.device(), Presence<S>{});
    copy_entries(worker.exec, b, out.device(), Presence<S>{});
    Index const width = tuning::mpi_depth(runs_on_host<Exec>);
    for (Range J = columns.block(0, width); a.rows > 0 && !J.empty(); J = columns.block(J.end, width)) {
      reached.reshape(a.rows, J.size());
      fill_entries(worker.exec, reached.device(), S::zero());
      worker.multiply(into.device(), out.device()(all, J), reached.device(), poll);
      worker.machine.survey(a.rows, J.size(), found,
                            FindUnreached<S>{X.local(all, J), reached.device().as_const()});
    }
  });
}

/// What all ranks' surveys have found, and the first pivot that failed on any of them.
template <class Machine>
Cells findings(Channel const& everyone, Machine const& machine, int failure) {
  Cells cells{machine.read(&machine.cells()->before), machine.read(&machine.cells()->after), failure};
  everyone.all_reduce(bytes_of(&cells, 1), entry_by_entry<Cells>(1, [](Cells a, Cells b) {
                        int const first = a.info == 0 || (b.info != 0 && b.info < a.info) ? b.info : a.info;
                        return Cells{a.before | b.before, a.after | b.after, first};
                      }));
  return cells;
}

/// Returns `info`, if it is `wanted`.
template <class S, class Exec, class T = Value<S>>
int close_on_grid(Exec const& exec, Spread<T> const& D, bool wanted) {
  char const* const routine = "semielim::mpi::closure";
  require_extents(D.rows.extent == D.columns.extent, routine, "D must be square", {shape_of("D", D)});
  Region const region(routine);
  Index const widest =
      tuning::mpi_closure_panel(D.rows.extent, D.rows.parts, D.columns.parts, runs_on_host<Exec>);
  Worker<S, Exec> const worker(exec, D.local, larger(widest, tuning::mpi_depth(runs_on_host<Exec>)));
  auto const& machine = worker.machine;
  Jordan<S, Exec> cell(worker, D);
  normalise_input<S>(machine, D.local);
  GridSchedule(cell, worker, D).run(widest);
  if (!wanted) return 0;

  if constexpr (HasUnbounded<S>) {
    survey_entries(machine, D.local.as_const(), &machine.cells()->after, InspectResult<S>{});
  }
  Cells found = findings(*D.everyone, machine, cell.failure());
  if constexpr (Saturating<S>) {
    if (verdict_of(found, found.info) == 0 && (~found.after & (large_entry | absent_entry)) == 0) {
      find_lost_entries(worker, D.as_const(), &machine.cells()->after);
      found = findings(*D.everyone, machine, 0);
    }
  }
  return verdict_of(found, found.info);
}

}  // namespace detail::distributed

namespace mpi {

/// D ← D*, the sum over all paths. Where that sum has no value, a floating-point type shows infinities, and
/// for an integer type every rank throws no_closure.
template <ClosedSemiring S, class Exec, class Space>
  requires detail::distributed::Reaches<Exec, Space>
void closure(Exec const& exec, matrix<typename S::value_type, Space> const& D) {
  using namespace detail::distributed;
  using R = detail::Closed<S>;
  int const info = close_on_grid<R>(exec, stored<R>(spread_of(D)), detail::throws_verdict<R>);
  if (info != 0) throw no_closure(info);
}

/// The same without throwing. Every rank gets the `info` of semielim::closure.
template <ClosedSemiring S, class Exec, class Space>
  requires detail::distributed::Reaches<Exec, Space>
void closure(Exec const& exec, matrix<typename S::value_type, Space> const& D, int& info) {
  using namespace detail::distributed;
  using R = detail::Closed<S>;
  info = close_on_grid<R>(exec, stored<R>(spread_of(D)), true);
}

}  // namespace mpi
}  // namespace semielim
