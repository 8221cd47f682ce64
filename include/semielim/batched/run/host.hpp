#pragma once

// Runs a job on a host: the threads take runs of matrices, and each size goes the way that is fastest for it.

#include <algorithm>
#include <atomic>
#include <numeric>
#include <tuple>

#include <semielim/batched/run/lanes.hpp>
#include <semielim/batched/run/teams.hpp>
#include <semielim/solvers/closure.hpp>

namespace semielim::detail {

/// Matrix b by the engine's blocked form.
template <class Rule, class T>
void run_by_engine(HostMachine const& machine, Job<T> const& job, Index b, Size size) {
  using S = typename Rule::algebra;
  auto const A = job.matrix(b, size);
  auto const ipiv = job.pivots(b, size);
  int failure = 0;
  if constexpr (Rule::jordan) {
    HostMachine const fresh = machine;
    inspect_input<S>(fresh, A.as_const());
    eliminate_jordan<S>(fresh, A, &failure);
    job.report(b, size, failure);
  } else {
    if (job.eliminates) {
      Range const K{0, size.steps};
      run_getrf<S>(machine, A(all, K), ipiv, &failure);
      if (!ipiv.empty() && K.end < A.columns)
        machine.swap_rows(A(all, Range{K.end, A.columns}), {ipiv.as_const(), K});
      replay<detail::Rule<Dividing<S>, Form::gauss>>(machine, Problem<T>{A, {}}, panel_of<Rule>(A, K),
                                                     Range{K.end, A.columns});
      for (Index k = 0; k < ipiv.rows; ++k) ipiv(k, 0) += static_cast<int>(job.origin);
      job.report(b, size, failure);
    }
    if (job.sides == Sides::none || failure != 0) return;
    if (job.sides == Sides::identity) fill_identity<S>(portable::OneThread<>{}, job.solutions(b, size));
    run_getrs<S>(machine, job.op, A.as_const(), ipiv.as_const(), job.solutions(b, size));
  }
}

/// Matrices of one size, on the calling thread.
template <class Rule, class T>
void run_members(Job<T> const& job, Members members, Size size) {
  // The lanes count rows in T, and divide by pivots that they have not looked at one by one.
  constexpr bool has_lanes =
      Number<T> && (Rule::jordan || std::is_same_v<typename Rule::algebra, plus_times<T>>);
  if constexpr (has_lanes) {
    if (fits_lanes<Rule, T>(size, job.A.is_interleaved() && job.count > 1))
      return LaneRun<Rule>(job, size, members.count).run(members);
  }
  for (Index l = 0; l < members.count; ++l) {
    if (larger(size.rows, size.columns) > tuning::host_unblocked) {
      run_by_engine<Rule>(HostMachine(), job, members[l], size);
    } else {
      run_in_place<Rule>(portable::OneThread<>{}, job, members[l], size, job.matrix(members[l], size));
    }
  }
}

template <class Rule, class T>
void run_mixed(Job<T> const& job, Range run) {
  auto* const order = simd::host_buffer(simd::Use::order).get<Index>(run.size());
  auto const key = [&](Index b) { return std::tuple(job.sizes(b, 0), job.sizes(b, job.sizes.columns - 1)); };
  std::iota(order, order + run.size(), run.begin);
  std::sort(order, order + run.size(), [&](Index a, Index b) { return key(a) < key(b); });
  for (Index first = 0, end = 0; first < run.size(); first = end) {
    while (end < run.size() && key(order[end]) == key(order[first])) ++end;
    run_members<Rule>(job, Members{0, end - first, order + first}, job.size(order[first]));
  }
}

template <class Rule, class T>
void run_on_host(Threads const& threads, Job<T> const& job) {
  Index const entries = larger(1, job.A.first.rows * (job.A.first.columns + job.B.first.columns));
  Index const workers = smaller(threads.count(), ceil_div(job.count * entries, tuning::host_batch_entries));
  // Runs are whole vectors of matrices, unless that would leave threads without work.
  Index const wanted = round_up(ceil_div(tuning::host_batch_run, entries), job.mixed() ? 512 : 64);
  Index const length = smaller(wanted, ceil_div(job.count, workers));
  std::atomic<Index> next = 0;
  threads.run(static_cast<int>(workers), [&] {
    for (Index first = next.fetch_add(length); first < job.count; first = next.fetch_add(length)) {
      Range const run = Range{0, job.count}.block(first, length);
      if (job.mixed()) {
        run_mixed<Rule>(job, run);
      } else {
        run_members<Rule>(job, Members{run.begin, run.size()}, job.size(0));
      }
    }
  });
}

}  // namespace semielim::detail
