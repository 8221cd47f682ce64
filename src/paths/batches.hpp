#pragma once

// The host methods that keep a number for each source.

#include <cstring>

#include <semielim/sparse/sweep.hpp>

#include "host_engine.hpp"

namespace semielim::detail::paths {

/// Rows of a closure that has been computed.
template <class T>
class ClosureBatch : public Batch<T> {
 public:
  explicit ClosureBatch(MatrixRef<T> D) : D_(D) {}

  void solve(std::span<int const> starts, Query const& /*query*/) override { starts_ = starts; }

  void fetch(std::span<int const> vertices, Row<T>* rows) const override {
    for (int const v : vertices) {
      T const* const column = &D_(0, v);
      for (T* lane = rows++->at; int const start : starts_) *lane++ = column[start];
    }
  }

 private:
  MatrixRef<T> D_;
  std::span<int const> starts_;
};

template <class S, class T = Value<S>>
class SweepBatch : public Batch<T> {
 public:
  explicit SweepBatch(sparse::Factor<S> const& factor) : structure_(*factor.structure), sweep_(factor) {}

  void solve(std::span<int const> starts, Query const& query) override {
    rows_.resize(structure_.vertex.size());
    if (!query.all_targets) {
      wanted_.assign(rows_.size(), 0);
      for (int const target : query.targets) {
        for (int k = structure_.position[target]; k >= 0 && wanted_[k] == 0; k = structure_.parent[k])
          wanted_[k] = 1;
      }
    }
    sweep_.climb(starts);
    sweep_.descend({0, std::ssize(rows_)}, rows_.data(), query.all_targets ? nullptr : wanted_.data());
  }

  void fetch(std::span<int const> vertices, Row<T>* rows) const override {
    for (int const v : vertices) *rows++ = rows_[structure_.position[v]];
  }

  bool stream(std::span<int const> starts, typename Batch<T>::Consume const& consume) override {
    if (rows_.size() < tuning::vertex_chunk) rows_.resize(tuning::vertex_chunk);
    sweep_.climb(starts);
    for (Index end = std::ssize(structure_.vertex); end > 0; end -= tuning::vertex_chunk) {
      Range const K{larger(0, end - tuning::vertex_chunk), end};
      sweep_.descend(K, rows_.data());
      consume(std::span(structure_.vertex).subspan(K.begin, K.size()), rows_.data());
    }
    return true;
  }

 private:
  sparse::Structure const& structure_;
  sparse::Sweep<S> sweep_;
  std::vector<Row<T>> rows_;
  std::vector<char> wanted_;
};

/// A method that ends with a row for every vertex.
template <class T>
class RowBatch : public Batch<T> {
 public:
  void fetch(std::span<int const> vertices, Row<T>* rows) const override {
    for (int const v : vertices) *rows++ = rows_[v];
  }

 protected:
  std::vector<Row<T>> rows_;
};

template <class S, class T = Value<S>>
class DijkstraBatch : public RowBatch<T> {
 public:
  explicit DijkstraBatch(Network const& network)
      : network_(network),
        tree_(network.costs()),
        sums_(network.is_signed() ? network.pattern().size() : 0) {}

  void solve(std::span<int const> starts, Query const& /*query*/) override {
    this->rows_.assign(network_.pattern().size(), Row<T>::of(S::zero()));
    for (int l = 0; l < std::ssize(starts); ++l) {
      tree_.grow(starts[l]);
      if (network_.is_signed()) tree_.sum_along(network_.weights, sums_);
      for (int v = 0; v < network_.vertices; ++v) {
        if (tree_.reaches(v)) this->rows_[v].at[l] = static_cast<T>(network_.coded(tree_, v, sums_));
      }
    }
  }

 private:
  Network const& network_;
  Tree tree_;
  std::vector<double> sums_;
};

/// Bellman–Ford with a source in each lane. It beats a heap where best paths have few arcs. Components are
/// finished in order, so a graph without cycles takes one pass, and ⊕ need not be idempotent there.
template <class S, class T = Value<S>>
class RelaxationBatch : public RowBatch<T> {
 public:
  RelaxationBatch(Components const& components, Lists<sparse::Link<T>> const& entering)
      : components_(components), entering_(entering), news_(entering.size()) {}

  void solve(std::span<int const> starts, Query const& /*query*/) override {
    this->rows_.assign(entering_.size(), Row<T>::of(S::zero()));
    changed_.assign(entering_.size(), -1);
    visited_.assign(entering_.size(), 0);
    for (int l = 0; l < std::ssize(starts); ++l) {
      this->rows_[starts[l]].at[l] = S::one();
      changed_[starts[l]] = 0;
    }
    simd::dispatch<RelaxationBatch>(this);
  }

  template <simd::Isa isa>
  static void run(RelaxationBatch* batch) {
    std::int64_t now = 0;
    for (int c = 0; c < batch->components_.size(); ++c) {
      auto const members = batch->components_.members[c];
      for (bool changed = true; changed; changed = changed && members.size() > 1) {
        changed = false;
        for (int const v : members) changed |= batch->relax<isa>(v, ++now);
      }
    }
  }

 private:
  /// Takes in the neighbours that have changed since the last visit.
  template <simd::Isa isa>
  bool relax(int v, std::int64_t now) {
    std::size_t count = 0;
    std::int64_t const since = std::exchange(visited_[v], now);
    for (sparse::Link<T> const link : entering_[v]) {
      news_[count] = link;
      count += changed_[link.other] >= since ? 1 : 0;
    }
    if (count == 0) return false;
    Row<T>* const rows = this->rows_.data();
    Row<T> const before = rows[v];
    sparse::gather<S, isa>(
        rows[v],
        std::span<sparse::Link<T> const>(news_.data(), count), [=](int u) -> auto& { return rows[u]; },
        rows[v]);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what matters.
    bool const changed = std::memcmp(&before, &rows[v], sizeof before) != 0;
    changed_[v] = changed ? now : changed_[v];
    return changed;
  }

  Components const& components_;
  Lists<sparse::Link<T>> const& entering_;
  std::vector<sparse::Link<T>> news_;
  std::vector<std::int64_t> changed_;
  std::vector<std::int64_t> visited_;
};

}  // namespace semielim::detail::paths
