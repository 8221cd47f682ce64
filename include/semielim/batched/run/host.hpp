#pragma once

// Runs a job on a host: the threads take runs of matrices, and each size goes the way that is fastest for it.

#include <algorithm>
#include <atomic>
#include <numeric>
#include <tuple>
#include <utility>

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

/// The engine would use one entry of each cache line of an interleaved batch. So it works on a contiguous
/// copy of as many matrices as share a line.
template <class Rule, class T>
void run_staged(Job<T> const& job, Range run, Size size) {
  Index const stride = simd::padded<T>(Index{size.rows} * size.columns);
  Index const together = std::clamp<Index>(tuning::host_staged_bytes / sizeof(T) / stride, 1, 64 / sizeof(T));
  T* const room = simd::host_buffer(simd::Use::staging).get<T>(together * stride);
  for (Index first = run.begin; first < run.end; first += together) {
    Job<T> part = job.part(run.block(first, together));
    BatchRef<T> const given =
        std::exchange(part.A, {column_major(room, size.rows, size.columns, size.rows), stride});
    auto const column_of = [&](BatchRef<T> batch, Index j) {
      return MatrixRef<T>{&batch.first(0, j), part.count, size.rows, batch.stride, batch.first.row_stride};
    };
    for (Index j = 0; j < size.columns; ++j) simd::copy(column_of(given, j).as_const(), column_of(part.A, j));
    for (Index b = 0; b < part.count; ++b) run_by_engine<Rule>(HostMachine(), part, b, size);
    for (Index j = 0; job.eliminates && j < size.columns; ++j)
      simd::copy(column_of(part.A, j).as_const(), column_of(given, j));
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
  bool const blocked = larger(size.rows, size.columns) > tuning::host_unblocked;
  if (blocked && !job.mixed() && !job.A.first.empty() && job.A.is_interleaved() && members.count > 1)
    return run_staged<Rule>(job, {members.first, members.first + members.count}, size);
  for (Index l = 0; l < members.count; ++l) {
    if (blocked) {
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
