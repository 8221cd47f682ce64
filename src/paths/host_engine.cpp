#include "host_engine.hpp"

#include <atomic>

#include <semielim/kernels/simd/copy.hpp>

namespace semielim::detail::paths {
namespace {

/// What one thread keeps of a batch of sources.
template <class T>
struct Worker {
  static constexpr int lanes = Row<T>::lanes;

  std::unique_ptr<Batch<T>> batch;
  Row<T> rows[tuning::vertex_chunk];
  alignas(64) T turned[lanes][tuning::vertex_chunk];
  alignas(64) double source[lanes];
  double potential[lanes];
  double reached[lanes];
  double sum[lanes];
  double least[lanes];
  double largest[lanes];
  double harmonic[lanes];
};

template <class T>
struct Tally {
  template <simd::Isa isa>
  static void run(Decoder const& decoder, Worker<T>* worker, std::span<int const> vertices,
                  Row<T> const* rows, int own_vertices, bool harmonic) {
    alignas(64) double units[Worker<T>::lanes];
    for (int const v : vertices) {
      Row<T> const& row = *rows++;
      if (v >= own_vertices) continue;
      decoder.table != nullptr ? decode<true>(decoder, *worker, v, row, units)
                               : decode<false>(decoder, *worker, v, row, units);
      for (int l = 0; l < Worker<T>::lanes; ++l)
        tally(units[l], worker->reached[l], worker->sum[l], worker->least[l], worker->largest[l]);
      for (int l = 0; harmonic && l < Worker<T>::lanes; ++l)
        worker->harmonic[l] += reciprocal_or_zero(units[l]);
    }
  }

 private:
  template <bool by_table>
  static void decode(Decoder const decoder, Worker<T> const& worker, int v, Row<T> const& row,
                     double* __restrict__ units) {
    double const potential = decoder.potential(v);
    for (int l = 0; l < Worker<T>::lanes; ++l) {
      units[l] = decoder.units<by_table>(row.at[l], potential - worker.potential[l], not_a_number) +
                 (worker.source[l] == v ? not_a_number : 0.0);
    }
  }
};

/// Writes the worker's rows as columns of `values`.
template <class T>
struct Deliver {
  template <simd::Isa isa>
  static void run(Decoder const& decoder, Worker<T>* worker, std::span<int const> vertices,
                  MatrixRef<double> values) {
    simd::Copy<T>::template run<isa>(
        MatrixRef<T const>{worker->rows[0].at, values.columns, values.rows, Worker<T>::lanes, 1},
        column_major(worker->turned[0], values.columns, values.rows, tuning::vertex_chunk));
    double potentials[tuning::vertex_chunk];
    for (Index j = 0; j < values.columns; ++j) potentials[j] = decoder.potential(vertices[j]);
    if (decoder.table != nullptr) return write<true, false>(decoder, *worker, potentials, values);
    if (decoder.over == 1) return write<false, false>(decoder, *worker, potentials, values);
    write<false, true>(decoder, *worker, potentials, values);
  }

 private:
  template <bool by_table, bool divides>
  static void write(Decoder const decoder, Worker<T> const& worker, double const* potentials,
                    MatrixRef<double> values) {
    for (Index i = 0; i < values.rows; ++i) {
      double* __restrict__ const row = &values(i, 0);
      double const own = worker.potential[i];
      for (Index j = 0; j < values.columns; ++j)
        row[j] = decoder.value<by_table, divides>(worker.turned[i][j], potentials[j] - own);
    }
  }
};

template <class T>
class HostEngine : public Engine {
 public:
  static constexpr Index lanes = Row<T>::lanes;
  using MakeBatch = std::function<std::unique_ptr<Batch<T>>()>;

  HostEngine(Threads const& threads, Network const& network, T none, bool divides, MakeBatch make_batch)
      : threads_(threads),
        network_(network),
        decoder_(network, static_cast<double>(none)),
        divides_(divides),
        make_batch_(std::move(make_batch)),
        workers_(threads.count()) {}

  [[nodiscard]] Index granule() const override { return lanes * threads_.count(); }

  void run(Query const& query) override {
    Range const sources{0, std::ssize(query.sources)};
    Index const size =
        divides_ ? smaller(lanes, larger(1, ceil_div(sources.end, Index{4} * threads_.count()))) : lanes;
    std::atomic<Index> next = 0;
    std::atomic<int> hired = 0;
    threads_.run(static_cast<int>(smaller(threads_.count(), ceil_div(sources.end, size))), [&] {
      std::unique_ptr<Worker<T>>& worker = workers_[hired++];
      for (Index first = 0; (first = next.fetch_add(size)) < sources.end;) {
        if (!worker) worker = std::make_unique<Worker<T>>();
        if (!worker->batch) worker->batch = make_batch_();
        answer(*worker, query, sources.block(first, size));
      }
    });
  }

 private:
  void answer(Worker<T>& worker, Query const& query, Range I) const {
    std::vector<int> starts;
    for (Index l = 0; l < lanes; ++l) {
      int const source = query.sources[smaller(I.begin + l, I.end - 1)];
      if (l < I.size()) starts.push_back(network_.wiring.start[source]);
      worker.source[l] = source;
      worker.potential[l] = decoder_.potential(starts.back());
      worker.reached[l] = worker.sum[l] = worker.harmonic[l] = 0;
      worker.least[l] = infinity;
      worker.largest[l] = -infinity;
    }
    auto const take_in = [&](std::span<int const> vertices, Row<T> const* rows) {
      simd::dispatch<Tally<T>>(decoder_, &worker, vertices, rows, network_.vertices, query.harmonic);
    };
    bool const delivers = !query.values.empty();
    if (delivers || !query.all_targets || !worker.batch->stream(starts, take_in)) {
      worker.batch->solve(starts, query);
      for (Index first = 0; first < std::ssize(query.targets); first += tuning::vertex_chunk) {
        Range const J = Range{0, std::ssize(query.targets)}.block(first, tuning::vertex_chunk);
        auto const vertices = query.targets.subspan(first, J.size());
        worker.batch->fetch(vertices, worker.rows);
        if (query.summaries != nullptr) take_in(vertices, worker.rows);
        if (delivers) simd::dispatch<Deliver<T>>(decoder_, &worker, vertices, query.values(I, J));
      }
    }
    for (Index l = 0; l < I.size(); ++l) {
      if (delivers && starts[l] >= network_.vertices) stay_at_home(query, I.begin + l);
      if (query.summaries == nullptr) continue;
      query.summaries[I.begin + l] = decoder_.finished(
          {worker.reached[l], worker.sum[l], worker.least[l], worker.largest[l], worker.harmonic[l]});
    }
  }

  /// The only path from an uncrossable vertex to itself is the empty one.
  void stay_at_home(Query const& query, Index i) const {
    for (Index j = query.all_targets ? query.sources[i] : 0; j < query.values.columns; ++j) {
      if (query.targets[j] == query.sources[i]) query.values(i, j) = decoder_.at_home;
      if (query.all_targets) break;
    }
  }

  Threads threads_;
  Network const& network_;
  Decoder decoder_;
  bool divides_;
  MakeBatch make_batch_;
  std::vector<std::unique_ptr<Worker<T>>> workers_;
};

}  // namespace

template <class T>
std::unique_ptr<Engine> make_host_engine(Threads const& threads, Network const& network, T none, bool divides,
                                         std::function<std::unique_ptr<Batch<T>>()> make_batch) {
  return std::make_unique<HostEngine<T>>(threads, network, none, divides, std::move(make_batch));
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type.
#define SEMIELIM_HOST_ENGINE(T)                                                              \
  template std::unique_ptr<Engine> make_host_engine(Threads const&, Network const&, T, bool, \
                                                    std::function<std::unique_ptr<Batch<T>>()>);
SEMIELIM_HOST_ENGINE(std::uint16_t)
SEMIELIM_HOST_ENGINE(std::int32_t)
SEMIELIM_HOST_ENGINE(double)

}  // namespace semielim::detail::paths
