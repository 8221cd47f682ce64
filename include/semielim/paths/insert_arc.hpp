#pragma once

#include <semielim/solvers/compiled.hpp>
#include <semielim/solvers/solve/entries.hpp>
#include <semielim/sparse/factorization.hpp>

namespace semielim {

/// Brings a closure up to date with one more arc, or with a better weight for an arc, in O(n²):
/// D ← D ⊕ D(:, from) ⊗ (w ⊗ D(to, from))* ⊗ w ⊗ D(to, :). Pass the graph's uncrossable vertices, if it has
/// any.
///
/// Waits for `exec`. Throws no_closure, and leaves D alone, if the arc closes a cycle that diverges or if a
/// sum might not fit the type.
template <ClosedSemiring S, class Exec, detail::OutputMatrix<typename S::value_type, Exec> View>
void insert_arc(Exec const& exec, View const& D, arc<typename S::value_type> const& added,
                std::vector<int> const& uncrossable = {}) {
  using namespace detail;
  using R = Closed<S>;
  using T = Value<R>;
  auto const d = stored<R>(matrix_ref(D));
  require_extents(d.rows == d.columns, "semielim::insert_arc", "D must be square", {{"D", d}});
  auto const n = static_cast<int>(d.rows);
  int const from = added.from;
  int const to = added.to;
  T const weight(added.weight);
  sparse::require_vertex(from, n, "the start of the arc");
  sparse::require_vertex(to, n, "the end of the arc");
  for (int const v : uncrossable) sparse::require_vertex(v, n, "an uncrossable one");
  if (is_nan(weight)) throw std::invalid_argument("semielim::insert_arc: the weight is NaN");

  auto const ends = solving::fresh<sparse::Array<T, Exec>>("ends", 2 * Index{n});
  sparse::for_each_place(
      exec, "semielim::insert_arc::ends", n, 1, KOKKOS_LAMBDA(Index v, Index) {
        ends(v) = d(v, from);
        ends(n + v) = d(to, v);
      });
  std::vector<T> lines = solving::to_host(exec, ends);
  std::span const column(lines.data(), n);
  std::span const row(lines.data() + n, n);
  T cycle = R::mul(weight, column[to]);
  for (auto const& [end, line] : {std::pair(from, column), std::pair(to, row)}) {
    if (std::ranges::find(uncrossable, end) == uncrossable.end()) continue;
    std::ranges::fill(line, R::zero());
    line[end] = R::one();
    cycle = R::zero();
  }
  if (Starring<R>::fails(cycle)) throw no_closure(from + 1);
  bool unsafe = sparse::is_unsafe<R>(weight) || std::ranges::any_of(lines, sparse::is_unsafe<R>);
  T const through = Starring<R>(cycle).left_of(weight);
  for (T& entry : column) unsafe |= sparse::is_unsafe<R>(entry = Starring<R>::product(entry, through));
  if (unsafe) throw no_closure(closure_overflow);

  auto const factors = sparse::uploaded(exec, lines);
  run_multiply_add<R>(MachineFor<R, Exec>(exec, {2 * d.rows, 1}),
                      column_major<T const>(factors.data(), n, 1, n),
                      column_major<T const>(factors.data() + n, 1, n, 1), d);
  auto const kept = sparse::uploaded(exec, uncrossable);
  sparse::for_each_place(
      exec, "semielim::insert_arc::stay", std::ssize(uncrossable), 1,
      KOKKOS_LAMBDA(Index k, Index) { d(kept(k), kept(k)) = Closed<S>::one(); });
  exec.fence();
}

}  // namespace semielim
