#pragma once

// The passes of solvers/surveys.hpp, over each matrix of a batch.

#include <semielim/batched/run/job.hpp>
#include <semielim/solvers/surveys.hpp>

namespace semielim::detail {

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

struct FindNan {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION BitsFor<T> operator()(T const& entry) const {
    return bit_if<T>(is_nan(entry), nan_entry);
  }
};

/// Calls each(b) for every matrix b, on a host. First is_plain(check) may vouch for a whole run of them,
/// where check(visit) surveys all their entries at once, in vectors.
template <class Exec, class T, class IsPlain, class Each>
void survey_runs(Exec const& exec, Job<T> const& job, IsPlain const& is_plain, Each const& each) {
  auto const A = job.A.first.in_memory_order();
  Index const entries = A.rows * A.columns;
  bool const gapless = !job.mixed() && A.column_stride == A.rows * A.row_stride;
  Index const length =
      larger(job.A.is_interleaved() ? 256 : 1, (tuning::host_batch_run - 1) / larger(1, entries));
  for_each_item(exec, "semielim::batched::closure::survey", ceil_div(job.count, length), [&](Index item) {
    Range const run = Range{0, job.count}.block(item * length, length);
    auto const check = [&](auto visit) {
      int found = 0;
      survey_entries(
          HostMachine(),
          MatrixRef<T>{A.data + run.begin * job.A.stride, entries, run.size(), A.row_stride, job.A.stride},
          &found, visit);
      return found;
    };
    if (gapless && is_plain(check)) return;
    for (Index b = run.begin; b < run.end; ++b) each(b);
  });
}

/// Completes each info, and notes in the cell after the last matrix's which one failed first.
struct ReportBatch {
  Cells* cells;
  MatrixRef<int> info;

  KOKKOS_FUNCTION void operator()(Index b) const {
    info(b, 0) = verdict_of(cells[b], info(b, 0));
    if (info(b, 0) != 0) Kokkos::atomic_fetch_max(&cells[info.rows].info, static_cast<int>(info.rows - b));
  }
};

template <class Exec, class Kernel>
void launch_survey(Exec const& exec, Index items, Kernel const& kernel) {
  Kokkos::parallel_for("semielim::batched::closure::survey",
                       Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>(exec, 0, items), kernel);
}

template <class Exec, class T, class Visit>
SurveyBatch<T, Visit> survey_of(Job<T> const& job, Cells* cells, bool afterwards, Visit visit) {
  Index const entries = job.A.first.rows * job.A.first.columns;
  return {job, cells, afterwards, runs_on_host<Exec> ? 1 : larger(1, entries / tuning::surveyed_entries),
          visit};
}

template <class S, class Exec, class T>
void normalise_batch(Exec const& exec, Job<T> const& job, Cells* cells) {
  auto const normalise = survey_of<Exec>(job, cells, false, CheckEntries<NormaliseInput<S>>{});
  if constexpr (std::is_same_v<MachineFor<S, Exec>, HostMachine>) {
    auto const normalises = [](auto const& check) {
      if (std::is_floating_point_v<Real<T>> && check(FindNan{}) != 0) return false;
      check(NormaliseInput<S>{});
      return true;
    };
    survey_runs(exec, job, normalises, normalise);
  } else {
    launch_survey(exec, job.count * normalise.items, normalise);
  }
}

template <class S, class Exec, class T>
void inspect_batch(Exec const& exec, Job<T> const& job, Cells* cells) {
  auto const inspect = survey_of<Exec>(job, cells, true, CheckEntries<InspectResult<S>>{});
  [[maybe_unused]] auto const find_losses = survey_of<Exec>(job, cells, false, CheckLosses<S>{});
  if constexpr (std::is_same_v<MachineFor<S, Exec>, HostMachine>) {
    auto const is_plain = [](auto const& check) {
      return (check(InspectResult<S>{}) & (unbounded_entry | large_entry)) == 0;
    };
    survey_runs(exec, job, is_plain, [&](Index b) {
      inspect(b);
      if constexpr (Saturating<S>) find_losses(b);
    });
  } else {
    launch_survey(exec, job.count * inspect.items, inspect);
    if constexpr (Saturating<S>) launch_survey(exec, job.count * inspect.items, find_losses);
  }
}

}  // namespace semielim::detail
