#pragma once

#include <semielim/batched/surveys.hpp>
#include <semielim/batched/views.hpp>

namespace semielim {
namespace detail {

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

  launch_survey(exec, (job.count + 1) * cell_ints, portable::Clear{&cells->before});
  if constexpr (needs_normalising<S>) normalise_batch<S>(exec, job, cells);
  builder.template run<Closing<S>>(exec);
  if (!asked && !throws_verdict<S>) return;
  if constexpr (HasUnbounded<S>) inspect_batch<S>(exec, job, cells);
  launch_survey(exec, job.count, ReportBatch{cells, job.info});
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
