#pragma once

// Searches that keep one bit for each source.

#include <bit>

#include "host_engine.hpp"

namespace semielim::detail::paths {

template <class T>
struct Bits {
  static constexpr int count = Row<T>::lanes / 64;
  std::uint64_t words[count] = {};

  Bits& operator|=(Bits const& other) {
    for (int w = 0; w < count; ++w) words[w] |= other.words[w];
    return *this;
  }

  /// A row that is ∞ in the lanes whose bit is not set, and whose other lanes have bit p from plane(p).
  template <simd::Isa isa, class Plane>
  SEMIELIM_INLINE void unpack(Row<T>& row, int planes, Plane const& plane) const {
    static constexpr T masks[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                  256, 512, 1024, 2048, 4096, 8192, 16384, T(32768)};
    constexpr int lanes = smaller(simd::lanes_of<T>(isa), std::size(masks));
    constexpr int vectors = Row<T>::lanes / lanes;
    using V = simd::Vector<T, lanes>;
    V mask;
    simd::load(mask, masks);
    auto const clear_lanes = [&](V& to, Bits const& bits, int v) {
      auto const part = static_cast<T>(bits.words[v * lanes / 64] >> v * lanes % 64);
      simd::store(&to, (mask & part) == 0);
    };
    V values[vectors] = {};
    V clear;
    for (int p = planes - 1; p >= 0; --p) {
      Bits const& bits = plane(p);
      SEMIELIM_UNROLL
      for (int v = 0; v < vectors; ++v) {
        clear_lanes(clear, bits, v);
        values[v] += values[v] + clear + 1;
      }
    }
    SEMIELIM_UNROLL
    for (int v = 0; v < vectors; ++v) {
      clear_lanes(clear, *this, v);
      simd::store(row.at + v * lanes, V(values[v] | (clear & min_plus<T>::zero())));
    }
  }
};

/// Breadth-first search. Bit p of each distance is kept in plane p.
template <class T>
class FloodBatch : public Batch<T> {
 public:
  explicit FloodBatch(Pattern const& pattern)
      : pattern_(pattern), front_(pattern.size()), next_(pattern.size()) {}

  void solve(std::span<int const> starts, Query const& /*query*/) override {
    seen_.assign(pattern_.size(), {});
    planes_used_ = 0;
    for (int l = 0; l < std::ssize(starts); ++l) next_[starts[l]].words[l / 64] |= std::uint64_t{1} << l % 64;
    for (int const start : starts) arrive(start, 0);
    for (unsigned level = 1; !arrived_.empty(); ++level) {
      if (std::has_single_bit(level)) add_plane();
      active_.swap(arrived_);
      arrived_.clear();
      std::size_t arcs = 0;
      Bits<T>* const next = next_.data();
      for (int const u : active_) {
        Bits<T> const bits = front_[u];
        arcs += pattern_[u].size();
        for (int const v : pattern_[u]) next[v] |= bits;
      }
      if (arcs >= seen_.size() / 2) {
        for (int v = 0; v < pattern_.size(); ++v) arrive(v, level);
        continue;
      }
      for (int const u : active_) {
        for (int const v : pattern_[u]) arrive(v, level);
      }
    }
  }

  void fetch(std::span<int const> vertices, Row<T>* rows) const override {
    simd::dispatch<FloodBatch>(this, vertices, rows);
  }

  template <simd::Isa isa>
  static void run(FloodBatch const* batch, std::span<int const> vertices, Row<T>* rows) {
    for (int const v : vertices) {
      batch->seen_[v].template unpack<isa>(*rows++, static_cast<int>(batch->planes_used_),
                                           [=](int p) -> auto& { return batch->planes_[p][v]; });
    }
  }

 private:
  void add_plane() {
    if (planes_used_ == planes_.size()) planes_.emplace_back();
    planes_[planes_used_++].assign(seen_.size(), {});
  }

  void arrive(int v, unsigned level) {
    Bits<T> fresh;
    std::uint64_t any = 0;
    for (int w = 0; w < Bits<T>::count; ++w) any |= fresh.words[w] = next_[v].words[w] & ~seen_[v].words[w];
    next_[v] = {};
    if (any == 0) return;
    seen_[v] |= front_[v] = fresh;
    arrived_.push_back(v);
    for (; level != 0; level &= level - 1) planes_[std::countr_zero(level)][v] |= fresh;
  }

  Pattern const& pattern_;
  std::vector<Bits<T>> seen_;
  std::vector<Bits<T>> front_;
  std::vector<Bits<T>> next_;
  std::vector<std::vector<Bits<T>>> planes_;
  std::size_t planes_used_ = 0;
  std::vector<int> active_;
  std::vector<int> arrived_;
};

/// Reachability, as distances of 0.
template <class T>
class SpreadBatch : public Batch<T> {
 public:
  explicit SpreadBatch(Components const& components) : components_(components) {
    for (auto& words : words_) words.resize(components.size());
  }

  void solve(std::span<int const> starts, Query const& /*query*/) override {
    for (auto& words : words_) {
      auto const part = starts.first(std::min<std::size_t>(64, starts.size()));
      components_.spread(part, words);
      starts = starts.subspan(part.size());
    }
  }

  void fetch(std::span<int const> vertices, Row<T>* rows) const override {
    for (int const v : vertices) {
      Bits<T> bits;
      for (int w = 0; w < Bits<T>::count; ++w) bits.words[w] = words_[w][components_.of[v]];
      bits.template unpack<simd::Isa::baseline>(*rows++, 0, [](int) { return Bits<T>(); });
    }
  }

 private:
  Components const& components_;
  std::vector<std::uint64_t> words_[Bits<T>::count];
};

}  // namespace semielim::detail::paths
