#pragma once

#include <semielim/batched/views.hpp>

namespace semielim {
namespace detail {

/// Ors visit(matrix, its cells, rows, column) over each matrix of a job into one of those cells. On a device
/// a matrix has several items, each of which visits scattered entries.
template <class T, class Visit>
struct SurveyBatch {
  Job<T> job;
  Cells* cells;
  bool afterwards;  ///< whether the findings go to `after` or to `before`
  Index items;      ///< for each matrix
  Visit visit;

  KOKKOS_FUNCTION void operator()(Index item) const {
    bool const interleaved = items > 1 && job.A.stride == 1;
    Index const b = interleaved ? item % job.count : item / items;
    Index const own = interleaved ? item / job.count : item % items;
    auto const X = job.matrix(b, job.size(b)).in_memory_order();
    auto const check = [&](Range I, Index j) { return visit(X, cells[b], I, j); };
    portable::note(afterwards ? &cells[b].after : &cells[b].before,
                   portable::visit_share(X.rows, X.columns, own, items, check));
  }
};

template <class Check>
struct CheckEntries {
  template <class T>
  KOKKOS_FUNCTION int operator()(MatrixRef<T> X, Cells const& /*cells*/, Range I, Index j) const {
    return EachEntry<T, Check>{X, {}}(I, j);
  }
};

template <class S>
struct CheckLosses {
  KOKKOS_FUNCTION int operator()(MatrixRef<Value<S>> X, Cells const& cells, Range I, Index j) const {
    return FindLostEntry<S>{X.as_const(), X.as_const(), &cells.after}(I, j);
  }
};

/// Completes each info, and notes in the cell after the last matrix's which one failed first.
struct ReportBatch {
  Cells* cells;
  MatrixRef<int> info;

  KOKKOS_FUNCTION void operator()(Index b) const {
    info(b, 0) = verdict_of(cells[b], info(b, 0));
    if (info(b, 0) != 0) Kokkos::atomic_fetch_max(&cells[info.rows].info, static_cast<int>(info.rows - b));
  }
};

/// The surveys of semielim::closure, around the job.
template <class S, class Exec>
void run_closures(Exec const& exec, JobBuilder<Value<S>> builder) {
  using T = Value<S>;
  Job<T>& job = builder.job;
  if (job.count == 0) return;
  bool const asked = job.eliminates;
  Workspace<Exec> workspace(exec);
  auto* const cells = workspace.template get<Cells>(workspace.findings_slot, job.count + 1);
  constexpr int cell_ints = sizeof(Cells) / sizeof(int);
  job.eliminates = true;
  if (!asked) job.info = {&cells->info, job.count, 1, cell_ints};

  auto const launch = [&](Index items, auto const& kernel) {
    Kokkos::parallel_for("semielim::batched::closure::survey",
                         Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>(exec, 0, items), kernel);
  };
  Index const entries = job.A.first.rows * job.A.first.columns;
  Index const items = runs_on_host<Exec> ? 1 : larger(1, entries / tuning::surveyed_entries);
  auto const survey = [&](bool afterwards, auto visit) {
    launch(job.count * items, SurveyBatch<T, decltype(visit)>{job, cells, afterwards, items, visit});
  };

  launch((job.count + 1) * cell_ints, portable::Clear{&cells->before});
  if constexpr (needs_normalising<S>) survey(false, CheckEntries<NormaliseInput<S>>{});
  builder.template run<Closing<S>>(exec);
  if (!asked && !throws_verdict<S>) return;
  if constexpr (HasUnbounded<S>) survey(true, CheckEntries<InspectResult<S>>{});
  if constexpr (Saturating<S>) survey(false, CheckLosses<S>{});
  launch(job.count, ReportBatch{cells, job.info});
  if (asked) return;
  PortableMachine<Exec> const machine(exec, {});
  if (int const left = machine.read(&cells[job.count].info); left != 0) {
    throw no_closure(machine.read(&job.info(job.count - left, 0)), job.count - left);
  }
}

}  // namespace detail

namespace batched {

/// D(b, :, :) ← its closure, for each graph of a batch. Errors are as in semielim::closure: an integer type
/// waits, and throws for the first graph that has no answer.
template <ClosedSemiring S, class Exec, detail::OutputOfRank<typename S::value_type, Exec, 3> View>
void closure(Exec const& exec, View const& D) {
  using R = detail::Closed<S>;
  detail::JobBuilder<detail::Value<R>> builder("semielim::batched::closure", D, detail::WholeMatrices{});
  builder.square();
  detail::run_closures<R>(exec, builder);
}

/// The same, without waiting or throwing. With `sizes`, graph b has its first sizes(b) vertices.
template <ClosedSemiring S, class Exec, detail::OutputOfRank<typename S::value_type, Exec, 3> View,
          detail::OutputOfRank<int, Exec, 1> Info, detail::Orders<Exec> Sizes = detail::WholeMatrices>
void closure(Exec const& exec, View const& D, Info const& info, Sizes const& sizes = {}) {
  using R = detail::Closed<S>;
  detail::JobBuilder<detail::Value<R>> builder("semielim::batched::closure", D, sizes);
  builder.square();
  builder.eliminate(info);
  detail::run_closures<R>(exec, builder);
}

}  // namespace batched
}  // namespace semielim
