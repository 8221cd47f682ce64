#pragma once

// Runs a job on any Kokkos back end, with a team for each matrix.

#include <semielim/batched/run/job.hpp>
#include <semielim/batched/scratch.hpp>
#include <semielim/kernels/select.hpp>

namespace semielim::detail {

template <class Scope, class T>
KOKKOS_FORCEINLINE_FUNCTION void copy_tile(Scope const& scope, MatrixRef<T> from, MatrixRef<T> to,
                                           bool by_rows) {
  if (by_rows) {
    from = from.transposed();
    to = to.transposed();
  }
  scope.each_along(0, to.columns, 0, to.rows,
                   [&](int j) { return [&, j](int i) { to(i, j) = from(i, j); }; });
  scope.sync();  // The copy is whole.
}

template <class F, class Scope, class T>
KOKKOS_FORCEINLINE_FUNCTION void fill_identity(Scope const& scope, MatrixRef<T> X) {
  X = X.in_memory_order();
  scope.each_along(0, X.columns, 0, X.rows,
                   [&](int j) { return [&, j](int i) { X(i, j) = i == j ? F::one() : F::zero(); }; });
  scope.sync();  // The identity is whole.
}

/// All of a job's work on matrix b, which lies in A.
template <class Rule, class Scope, class T>
KOKKOS_FORCEINLINE_FUNCTION void run_in_place(Scope const& scope, Job<T> const& job, Index b, Size size,
                                              MatrixRef<T> A) {
  auto const ipiv = job.pivots(b, size);
  if (job.eliminates) {
    int const failure = portable::eliminate<Rule>(scope, portable::tile_of(A), 0, size.steps, job.swaps(),
                                                  [&](int k, int row) { ipiv(k, 0) = job.origin + row + 1; });
    scope.once([&] { job.report(b, size, failure); });
    if (failure != 0) return;
  }
  if constexpr (Rule::Pivot::subtracts) {
    if (job.sides == Sides::none || job.has_failed(b)) return;
    auto const B = job.solutions(b, size);
    if (job.sides == Sides::identity) fill_identity<typename Rule::algebra>(scope, B);
    portable::solve<typename Rule::algebra>(
        scope, job.op, A, job.swaps(), [&](int k) { return ipiv(k, 0) - 1U; }, portable::tile_of(B));
  }
}

template <class Rule, class T = typename Rule::T>
struct TeamPerMatrix {
  Job<T> job;
  bool in_scratch;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member const& member) const {
    portable::Team<Member> const team{member};
    Size const size = job.size(member.league_rank());
    auto const A = job.matrix(member.league_rank(), size);
    auto tile = A;
    if (in_scratch) {
      tile = scratch_ref<T>(member, size.rows, size.columns);
      copy_tile(team, A, tile, A.is_row_major());
    }
    run_in_place<Rule>(team, job, member.league_rank(), size, tile);
    if (in_scratch) copy_tile(team, tile, A, A.is_row_major());
  }
};

template <class Rule, class Exec, class T>
void run_on_teams(Exec const& exec, Job<T> const& job) {
  std::size_t const bytes = team::scratch_bytes<T>(job.A.first.rows, job.A.first.columns);
  bool const in_scratch = std::is_trivially_copyable_v<T> && job.eliminates && bytes <= scratch_limit<Exec>();
  Kokkos::TeamPolicy<Exec> policy(exec, static_cast<int>(job.count), Kokkos::AUTO);
  policy.set_scratch_size(0, Kokkos::PerTeam(in_scratch ? bytes : 0));
  Kokkos::parallel_for("semielim::batched::teams", policy, TeamPerMatrix<Rule>{job, in_scratch});
}

}  // namespace semielim::detail
