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
      for (T* lane = rows++->at; int const start : starts_) *lane++ = column[start * D_.row_stride];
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

/// Its work is only that of the vertices that it reaches.
template <class S, class T = Value<S>>
class DijkstraBatch : public RowBatch<T> {
 public:
  explicit DijkstraBatch(Network const& network)
      : network_(network), tree_(network.costs()), is_reached_(network.pattern().size()) {
    this->rows_.assign(is_reached_.size(), Row<T>::of(S::zero()));
  }

  void solve(std::span<int const> starts, Query const& /*query*/) override { search(starts); }

  bool stream(std::span<int const> starts, typename Batch<T>::Consume const& consume) override {
    search(starts);
    for (int const& v : reached_) consume({&v, 1}, &this->rows_[v]);
    return true;
  }

 private:
  void search(std::span<int const> starts) {
    for (; !reached_.empty(); reached_.pop_back()) {
      this->rows_[reached_.back()] = Row<T>::of(S::zero());
      is_reached_[reached_.back()] = 0;
    }
    for (int l = 0; l < std::ssize(starts); ++l) {
      tree_.grow(starts[l]);
      for (int const v : tree_.order()) {
        this->rows_[v].at[l] = static_cast<T>(network_.coded(tree_.label[v]));
        if (std::exchange(is_reached_[v], 1) == 0) reached_.push_back(v);
      }
    }
  }

  Network const& network_;
  Tree tree_;
  std::vector<char> is_reached_;
  std::vector<int> reached_;
};

/// Bellman–Ford with a source in each lane. It beats a heap where best paths have few arcs. Components are
/// finished in order, so a graph without cycles takes one pass, and ⊕ need not be idempotent there.
template <class S, class T = Value<S>>
class RelaxationBatch : public RowBatch<T> {
 public:
  RelaxationBatch(Components const& components, Lists<sparse::Link<T>> const& entering)
      : components_(components), entering_(entering) {}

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
      // Passes go back and forth, so that a chain is settled whichever way it runs.
      for (bool changed = true, forwards = true; changed;
           changed = changed && members.size() > 1, forwards = !forwards) {
        changed = false;
        for (std::size_t k = 0; k < members.size(); ++k)
          changed |= batch->relax<isa>(members[forwards ? k : members.size() - 1 - k], ++now);
      }
    }
  }

 private:
  /// Skips a vertex if none of its neighbours has changed since its last visit.
  template <simd::Isa isa>
  bool relax(int v, std::int64_t now) {
    std::int64_t const since = std::exchange(visited_[v], now);
    auto const links = entering_[v];
    if (std::none_of(links.begin(), links.end(), [&](auto link) { return changed_[link.other] >= since; }))
      return false;
    Row<T>* const rows = this->rows_.data();
    Row<T> const before = rows[v];
    sparse::gather<S, isa>(rows[v], links, [=](int u) -> auto& { return rows[u]; }, rows[v]);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what matters.
    bool const changed = std::memcmp(&before, &rows[v], sizeof before) != 0;
    changed_[v] = changed ? now : changed_[v];
    return changed;
  }

  Components const& components_;
  Lists<sparse::Link<T>> const& entering_;
  std::vector<std::int64_t> changed_;
  std::vector<std::int64_t> visited_;
};

}  // namespace semielim::detail::paths
