#pragma once

#include <functional>

#include <semielim/sparse/levels.hpp>

#include "engine.hpp"

namespace semielim::detail::paths {

using sparse::Array;
using sparse::for_each_place;
using sparse::uploaded;

/// Coded values in a device's memory. Source k is row rows[k] of X, or without that list, row k.
template <class T>
struct CodedRows {
  MatrixRef<T> X;
  int const* rows;

  KOKKOS_FUNCTION T operator()(Index k, int v) const { return X(rows == nullptr ? k : rows[k], v); }
};

/// Decodes what a method finds on a device.
template <class T>
class DeviceEngine : public Engine {
 public:
  using Solve = std::function<CodedRows<T>(int const* starts, Index count)>;

  DeviceEngine(Device const& exec, Network const& network, T none, Index batch, Solve solve)
      : exec_(exec),
        network_(network),
        decoder_(network, static_cast<double>(none)),
        table_(uploaded(exec, network.table)),
        potentials_(uploaded(exec, network.potentials)),
        batch_(batch),
        solve_(std::move(solve)) {
    if (decoder_.table != nullptr) decoder_.table = table_.data();
    if (decoder_.potentials != nullptr) decoder_.potentials = potentials_.data();
  }

  [[nodiscard]] Index granule() const override { return batch_; }

  void run(Query const& query) override {
    // One upload: the sources, their starts, and the targets.
    Index const count = std::ssize(query.sources);
    std::vector<int> lists(query.sources.begin(), query.sources.end());
    for (int const source : query.sources) lists.push_back(network_.wiring.start[source]);
    lists.insert(lists.end(), query.targets.begin(), query.targets.end());
    auto const on_device = uploaded(exec_, lists);
    for (Index first = 0; first < count; first += batch_) {
      Range const I = Range{0, count}.block(first, batch_);
      int const* const sources = on_device.data() + first;
      Pairs const pairs{decoder_, solve_(sources + count, I.size()), sources, sources + count,
                        on_device.data() + 2 * count};
      if (!query.values.empty()) deliver(pairs, query.values(I, all));
      if (query.summaries != nullptr)
        summarize(pairs, I.size(), std::ssize(query.targets), query.harmonic, query.summaries + first);
    }
    exec_.fence();
  }

  struct Pairs {
    Decoder decoder;
    CodedRows<T> coded;
    int const* sources;
    int const* starts;
    int const* targets;

    KOKKOS_FUNCTION double offset(Index k, int v) const {
      return decoder.potential(v) - decoder.potential(starts[k]);
    }
  };

  void deliver(Pairs const& pairs, MatrixRef<double> values) const {
    for_each_place(
        exec_, "semielim::paths::deliver", values.rows, values.columns, KOKKOS_LAMBDA(Index k, Index j) {
          int const v = pairs.targets[j];
          T const x = pairs.coded(k, v);
          values(k, j) = v == pairs.sources[k] ? pairs.decoder.at_home
                         : pairs.decoder.table != nullptr
                             ? pairs.decoder.template value<true>(x, 0)
                             : pairs.decoder.template value<false>(x, pairs.offset(k, v));
        });
  }

  void summarize(Pairs const& pairs, Index count, Index targets, bool harmonic,
                 source_summary* summaries) const {
    Index const parts = tuning::device_parts;
    auto const sums = uninitialised<Array<source_summary, Device>>("semielim::paths::sums", count * parts);
    for_each_place(
        exec_, "semielim::paths::tally", count, parts, KOKKOS_LAMBDA(Index k, Index part) {
          source_summary own{0, 0, Limits<double>::top, Limits<double>::bottom, 0};
          for (Index j = part; j < targets; j += parts) {
            int const v = pairs.targets[j];
            if (v == pairs.sources[k]) continue;
            T const x = pairs.coded(k, v);
            double const units =
                pairs.decoder.table != nullptr
                    ? pairs.decoder.template units<true>(x, 0, not_a_number)
                    : pairs.decoder.template units<false>(x, pairs.offset(k, v), not_a_number);
            tally(units, own.reached, own.sum, own.least, own.largest);
            if (harmonic) own.harmonic += reciprocal_or_zero(units);
          }
          sums(k + part * count) = own;
        });
    for_each_place(
        exec_, "semielim::paths::join", count, 1, KOKKOS_LAMBDA(Index k, Index) {
          source_summary all = sums(k);
          for (Index part = 1; part < parts; ++part) {
            source_summary const own = sums(k + part * count);
            all = {all.reached + own.reached, all.sum + own.sum, min_of(all.least, own.least),
                   max_of(all.largest, own.largest), all.harmonic + own.harmonic};
          }
          sums(k) = pairs.decoder.finished(all);
        });
    download(exec_, Kokkos::subview(sums, std::pair<Index, Index>(0, count)), summaries);
  }

 private:
  Device exec_;
  Network const& network_;
  Decoder decoder_;
  Array<double, Device> table_;
  Array<double, Device> potentials_;
  Index batch_;
  Solve solve_;
};

}  // namespace semielim::detail::paths
