#include <unistd.h>

#include <cmath>

#include <semielim/paths/solver.hpp>

#include "dense_network.hpp"
#include "second_column.hpp"
#include "staging.hpp"
#include "trees.hpp"

namespace semielim::detail::paths {
namespace {

Resources resources_of(Place const& place, path_options const& options) {
  double const machine =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  Resources resources{place.threads().count(), options.memory.value_or(machine),
                      place.device() ? infinity : 0};
#ifdef KOKKOS_ENABLE_CUDA
  std::size_t free = 0;
  std::size_t total = 0;
  if (place.device() && cudaSetDevice(place.device()->cuda_device()) == cudaSuccess &&
      cudaMemGetInfo(&free, &total) == cudaSuccess)
    resources.device_memory = tuning::device_share * static_cast<double>(free);
#endif
  return resources;
}

std::vector<int> vertices_of(std::optional<std::vector<int>> const& chosen, int vertices, char const* role) {
  if (chosen) {
    for (int const v : *chosen) sparse::require_vertex(v, vertices, role);
    return *chosen;
  }
  std::vector<int> every(vertices);
  std::iota(every.begin(), every.end(), 0);
  return every;
}

std::unique_ptr<Engine> engine_for(Place const& place, Network const& network, Choice const& choice) {
  return with_algebra(network,
                      [&](auto algebra) { return make_engine<decltype(algebra)>(place, network, choice); });
}

/// A path through so many vertices, coded in the semiring of `model`.
Network path_like(Network const& model, int vertices) {
  graph<> path{vertices, {}};
  for (int v = 1; v < vertices; ++v) path.arcs.push_back({v - 1, v, 1});
  Network network(path, Goal::shortest);
  // A list never codes a bottleneck in double, and a sum takes as long.
  if (model.algebra != Algebra::bottleneck || model.type != Type::float64) network.algebra = model.algebra;
  network.type = model.type;
  return network;
}

}  // namespace

path_statistics statistics_of(std::vector<source_summary> sources) {
  path_statistics all{0, not_a_number, infinity, -infinity, infinity, std::move(sources)};
  long double sum = 0;
  for (source_summary const& source : all.sources) {
    all.radius = std::min(all.radius, std::max(0.0, source.largest));
    if (source.reached == 0) continue;
    all.reachable_pairs += static_cast<std::int64_t>(source.reached);
    all.least = std::min(all.least, source.least);
    all.diameter = std::max(all.diameter, source.largest);
    sum += source.sum;
  }
  if (all.reachable_pairs == 0) all.least = all.diameter = all.radius = not_a_number;
  if (all.reachable_pairs > 0) all.mean = static_cast<double>(sum / all.reachable_pairs);
  return all;
}

struct Solver::State {
  State(Place const& where, graph<> const& given, path_options asked, State const* before,
        Cooperation const* others = nullptr)
      : offered(where),
        place(where.for_graph(given)),
        options(std::move(asked)),
        network(given, options.goal),
        plan(plan_of(network)) {
    bool const same = before != nullptr && before->network.pattern() == network.pattern();
    auto const prepare = [&](Method method) {
      pick(method, resources_of(place, options), others, same ? before->choice.structure : nullptr);
      start(others, [&] { return engine_for(place, network, choice); });
    };
    try {
      prepare(options.method);
    } catch (no_closure const& error) {
      // The potentials prove that no cycle is negative, so it was rounding, which cannot mislead a search.
      if (options.method != Method::automatic) throw doubtful_cycle(error.info() - 1);
      prepare(Method::search);
    }
    if (!given.second.empty()) second.emplace(place, network, options);
    describe_trees();
  }

  State(Place const& where, DenseNetwork const& dense, path_options asked, Cooperation const* others)
      : offered(where),
        place(where),
        options(std::move(asked)),
        network(dense.network),
        plan(plan_of(network)) {
    Resources own = resources_of(place, options);
    // The closure takes the room of the weights.
    own.memory = infinity;
    pick(Method::dense, own, others, nullptr);
    try {
      start(others, [&] {
        return with_closure_algebra(network, [&](auto algebra) {
          return close_in_place<decltype(algebra)>(place, network, choice, dense.matrix.share());
        });
      });
    } catch (no_closure const& error) {
      throw doubtful_cycle(error.info() - 1);
    }
    describe_trees();
  }

  void pick(Method method, Resources own, Cooperation const* others,
            std::shared_ptr<sparse::Structure const> known) {
    choice = choose(network, method, static_cast<double>(options.expected_sources.value_or(network.vertices)),
                    others != nullptr ? others->agree(own) : own, std::move(known));
    choice.describe(plan);
  }

  /// Takes the engine that make() returns, unless the others share a closure.
  void start(Cooperation const* others, std::function<std::unique_ptr<Engine>()> const& make) {
    bool const closes = choice.algorithm == Algorithm::closure;
    if (closes && others != nullptr) {
      choice.on_device = false;
      engine = others->close(network);
      return;
    }
    if (closes && options.before_closure) {
      options.before_closure(network.pattern().size(),
                             [&](int m) { engine_for(place, path_like(network, m), choice); });
    }
    engine = make();
  }

  void describe_trees() {
    if (options.predecessors || (second && second->searches()))
      plan.algorithm += " and a tree for each source";
  }

  /// Calls work(I, query) for blocks of the sources, with at most `entries` values in each where it can.
  template <class Work>
  void in_blocks(selection const& chosen, double entries, Work const& work) const {
    Region const region("semielim::paths");
    std::vector<int> const sources = vertices_of(chosen.sources, network.vertices, "a source");
    std::vector<int> const targets = vertices_of(chosen.targets, network.vertices, "a target");
    Range const rows{0, std::ssize(sources)};
    Index const wanted = options.progress ? rows.end / tuning::progress_steps : rows.end;
    auto const fitting = static_cast<Index>(
        std::clamp<double>(entries / static_cast<double>(targets.size() + 1), 1, Limits<int>::top));
    Index const granule = smaller(engine->granule(), fitting);
    Index const size = smaller(round_up(wanted + 1, granule), fitting / granule * granule);
    for (Range I = rows.block(0, size); !I.empty(); I = rows.block(I.end, size)) {
      work(I, Query{std::span(sources).subspan(I.begin, I.size()), targets, !chosen.targets, {}});
      if (options.progress) options.progress(I.end, rows.end);
    }
  }

  void answer(Query query, MatrixRef<double> values, MatrixRef<double> seconds, bool on_device) {
    staging.fill(place, choice.on_device, on_device, values, [&](MatrixRef<double> made) {
      query.values = made;
      engine->run(query);
      if (!network.unit.is_plain()) apply_unit(query);
    });
    if (seconds.empty()) return;
    staging.fill(place, false, on_device, seconds, [&](MatrixRef<double> made) {
      query.values = made;
      second->run(query);
    });
  }

  void trace(Query const& query, MatrixRef<int> before) const {
    for_each_tree(place.threads(), network, query.sources, [&](Index i, Tree const& tree) {
      int const source = query.sources[i];
      for (Index j = 0; int const v : query.targets) {
        int const from = v != source && tree.reaches(v) ? tree.last[v].from : -1;
        before(i, j++) = from >= network.vertices ? source : from;
      }
    });
  }

  /// What the decoder leaves.
  void apply_unit(Query const& query) const {
    for (Index i = 0; i < std::ssize(query.sources); ++i) {
      for (Index j = 0; j < query.values.columns; ++j)
        query.values(i, j) = network.unit.length(query.values(i, j));
      if (query.summaries == nullptr) continue;
      source_summary& own = query.summaries[i];
      for (double* length : {&own.sum, &own.least, &own.largest}) *length = network.unit.length(*length);
      own.harmonic /= network.unit.length(1);
    }
  }

  Place offered;
  Place place;
  path_options options;
  Network network;
  path_plan plan;
  Choice choice{};
  std::unique_ptr<Engine> engine;
  std::optional<SecondColumn> second;
  Staging staging;
};

Solver::Solver(Place const& place, graph<> const& given, path_options const& options,
               Cooperation const* others)
    : state_(std::make_unique<State>(place, given, options, nullptr, others)) {}
Solver::Solver(Place const& place, DenseNetwork const& dense, path_options const& options,
               Cooperation const* others)
    : state_(std::make_unique<State>(place, dense, options, others)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::reweight(graph<> const& given) {
  state_ = std::make_unique<State>(state_->offered, given, state_->options, state_.get());
}

path_plan const& Solver::plan() const { return state_->plan; }
int Solver::vertices() const { return state_->network.vertices; }
bool Solver::has_second() const { return state_->second.has_value(); }

void Solver::table(selection const& chosen, MatrixRef<double> values, MatrixRef<double> second) const {
  bool const on_device = state_->place.device().has_value();
  bool const staged = on_device && (!state_->choice.on_device || has_second());
  state_->in_blocks(chosen, staged ? tuning::block_entries : infinity, [&](Range I, Query const& query) {
    state_->answer(query, values(I, all), second.empty() ? second : second(I, all), on_device);
  });
}

path_statistics Solver::summarize(selection const& chosen,
                                  std::function<void(path_block const&)> const& visit, bool harmonic) const {
  std::vector<source_summary> summaries(chosen.sources ? chosen.sources->size() : vertices());
  BlockRoom<Kokkos::HostSpace> rooms[2];
  // A block that stays in the cache is best, but not at the price of idle threads.
  double const busy = static_cast<double>(state_->engine->granule()) * (vertices() + 1);
  double const entries = std::min({std::max(tuning::cached_entries, busy), tuning::block_entries,
                                   state_->options.memory.value_or(infinity) / 64});
  state_->in_blocks(chosen, visit ? entries : infinity, [&](Range I, Query query) {
    query.summaries = summaries.data() + I.begin;
    query.harmonic = harmonic;
    Index const columns = visit ? std::ssize(query.targets) : 0;
    auto const values = rooms[0].get(I.size(), columns);
    auto const second = rooms[1].get(has_second() ? I.size() : 0, columns);
    state_->answer(query, values, second, false);
    if (!visit) return;
    std::vector<int> before(state_->options.predecessors ? I.size() * columns : 0);
    if (!before.empty())
      state_->trace(query, column_major(before.data(), columns, I.size(), columns).transposed());
    visit({I.begin, path_block::View(values.data, values.rows, columns),
           path_block::View(second.data, second.rows, columns), before});
  });
  return statistics_of(std::move(summaries));
}

void Solver::predecessors(selection const& chosen, MatrixRef<int> before) const {
  state_->in_blocks(chosen, infinity,
                    [&](Range I, Query const& query) { state_->trace(query, before(I, all)); });
}

}  // namespace semielim::detail::paths
