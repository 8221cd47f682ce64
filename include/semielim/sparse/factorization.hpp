#pragma once

#include <atomic>
#include <optional>

#include <semielim/core/views.hpp>
#include <semielim/solvers/surveys.hpp>
#include <semielim/sparse/levels.hpp>
#include <semielim/sparse/sweep.hpp>

namespace semielim {
namespace detail::sparse {

/// Whether a sum with this term might not fit its type.
template <class S>
KOKKOS_INLINE_FUNCTION bool is_unsafe([[maybe_unused]] Value<S> const& a) {
  if constexpr (Saturating<S>) {
    if (a != S::zero() && S::is_large(a)) return true;
  }
  if constexpr (HasUnbounded<S>) return S::unbounded(a);
  return false;
}

/// X(k, v) ← A*(starts[k], v). Returns whether some value is unsafe.
template <class S, class T = Value<S>>
bool rows_by_sweeps(Threads const& threads, Factor<S> const& factor, std::span<int const> starts,
                    MatrixRef<T> X) {
  std::atomic<Index> next = 0;
  std::atomic<bool> unsafe = false;
  threads.run(static_cast<int>(smaller(threads.count(), ceil_div(X.rows, Row<T>::lanes))), [&] {
    Sweep<S> sweep(factor);
    std::vector<Row<T>> rows(factor.size());
    int const* const position = factor.structure->position.data();
    for (Index first = 0; (first = next.fetch_add(Row<T>::lanes)) < X.rows;) {
      Range const I = X.all_rows().block(first, Row<T>::lanes);
      sweep.climb(starts.subspan(first, I.size()));
      sweep.descend({0, factor.size()}, rows.data());
      bool found = false;
      for (Index left = 0; left < X.columns; left += tuning::vertex_chunk) {
        Range const J = X.all_columns().block(left, tuning::vertex_chunk);
        for (Index i = I.begin; i < I.end; ++i) {
          for (Index j = J.begin; j < J.end; ++j)
            found |= is_unsafe<S>(X(i, j) = rows[position[j]].at[i - first]);
        }
      }
      if (found) unsafe = true;
    }
  });
  return unsafe;
}

/// The same on any back end.
template <class S, class Exec, class T = Value<S>>
bool rows_by_levels(Exec const& exec, LevelledFactor<S, Exec> const& factor, Index vertices,
                    std::span<int const> starts, MatrixRef<T> X) {
  auto const batch = static_cast<Index>(std::clamp<double>(
      tuning::device_entries / static_cast<double>(vertices), 1, static_cast<double>(X.rows)));
  auto const room = uninitialised<Array<T, Exec>>("semielim::sparse::rows", batch * vertices);
  auto const sources = uploaded(exec, starts);
  auto const found = uploaded(exec, std::vector{0});
  for (Index first = 0; first < X.rows; first += batch) {
    auto const part = X(X.all_rows().block(first, batch), all);
    auto const work = column_major(room.data(), part.rows, vertices, part.rows);
    factor.solve(exec, sources.data() + first, work);
    for_each_place(
        exec, "semielim::sparse::deliver", part.rows, part.columns, KOKKOS_LAMBDA(Index k, Index v) {
          portable::note(found.data(), is_unsafe<S>(part(k, v) = work(k, v)) ? 1 : 0);
        });
  }
  exec.fence();
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), found)(0) != 0;
}

/// The only path from an uncrossable vertex to itself is the empty one.
template <class S, class Exec>
void stay_at_uncrossable(Exec const& exec, Wiring const& wiring, std::span<int const> sources,
                         MatrixRef<Value<S>> X) {
  auto const source = uploaded(exec, sources);
  auto const start = uploaded(exec, wiring.start);
  for_each_place(
      exec, "semielim::sparse::stay", X.rows, 1, KOKKOS_LAMBDA(Index k, Index) {
        if (start(source(k)) != source(k)) X(k, source(k)) = S::one();
      });
  exec.fence();
}

}  // namespace detail::sparse

/// The closure of a sparse graph over any closed semiring, as a factor that answers any sources. The factor
/// is computed on the host, and the answers on `Exec`. Every call waits for `exec`.
///
/// Throws no_closure if the sum over some cycles diverges, or if a weight or a result is so large that a sum
/// might not fit the type; std::invalid_argument for a vertex out of range or a NaN.
template <ClosedSemiring S, class Exec = Kokkos::DefaultExecutionSpace>
class sparse_factorization {
 public:
  using value_type = typename S::value_type;

  sparse_factorization(Exec const& exec, graph<value_type> const& given)
      : exec_(exec),
        wiring_(detail::sparse::wire(given, [](auto const&) { return true; })),
        arcs_(given.arcs.size()) {
    using namespace detail::sparse;
    structure_ = std::make_shared<Structure const>(wiring_.pattern, order(wiring_.pattern));
    factor_with([&](int a) { return given.arcs[a].weight; });
  }

  /// Factors again, with a new weight for each arc of the graph, in their order. zero() closes an arc. If it
  /// throws, the object still answers for the old weights.
  template <class Weights>
  void refactor(Weights const& weights) {
    if (std::size(weights) != arcs_) {
      throw std::invalid_argument("semielim::refactor: the graph has " + std::to_string(arcs_) +
                                  " arcs, but there are " + std::to_string(std::size(weights)) + " weights");
    }
    factor_with([&](int a) -> value_type { return weights[a]; });
  }

  /// X(k, v) ← the sum over all paths from sources[k] to v.
  template <detail::OutputMatrix<value_type, Exec> View>
  void solve(std::span<int const> sources, View const& X) const {
    using namespace detail;
    auto const x = stored<R>(matrix_ref(X));
    auto const n = static_cast<int>(wiring_.start.size());
    require_extents(x.rows == std::ssize(sources) && x.columns == n, "semielim::sparse_factorization::solve",
                    "X needs a row for each source and a column for each vertex",
                    {{"X", x}, {"that", MatrixRef<T>{nullptr, std::ssize(sources), n}}});
    std::vector<int> starts;
    for (int const source : sources) {
      sparse::require_vertex(source, n, "a source");
      starts.push_back(wiring_.start[source]);
    }
    if (x.empty()) return;
    Region const region("semielim::sparse_factorization::solve");
    exec_.fence();
    bool unsafe = false;
    if constexpr (runs_on_host<Exec>) {
      unsafe = sparse::rows_by_sweeps(Threads(exec_), *factor_, starts, x);
    } else {
      unsafe = sparse::rows_by_levels(exec_, *factor_, wiring_.pattern.size(), starts, x);
    }
    if (wiring_.pattern.size() > n) sparse::stay_at_uncrossable<R>(exec_, wiring_, sources, x);
    if (unsafe) throw no_closure(closure_overflow);
  }

  /// Entries in one triangle of the factor, as the symbolic pass counts them.
  double fill() const { return structure_->entries; }

 private:
  using R = detail::Closed<S>;
  using T = detail::Value<R>;
  using Kept = std::conditional_t<detail::runs_on_host<Exec>, detail::sparse::Factor<R>,
                                  detail::sparse::LevelledFactor<R, Exec>>;

  template <class Weight>
  void factor_with(Weight const& weight_of) {
    using namespace detail;
    std::vector<T> weights(wiring_.origins.size(), R::zero());
    bool improves = !(Selective<R> && Number<T>);  // Whether an arc may make a path better.
    for (int a = 0; a < wiring_.origins.size(); ++a) {
      for (int const origin : wiring_.origins[a]) {
        T const weight(weight_of(origin));
        if (is_nan(weight))
          throw std::invalid_argument("semielim: arc " + std::to_string(origin) + " weighs NaN");
        weights[a] = R::add(weights[a], weight);
      }
      if (sparse::is_unsafe<R>(weights[a])) throw no_closure(closure_overflow);
      if constexpr (Selective<R> && Number<T>) improves |= R::add(R::one(), weights[a]) != R::one();
    }
    bool const prunes = !improves && tuning::pruning_pays(structure_->entries, structure_->updates,
                                                          wiring_.pattern.size(), sizeof(T));
    auto const factor_on = [&](auto const& host) {
      sparse::Factor<R> factor(Threads(host), structure_, weights.data(),
                               prunes ? sparse::Pruning::beaten : sparse::Pruning::none);
      // A sum that saturated inside the factor may have led on to a better path.
      auto const unsafe = [](auto const& link) { return sparse::is_unsafe<R>(link.weight); };
      if (Saturating<R> && improves &&
          (std::ranges::any_of(factor.up.items, unsafe) || std::ranges::any_of(factor.down.items, unsafe)))
        throw no_closure(closure_overflow);
      return factor;
    };
    if constexpr (runs_on_host<Exec>) {
      factor_ = std::make_shared<Kept const>(factor_on(exec_));
    } else {
      factor_ = std::make_shared<Kept const>(exec_, factor_on(Kokkos::DefaultHostExecutionSpace()));
    }
  }

  Exec exec_;
  detail::sparse::Wiring wiring_;
  std::size_t arcs_;
  std::shared_ptr<detail::sparse::Structure const> structure_;
  std::shared_ptr<Kept const> factor_;
};

}  // namespace semielim
